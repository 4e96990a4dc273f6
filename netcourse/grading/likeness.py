"""Reduce an answer to what renaming and reformatting leave as it was."""

import ast
import re
import warnings
from collections.abc import Iterator

MAX_CHARACTERS = 20_000  # of an answer; the rest is not compared
_NOISE = ast.expr_context | ast.Import | ast.ImportFrom | ast.Expr | ast.Pass | ast.arguments


def steps_of(source: str) -> list[str]:
    """The structure of the code, without comments, types or the names that it chose."""
    python = re.sub(r"(?m)^\s*[%!].*", "", source[:MAX_CHARACTERS])
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(python)
        chosen = {name for node in ast.walk(tree) for name in _bound_by(node)}
        return [step for node in tree.body for step in _steps(node, chosen)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", re.sub(r"\(data:[^)]*\)", "", text)[:MAX_CHARACTERS].casefold())


def _bound_by(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif isinstance(node, ast.arg):
        yield node.arg
    elif isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield node.name


def _steps(node: ast.AST, chosen: set[str]) -> Iterator[str]:
    match node:
        case ast.Expr(ast.Constant()) | ast.arguments():  # a docstring, or the given signature
            return
        case ast.Name(name):
            yield "name" if name in chosen else name
        case ast.Attribute(attr=name):
            yield f".{name}"
        case ast.Constant(value):
            yield "text" if isinstance(value, str) else repr(value)[:20]
        case ast.AnnAssign():
            yield "Assign"
        case _ if not isinstance(node, _NOISE):
            yield type(node).__name__
    for field, children in ast.iter_fields(node):
        for child in children if isinstance(children, list) else [children]:
            if isinstance(child, ast.AST) and field not in ("annotation", "returns", "names"):
                yield from _steps(child, chosen)
