"""`netcourse export`: one class's final scores, as a CSV for Canvas or Moodle."""

import csv
import io
from collections.abc import Callable
from pathlib import Path

from netcourse.course import Course, replace_text
from netcourse.grading.gradebook import Records, Row, spreadsheet_cell
from netcourse.lms.roster import Roster, Student

Graded = list[tuple[Row, Student]]
Table = list[list[str]]


def export_grades(course: Course, name: str, system: str, report: Callable[[str], object]) -> Path:
    rows = Records(course).class_rows(name)
    students = Roster(course, [row.student_id for row in rows]).students
    graded = [(row, students[row.student_id]) for row in rows]
    if system == "canvas":
        table = _for_canvas(name, graded)
    elif any(name in student.moodle for _, student in graded):
        table = _moodle_worksheet(name, graded, report)
    else:
        table = _for_moodle_gradebook(name, graded)
        report("No Moodle zip was taken in for this class, so this is for Grades > Import > CSV.")
    if unmarked := sum(row.score is not None and not row.is_final for row in rows):
        report(f"Left blank until you mark their written answers: {unmarked} of {len(rows)}.")
    if unscored := sum(row.score is None for row in rows):
        report(f"Left blank for want of a readable submission: {unscored} of {len(rows)}.")

    text = io.StringIO()
    csv.writer(text).writerows(map(spreadsheet_cell, line) for line in table)
    path = course.root / "exports" / f"{name}-{system}.csv"
    replace_text(path, text.getvalue())
    return path


def _for_canvas(name: str, graded: Graded) -> Table:
    table = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", name],
        ["Points Possible", "", "", "", "", f"{graded[0][0].max_score:g}"],
    ]
    for row, student in graded:
        # Canvas would read any row with these two words as the one above.
        shown = student.name.replace("Points Possible", "points possible")
        login = "" if student.canvas else row.student_id
        table.append([shown, student.canvas, "", login, "", _grade(row)])
    return table


def _moodle_worksheet(name: str, graded: Graded, report: Callable[[str], object]) -> Table:
    table = [["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"]]
    for row, student in graded:
        if number := student.moodle.get(name):
            points = _grade(row), f"{row.max_score:g}"
            table.append([f"Participant {number}", student.name, *points, ""])
        elif row.is_final:
            report(f"Not in Moodle's zip, so enter this one by hand: {row}")
    return table


def _for_moodle_gradebook(name: str, graded: Graded) -> Table:
    lines = [[row.student_id, student.name, _grade(row)] for row, student in graded]
    return [["Username", "Full name", name], *lines]


def _grade(row: Row) -> str:
    return f"{round(row.score or 0, 4):g}" if row.is_final else ""
