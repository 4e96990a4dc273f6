"""Keep each mark with the answer and the points that it was given for."""

import math
import textwrap
from typing import Any

from nbformat import NotebookNode, v4
from nbgrader import utils

from netcourse import cells
from netcourse.grading.gradebook import Sheet
from netcourse.grading.rebuilding import inert, is_own

_NOTICE = "marked-before-"  # starts the id of a cell that shows the marker an earlier mark


def answers_in(notebook: NotebookNode) -> dict[str, str]:
    """The student's text for each graded cell of a rebuilt notebook."""
    own = list(filter(is_own, notebook.cells))

    def answer(graded: NotebookNode) -> str:
        name = cells.exercise_name(graded)
        return "\n\n".join(
            c.source for c in own if cells.grade_id(c) == name or cells.defines(c, name)
        )

    return {cells.grade_id(cell): answer(cell) for cell in filter(utils.is_grade, notebook.cells)}


def enter_scores(sheet: Sheet, notebook: NotebookNode) -> None:
    """Take the automatic scores from a judged notebook, as nbgrader reads them."""
    for cell in notebook.cells:
        if utils.is_grade(cell):
            sheet.grades[cells.grade_id(cell)].auto_score = utils.determine_grade(cell)[0]
        if utils.is_solution(cell):
            comment = None if is_own(cell) else "No response."
            sheet.comments[cells.grade_id(cell)].auto_comment = comment
    for name, answer in answers_in(notebook).items():
        follow(sheet, name, answer)


def withdraw_scores(sheet: Sheet) -> None:
    """Marks and comments made by hand stay."""
    for grade in sheet.grades.values():
        grade.auto_score, grade.needs_manual_grade = None, True


def follow(sheet: Sheet, name: str, answer: str) -> None:
    """Note a cell's present answer, and set aside a mark for another answer or other points.

    The mark comes back if that answer and those points do.
    """
    grade, comment = sheet.grades[name], sheet.comment_on(name)
    now = {"answer": answer, "points": sheet.points[name]}
    before, sheet.notes.answers[name] = sheet.notes.answers.get(name, now | {"answer": ""}), now
    earlier = sheet.notes.earlier.get(name, [])
    if not _same(before, now):
        is_rewritten = not _same(before, now | {"points": before["points"]})
        given = {"mark": grade.manual_score, "extra": grade.extra_credit}
        remark = comment and comment.manual_comment or ""
        if set(given.values()) != {None} or is_rewritten and remark:
            sheet.notes.earlier[name] = earlier = [*earlier, before | given | {"comment": remark}]
            _give(grade, comment, None, None, None if is_rewritten else remark)
        grade.needs_manual_grade = bool(earlier)
        for old in [old for old in earlier if _same(old, now)][-1:]:
            _give(grade, comment, old["mark"], old["extra"], old["comment"])
            earlier.remove(old)
            grade.needs_manual_grade = False
    is_reopened = bool(earlier) and grade.needs_manual_grade
    grade.needs_manual_grade = grade.manual_score is None and (
        grade.auto_score is None or is_reopened
    )


def _same(one: dict[str, Any], other: dict[str, Any]) -> bool:
    same_points = math.isclose(one["points"], other["points"])
    return same_points and one["answer"].split() == other["answer"].split()


def _give(
    grade: Any, comment: Any, mark: float | None, extra: float | None, text: str | None
) -> None:
    grade.manual_score, grade.extra_credit = mark, extra
    if comment:
        comment.manual_comment = text or None


def earlier_mark(sheet: Sheet, name: str) -> str:
    """Markdown that tells the marker why this cell has come back, or "" if it has not."""
    if not (sheet.grades[name].needs_manual_grade and sheet.notes.earlier.get(name)):
        return ""
    old, now = sheet.notes.earlier[name][-1], sheet.notes.answers[name]
    mark = "no mark" if old["mark"] is None else f"{old['mark']:g} of {old['points']:g}"
    mark += f", and {old['extra']:g} as extra credit" if old["extra"] else ""
    if old["answer"].split() == now["answer"].split():
        return f"**Mark this again.** It had {mark}, and is now out of {now['points']:g}."
    parts = [f"**Mark this again.** The answer has changed. The earlier one had {mark}."]
    is_prose = name in sheet.comments  # and so has been made safe to show
    answer = old["answer"] if is_prose else textwrap.indent(inert(old["answer"]), "    ")
    for heading, text in (("Its comment:", inert(old["comment"])), ("It read:", answer)):
        parts += [heading, textwrap.indent(text, "> ", lambda _: True)] if text else []
    return "\n\n".join(parts)


def with_notices(notebook: NotebookNode, sheet: Sheet) -> NotebookNode:
    """The notebook as Formgrader should show it now."""
    shown: list[NotebookNode] = []
    for cell in without_notices(notebook).cells:
        name = cells.grade_id(cell)
        if name in sheet.grades and (notice := earlier_mark(sheet, name)):
            shown.append(v4.new_markdown_cell(notice, id=f"{_NOTICE}{len(shown)}"))
        shown.append(cell)
    return NotebookNode(notebook, cells=shown)


def without_notices(notebook: NotebookNode) -> NotebookNode:
    return NotebookNode(notebook, cells=[c for c in notebook.cells if not c.id.startswith(_NOTICE)])
