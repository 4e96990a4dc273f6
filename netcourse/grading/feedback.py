"""A student's feedback page."""

from typing import NamedTuple

from markupsafe import Markup
from nbformat import NotebookNode

from netcourse import cells
from netcourse.grading import markup
from netcourse.grading.gradebook import Sheet, mark_of
from netcourse.grading.marking import answers_in
from netcourse.grading.rebuilding import is_added, is_own
from netcourse.grading.status import Row
from netcourse.grading.verdicts import verdict_of


class Question(NamedTuple):
    name: str
    is_written: bool
    task: str  # Markdown
    answer: str
    mark: float | None  # None while it waits for the marker
    points: float
    automatic_mark: float | None  # only if the marker has changed it
    verdict: Markup
    outputs: list[NotebookNode]
    comment: str


def feedback_page(
    student: str, row: Row, sheet: Sheet, notebook: NotebookNode, reveals: bool
) -> str:
    """`reveals` adds what the hidden tests and private judges found."""
    answers = answers_in(notebook)
    questions = [
        _question(sheet, cell, answers[name], task_of(notebook, name), reveals)
        for cell in notebook.cells
        if (name := cells.grade_id(cell)) in sheet.grades
    ]
    shown = set(map(sheet.comment_on, sheet.grades))
    return markup.page(
        "feedback.html",
        student=student,
        title=cells.title(notebook) or row.assignment,
        row=row,
        penalty=sheet.penalty,
        questions=questions,
        other_comments={
            name: c.manual_comment
            for name, c in sheet.comments.items()
            if c not in shown and c.manual_comment
        },
        cells=[(cell, is_own(cell)) for cell in notebook.cells],
    )


def task_of(notebook: NotebookNode, name: str) -> str:
    """The question to which a cell that is marked by hand holds the answer, or ""."""
    lessons_own = [cell for cell in notebook.cells if not is_added(cell)]
    for above, cell in zip([NotebookNode(source=""), *lessons_own], lessons_own):
        if cells.grade_id(cell) == name and cells.is_marked_by_hand(cell):
            return cells.last_section(cell if cells.is_task(cell) else above)
    return ""


def _question(sheet: Sheet, cell: NotebookNode, answer: str, task: str, reveals: bool) -> Question:
    name = cells.grade_id(cell)
    grade, comment = sheet.grades[name], sheet.comment_on(name)
    is_changed = cells.is_test(cell) and grade.manual_score not in (None, grade.auto_score)
    shown = [verdict_of(cell).details(reveals)] if cells.is_test(cell) else []
    return Question(
        name=cells.exercise_name(cell),
        is_written=cells.is_written(cell),
        task=task,
        answer=answer,
        mark=None if grade.needs_manual_grade else mark_of(grade),
        points=sheet.points[name],
        automatic_mark=grade.auto_score if is_changed else None,
        verdict=Markup("".join(shown)),
        outputs=cell.outputs if cells.is_answer(cell) else [],
        comment=comment and comment.manual_comment or "",
    )
