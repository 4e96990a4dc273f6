"""`netcourse export`: one class's final scores, as a CSV for Canvas or Moodle."""

from collections.abc import Callable
from pathlib import Path

from netcourse.grading.office import Office
from netcourse.grading.status import Row, State
from netcourse.lms.roster import Roster, Student
from netcourse.staging import spreadsheet

Graded = list[tuple[Row, Student]]
Table = list[list[str]]


def export_grades(office: Office, name: str, system: str, report: Callable[[str], object]) -> Path:
    rows, course = office.rows(name), office.records.course
    students = Roster(course, [row.student_id for row in rows]).students
    graded = [(row, students[row.student_id]) for row in rows]
    if system == "canvas":
        table = _for_canvas(name, graded)
    elif any(name in student.moodle for _, student in graded):
        table = _moodle_worksheet(name, graded, report)
    else:
        table = _for_moodle_gradebook(name, graded)
        report("No Moodle zip was taken in for this class, so this is for Grades > Import > CSV.")
    if unmarked := sum(row.state is State.UNMARKED for row in rows):
        report(f"Left blank until you mark their written answers: {unmarked} of {len(rows)}.")
    if outdated := sum(row.state is State.OUTDATED for row in rows):
        report(f"Left blank until you grade them again: {outdated} of {len(rows)}.")
    if unscored := sum(row.score is None for row in rows):
        report(f"Left blank for want of a readable submission: {unscored} of {len(rows)}.")

    path = course.root / "exports" / f"{name}-{system}.csv"
    office.files.write(path, spreadsheet(table))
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
