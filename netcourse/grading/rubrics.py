"""The points of a rubric, read from the solution's cell."""

import math
import re
from typing import NamedTuple

from nbformat import NotebookNode

_WORTH = {"Half": 0.5, "One": 1, "Two": 2, "Three": 3, "Four": 4, "Five": 5}
_POINT = re.compile(rf"(?:^|(?<=[.\"”)]\s))({'|'.join(_WORTH)})(?: a)?(?: points?)? for ")


class Point(NamedTuple):
    text: str  # Markdown
    worth: float


def rubric_of(solution: NotebookNode, points: float) -> list[Point]:
    """Sentences such as "One point for ...". If they do not add up, there is one mark for all."""
    source = solution.source
    if solution.cell_type == "code":
        comment = re.search(r"# Rubric\b.*(\n[ \t]*#(?!##).*)*", source)
        source = re.sub(r"(?m)^[ \t]*#", "", comment[0]) if comment else ""
    found = re.search(r"Rubric[.:*]+\s(.*?)(\n\s*\n|\n(===|###) END|\Z)", source, re.DOTALL)
    _, *parts = _POINT.split(" ".join(found[1].split()) if found else "")
    rubric = [Point(f"For {text.strip()}", _WORTH[n]) for n, text in zip(parts[::2], parts[1::2])]
    if rubric and math.isclose(sum(point.worth for point in rubric), points):
        return rubric
    return [Point("The whole answer.", points)]
