"""Keep each mark with the answer and the points that it was given for."""

import math
import textwrap
from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from nbformat import NotebookNode, v4
from nbgrader import utils

from netcourse import cells
from netcourse.checks.exams import is_one_of, letters_of
from netcourse.grading.gradebook import Sheet
from netcourse.grading.rebuilding import inert, is_added, is_own
from netcourse.grading.verdicts import verdict_of

_NOTICE = "marked-before-"  # starts the id of a cell that shows the marker an earlier mark


def answers_in(notebook: NotebookNode) -> dict[str, str]:
    """The student's text for each graded cell of a rebuilt notebook."""
    own, answers = list(filter(is_own, notebook.cells)), {}
    latest: list[
        NotebookNode
    ] = []  # the last answer cell, if written in, and the cells added since
    for at, cell in enumerate(notebook.cells):
        latest = [] if utils.is_solution(cell) else latest
        latest += [cell] * is_own(cell)
        name = cells.exercise_name(cell)
        if cells.is_task(cell):
            parts = list(takewhile(is_own, notebook.cells[at + 1 :]))
        elif cells.is_test(cell) and not cells.is_check(cell):
            parts = latest
        elif utils.is_grade(cell):
            parts = [c for c in own if cells.grade_id(c) == name or cells.defines(c, name)]
        else:
            continue
        answers[cells.grade_id(cell)] = "\n\n".join(part.source for part in parts)
    return answers


def enter_scores(sheet: Sheet, notebook: NotebookNode, identities: Iterable[str]) -> None:
    """Take the automatic scores from a judged notebook. `identities` are the student's names."""
    has_added_work, sheet.notes.doubts = any(map(is_added, notebook.cells)), {}
    for cell in notebook.cells:
        name = cells.grade_id(cell)
        may_be_answered = is_own(cell) or cells.shows_its_work(cell) and has_added_work
        if cells.is_test(cell):
            verdict = verdict_of(cell)
            if verdict.score and verdict.identity and not is_one_of(verdict.identity, identities):
                sheet.notes.doubts[name] = verdict.identity
            sheet.grades[name].auto_score = None if name in sheet.notes.doubts else verdict.score
        elif cells.is_marked_by_hand(cell):
            sheet.grades[name].auto_score = None if may_be_answered or cells.is_task(cell) else 0
        if utils.is_solution(cell):
            sheet.comments[name].auto_comment = None if may_be_answered else "No response."
    for name, answer in answers_in(notebook).items():
        follow(sheet, name, answer)


def withdraw_scores(sheet: Sheet) -> None:
    """Marks and comments made by hand stay."""
    for grade in sheet.grades.values():
        grade.auto_score, grade.needs_manual_grade = None, True
    sheet.notes.files = ""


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


def notice_for(sheet: Sheet, cell: NotebookNode) -> str:
    """Markdown that tells the marker what they need to know of this cell, or ""."""
    name = cells.grade_id(cell)
    if name in sheet.notes.doubts and sheet.grades[name].needs_manual_grade:
        typed = letters_of(sheet.notes.doubts[name])
        return (
            f"**Whose id is this?** The answer is right for the id “{typed}”, which is not known "
            "as this student's. If it is theirs, give full credit."
        )
    return _earlier_mark(sheet, name, cells.is_written(cell))


def _earlier_mark(sheet: Sheet, name: str, is_written: bool) -> str:
    if not (sheet.grades[name].needs_manual_grade and sheet.notes.earlier.get(name)):
        return ""
    old, now = sheet.notes.earlier[name][-1], sheet.notes.answers[name]
    mark = "no mark" if old["mark"] is None else f"{old['mark']:g} of {old['points']:g}"
    mark += f", and {old['extra']:g} as extra credit" if old["extra"] else ""
    if old["answer"].split() == now["answer"].split():
        return f"**Mark this again.** It had {mark}, and is now out of {now['points']:g}."
    parts = [f"**Mark this again.** The answer has changed. The earlier one had {mark}."]
    answer = old["answer"] if is_written else textwrap.indent(inert(old["answer"]), "    ")
    for heading, text in (("Its comment:", inert(old["comment"])), ("It read:", answer)):
        parts += [heading, textwrap.indent(text, "> ", lambda _: True)] if text else []
    return "\n\n".join(parts)


def with_notices(notebook: NotebookNode, sheet: Sheet) -> NotebookNode:
    """The notebook as Formgrader should show it now."""
    shown: list[NotebookNode] = []
    for cell in without_notices(notebook).cells:
        name = cells.grade_id(cell)
        if name in sheet.grades and (notice := notice_for(sheet, cell)):
            shown.append(v4.new_markdown_cell(notice, id=f"{_NOTICE}{len(shown)}"))
        shown.append(cell)
    return NotebookNode(notebook, cells=shown)


def without_notices(notebook: NotebookNode) -> NotebookNode:
    return NotebookNode(notebook, cells=[c for c in notebook.cells if not c.id.startswith(_NOTICE)])
