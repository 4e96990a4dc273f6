"""Recognise a lesson's cells in a notebook that a student has worked in."""

from collections import defaultdict, deque
from collections.abc import Callable

from nbformat import NotebookNode

from netcourse import cells
from netcourse.course import Course
from netcourse.versions import CLASS


def _defines_its_function(ours: NotebookNode, theirs: NotebookNode) -> bool:
    return cells.is_answer(ours) and cells.defines(theirs, cells.grade_id(ours))


def _holds_most_of_it(ours: NotebookNode, theirs: NotebookNode) -> bool:
    if cells.is_answer(ours) or theirs.cell_type != ours.cell_type:
        return False  # all stubs are much alike
    kept = sum(len(line) for line in ours.source.splitlines() if line in theirs.source)
    return kept > len(ours.source) / 2


# The ways to recognise a released cell, surest first: by what is equal, and then by what is alike.
_KEYS: list[Callable[[NotebookNode], str]] = [
    cells.grade_id,
    lambda cell: str(cell.get("id", "")),
    lambda cell: cell.source.strip(),
]
_LIKENESSES = [_defines_its_function, _holds_most_of_it]


def resemblance(released: NotebookNode, submitted: NotebookNode) -> int:
    """How many of the released questions the submission holds."""
    ours = [cell for cell in released.cells if cells.is_answer(cell) or cells.is_test(cell)]
    ours = ours or list(filter(cells.is_marked_by_hand, released.cells))
    name = released.metadata.get(CLASS)
    if name and submitted.metadata.get(CLASS, name) != name:
        # Two classes may share ids such as q1, and all their stubs.
        return sum(any(_defines_its_function(o, t) for t in submitted.cells) for o in ours)
    matches = match_cells(released, submitted, loosely=False).values()
    return len({id(released.cells[index]) for index in matches} & set(map(id, ours)))


def class_of(notebook: NotebookNode, course: Course) -> str | None:
    """The class whose exercises the notebook holds most of, if it holds any."""
    scores = {
        name: resemblance(cells.read_notebook(course.released(name)), notebook)
        for name in course.notebooks.classes()
    }
    return max(filter(scores.get, scores), key=scores.__getitem__, default=None)


def match_cells(
    released: NotebookNode, submitted: NotebookNode, loosely: bool = True
) -> dict[int, int]:
    """Map positions in the submission to positions in the released notebook, one to one."""
    ours, theirs = dict(enumerate(released.cells)), dict(enumerate(submitted.cells))
    matches: dict[int, int] = {}

    def pair(position: int | None, index: int) -> None:
        if position is not None:
            matches[position] = index
            del theirs[position], ours[index]

    for key in _KEYS:
        bearers: dict[str, deque[int]] = defaultdict(deque)
        for position, cell in theirs.items():
            bearers[key(cell)].append(position)
        for index, cell in list(ours.items()):
            if key(cell) and bearers[key(cell)]:
                pair(bearers[key(cell)].popleft(), index)
    for alike in _LIKENESSES if loosely else _LIKENESSES[:1]:
        for index, cell in list(ours.items()):
            pair(next((at for at, other in theirs.items() if alike(cell, other)), None), index)

    # A written answer shares no text with its placeholder, but it follows its question.
    follows = {index: position + 1 for position, index in matches.items()}
    for index, cell in list(ours.items()):
        below = theirs.get(follows.get(index - 1, -1))
        if cells.is_written(cell) and below is not None and below.cell_type == "markdown":
            pair(follows[index - 1], index)
    return matches
