"""Read a notebook, and tell the kinds of cell in a lesson apart."""

import json
import re
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from netcourse.course import CourseError

MAX_NOTEBOOK_MB = 100


class Unreadable(CourseError):
    """The message says what is wrong with the file, without naming it."""


def read_notebook(path: Path) -> NotebookNode:
    """Read a notebook of format 4, forgiving any flaw outside the text of its cells."""
    if not path.is_file():
        raise Unreadable(f"there is no file named {path.name}")
    if path.stat().st_size > MAX_NOTEBOOK_MB * 10**6:
        raise Unreadable(f"the file is larger than {MAX_NOTEBOOK_MB} MB")
    content = path.read_bytes()
    if not content.strip():
        raise Unreadable("the file is empty")
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        raise Unreadable("the file is damaged or cut short, or is not a notebook") from None
    try:
        notebook = nbformat.v4.to_notebook_json(document)
        has_text = all(isinstance(cell.source, str) and cell.cell_type for cell in notebook.cells)
        if has_text and notebook.nbformat == 4:
            return notebook
    except (AttributeError, KeyError, TypeError):
        pass
    raise Unreadable("the file is not a Jupyter notebook of format 4")


def marks(cell: NotebookNode) -> dict[str, Any]:
    """The cell's nbgrader metadata."""
    found = cell.metadata.get("nbgrader")
    return found if isinstance(found, dict) else {}


def grade_id(cell: NotebookNode) -> str:
    return str(marks(cell).get("grade_id", ""))


def is_setup(cell: NotebookNode) -> bool:
    return grade_id(cell) == "setup"


def is_total(cell: NotebookNode) -> bool:
    """Is it the cell that shows the score, or the text that introduces that?"""
    return cell.get("id") in ("your-score", "total")


def is_answer(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and bool(marks(cell).get("solution"))


def is_written(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and bool(marks(cell).get("solution"))


def is_test(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and bool(marks(cell).get("grade")) and not is_answer(cell)


def is_check(cell: NotebookNode) -> bool:
    """A test that a public judge decides."""
    return is_test(cell) and bool(re.search(r"(?m)^\s*check\(", cell.source))


def is_form_check(cell: NotebookNode) -> bool:
    """A test that a private judge decides."""
    return is_test(cell) and "check_form(" in cell.source


def is_task(cell: NotebookNode) -> bool:
    return bool(marks(cell).get("task"))


def is_marked_by_hand(cell: NotebookNode) -> bool:
    return is_task(cell) or bool(marks(cell).get("grade") and marks(cell).get("solution"))


def shows_its_work(cell: NotebookNode) -> bool:
    """Will its marker want to see what the student's code shows?"""
    return is_marked_by_hand(cell) and not is_written(cell)


def exercise_name(check_cell: NotebookNode) -> str:
    return grade_id(check_cell).removeprefix("check_")


def defines(cell: NotebookNode, name: str) -> bool:
    """Does this cell define `name`? It goes by the text, so magics and syntax errors are fine."""
    word = re.escape(name)
    pattern = rf"^[ \t]*def[ \t]+{word}\b|^{word}[ \t]*=(?!=)"
    return cell.cell_type == "code" and bool(re.search(pattern, cell.source, re.MULTILINE))


def title(notebook: NotebookNode) -> str:
    """The lesson's first heading, or "" if it has none."""
    prose = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return next((found[1] for text in prose if (found := re.match(r"# (.+)", text))), "")


def last_section(cell: NotebookNode) -> str:
    """The text below the cell's last heading. Above an answer, that is the question."""
    return re.split(r"(?m)^#+ .*$", cell.source)[-1].strip()
