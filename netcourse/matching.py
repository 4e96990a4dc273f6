"""Recognise a lesson's cells in a notebook that a student has worked in."""

from collections.abc import Callable

from nbformat import NotebookNode

from netcourse import cells

Likeness = Callable[[NotebookNode, NotebookNode], bool]

# The ways to recognise a released cell among the submitted ones, surest first.
_LIKENESSES: list[Likeness] = [
    lambda ours, theirs: cells.grade_id(theirs) == cells.grade_id(ours) != "",
    lambda ours, theirs: theirs.get("id") == ours.id,
    lambda ours, theirs: theirs.source.strip() == ours.source.strip(),
    lambda ours, theirs: cells.is_answer(ours) and cells.defines(theirs, cells.grade_id(ours)),
]


def resemblance(released: NotebookNode, submitted: NotebookNode) -> int:
    """How many of the released answer and test cells the submission holds."""
    found = [released.cells[i] for i in match_cells(released, submitted).values()]
    return sum(cells.is_answer(cell) or cells.is_check(cell) for cell in found)


def match_cells(released: NotebookNode, submitted: NotebookNode) -> dict[int, int]:
    """Map positions in the submission to positions in the released notebook, one to one."""
    matches: dict[int, int] = {}
    for alike in _LIKENESSES:
        for index, ours in enumerate(released.cells):
            if index in matches.values():
                continue
            for position, theirs in enumerate(submitted.cells):
                if position not in matches and alike(ours, theirs):
                    matches[position] = index
                    break
    return matches
