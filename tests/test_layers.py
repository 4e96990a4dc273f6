"""What each layer must not depend on."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    ("package", "forbidden"),
    [
        ("helpers", "netcourse"),
        ("netcourse/workspace", "netcourse.grading"),
        ("netcourse/exercises", "netcourse.exercises"),  # a hand-out has only some of them
        ("netcourse/sandbox", "netcourse.grading"),
    ],
)
def test_a_layer_imports_nothing_from_above_it(package, forbidden):
    imported = set()
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                imported.update(f"{node.module}.{alias.name}" for alias in node.names)
    assert imported and not [name for name in imported if name.startswith(forbidden)]
