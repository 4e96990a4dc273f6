"""`netcourse marks`: take in the files that markers send back."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from netcourse.course import CourseError
from netcourse.grading.marker_pages import Item, items_of
from netcourse.grading.office import Office
from netcourse.grading.status import State

MAX_MB = 20


class Mark(NamedTuple):
    token: str
    version: str
    points: list[Any]  # one for each point of the rubric
    comment: str
    comment_before: str  # as the page found it
    time: float  # of the marker's last change, by their clock


class Outcome(NamedTuple):
    is_refused: bool
    text: str


def take_marks(office: Office, paths: Sequence[Path], replace: bool) -> Iterator[Outcome]:
    """With `replace`, a file's mark wins over one that the gradebook already has."""
    for path, (name, marker, marks) in [(path, _read(path)) for path in paths]:
        items, entered = {item.token: item for item in items_of(office, name)}, 0
        outdated = {row.student_id for row in office.rows(name) if row.state is State.OUTDATED}
        for mark in marks:
            item = items.get(mark.token)
            if item is None:
                yield Outcome(True, f"Answer {mark.token!r} is not in this course's gradebook.")
                continue
            who = f"{item.sheet.student}, {item.question} (answer {item.token}, {marker})"
            if item.sheet.student in outdated:
                problem = f"the work has changed; run `netcourse grade {name}`, and then this again"
            else:
                problem = _fault(item, mark) or ("" if replace else _conflict(item, mark, marker))
            if problem:
                yield Outcome(True, f"Not entered for {who}: {problem}.")
                continue
            before = item.sheet.grades[item.question].manual_score
            if before not in (None, sum(mark.points)):
                yield Outcome(False, f"Changed for {who}: from {before:g} to {sum(mark.points):g}.")
            _enter(item, mark, marker)
            entered += 1
        yield Outcome(False, f"{path.name}: {entered} of {len(marks)} marks entered for {name}.")
    office.settle()


def _read(path: Path) -> tuple[str, str, list[Mark]]:
    if path.stat().st_size > MAX_MB * 10**6:
        raise CourseError(f"{path} is larger than {MAX_MB} MB. No mark has been entered.")
    try:
        file = json.loads(path.read_bytes())
        marks = [Mark(**fields) for fields in file["marks"]]
        kinds = str, str, list, str, str, int | float
        if all(all(map(isinstance, mark, kinds)) for mark in marks):
            return str(file["class"]), str(file["marker"]), marks
    except (ValueError, TypeError, KeyError, RecursionError):
        pass
    raise CourseError(
        f"{path} is not the file that a marking page's Save button writes. "
        "No mark has been entered."
    )


def _fault(item: Item, mark: Mark) -> str:
    if mark.version != item.version or len(mark.points) != len(item.rubric):
        return "the answer or its points have changed since the page was made"
    for number, (given, point) in enumerate(zip(mark.points, item.rubric), 1):
        if type(given) not in (int, float) or not 0 <= given <= point.worth:
            return f"point {number} has {given!r}, which is not from 0 to {point.worth:g}"
    return ""


def _conflict(item: Item, mark: Mark, marker: str) -> str:
    """A marker may correct their own mark with a later file. No other change is taken on trust."""
    present = item.sheet.grades[item.question].manual_score, item.comment
    last = item.sheet.rubric_marks(item.question)
    if present == (sum(mark.points), mark.comment) or present == (None, mark.comment_before):
        return ""
    if last and (last["marker"], last["comment"]) == (marker, item.comment):
        return "" if mark.time >= last["time"] else "a later file of theirs has been taken in"
    shown = "no mark" if present[0] is None else f"{present[0]:g}"
    return (
        f"the file has {sum(mark.points):g} and {mark.comment[:80]!r}, but the gradebook has "
        f"{shown} and {item.comment[:80]!r}. To take the file's, add --replace"
    )


def _enter(item: Item, mark: Mark, marker: str) -> None:
    sheet, grade = item.sheet, item.sheet.grades[item.question]
    grade.manual_score, grade.needs_manual_grade = sum(mark.points), False
    if comment := sheet.comment_on(item.question):
        comment.manual_comment = mark.comment or None
    sheet.notes.rubrics[item.question] = {
        "marker": marker,
        "time": mark.time,
        "comment": mark.comment,
        "points": [[*point, given] for point, given in zip(item.rubric, mark.points)],
    }
