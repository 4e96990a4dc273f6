"""What the gradebook and submitted/ say about each student, and grades.csv."""

import csv
import io
import os
import sysconfig
from contextlib import suppress
from dataclasses import astuple, dataclass, fields
from pathlib import Path

from nbgrader.api import Assignment, Grade, Gradebook, MissingEntry, SubmittedAssignment
from nbgrader.coursedir import CourseDirectory

from netcourse import cells
from netcourse.converters import load_config
from netcourse.course import Course, CourseError, replace_text
from netcourse.grading.submissions import Submission, find_submission


@dataclass(frozen=True)
class Row:
    student_id: str
    assignment: str
    score: float | None
    max_score: float
    status: str

    @property
    def is_final(self) -> bool:
        return self.status.startswith("graded")

    def __str__(self) -> str:
        points = "" if self.score is None else f"{self.score:g} of {self.max_score:g}, "
        return f"{self.student_id}: {points}{self.status}"


class Records:
    def __init__(self, course: Course) -> None:
        self._course = course
        self._folders = CourseDirectory(config=load_config(course))
        self.submitted = course.root / self._folders.submitted_directory
        self.failures: dict[tuple[str, str], str] = {}  # by student and class

    def submitters(self, name: str) -> list[str]:
        return sorted(path.parent.name for path in self.submitted.glob(f"*/{name}/"))

    def submission(self, student: str, name: str) -> Submission:
        released = cells.read_notebook(self._course.notebooks.notebook(name))
        return find_submission(self.submitted / student / name, released)

    def _objection(self, student: str, name: str) -> str:
        """Why this submission cannot be read, or "" if it can."""
        try:
            self.submission(student, name)
        except cells.Unreadable as error:
            return str(error)
        return ""

    def _other_file_name(self, student: str, name: str) -> str:
        """The name of the notebook that counts, unless it is the expected one."""
        folder = self.submitted / student / name
        # Reading every notebook of every class for each grades.csv would take minutes.
        if [path.name for path in folder.rglob("*.[iI]*")] != [f"{name}.ipynb"]:
            with suppress(cells.Unreadable):
                path = self.submission(student, name).path
                return "" if path == folder / f"{name}.ipynb" else path.name
        return ""

    def withdraw_score(self, student: str, name: str) -> None:
        """Drop what an earlier run gave, but not the marks and comments made by hand."""
        with self.gradebook() as book:
            for grade in _grades(_submission(book, student, name)):
                grade.auto_score, grade.needs_manual_grade = None, True
            book.db.commit()
        graded = Path(self._folders.format_path(self._folders.autograded_directory, student, name))
        for path in [*graded.glob("*.ipynb"), *self.feedback_folder(student, name).glob("*.html")]:
            path.chmod(0o600)  # Windows will not delete a read-only file
            path.unlink()

    def feedback_folder(self, student: str, name: str) -> Path:
        return Path(self._folders.format_path(self._folders.feedback_directory, student, name))

    def row(self, student: str, name: str) -> Row:
        with self.gradebook() as book:
            return self._row(book, student, book.find_assignment(name))

    def all_rows(self, only: str = "") -> list[Row]:
        """One row for each known student and each class in the gradebook, or just that class."""
        with self.gradebook() as book:
            students = {student.id for student in book.students}
            students.update(*(self.submitters(assignment.name) for assignment in book.assignments))
            assignments = sorted(book.assignments, key=lambda assignment: assignment.name)
            wanted = [assignment for assignment in assignments if only in ("", assignment.name)]
            return [self._row(book, s, a) for a in wanted for s in sorted(students)]

    def class_rows(self, name: str) -> list[Row]:
        if rows := self.all_rows(only=name):
            return rows
        raise CourseError(f"{name} has not been graded. Run `netcourse grade {name}` first.")

    def write_csv(self) -> None:
        rows, text = self.all_rows(), io.StringIO()
        writer = csv.writer(text)
        writer.writerow(field.name for field in fields(Row))
        writer.writerows(map(spreadsheet_cell, astuple(row)) for row in rows)
        replace_text(self._course.root / "grades.csv", text.getvalue())

    def gradebook(self) -> Gradebook:
        # To make a gradebook, nbgrader runs `alembic`, which an inactive environment hides.
        scripts, path = sysconfig.get_path("scripts"), os.get_exec_path()
        if scripts not in path:
            os.environ["PATH"] = os.pathsep.join([scripts, *path])
        return Gradebook(self._folders.db_url, self._folders.course_id)

    def _row(self, book: Gradebook, student: str, assignment: Assignment) -> Row:
        name, submission = assignment.name, _submission(book, student, assignment.name)
        grades, score = _grades(submission), None
        if submission and any(grade.auto_score is not None for grade in grades):
            score = max(0.0, submission.score - (submission.late_submission_penalty or 0))
            unmarked = any(g.auto_score is None and g.manual_score is None for g in grades)
            status = "written answer not marked yet" if unmarked else "graded"
            if other := self._other_file_name(student, name):
                status += f" (from {other})"
        elif (student, name) in self.failures:
            status = f"grading failed: {self.failures[student, name]}"
        elif not (self.submitted / student / name).is_dir():
            status = "not submitted"
        elif objection := self._objection(student, name):
            status = f"could not be read: {objection}"
        else:
            status = "not graded yet"
        return Row(student, name, score, assignment.max_score, status)


def _submission(book: Gradebook, student: str, name: str) -> SubmittedAssignment | None:
    try:
        return book.find_submission(name, student)
    except MissingEntry:
        return None


def _grades(submission: SubmittedAssignment | None) -> list[Grade]:
    return [g for notebook in submission.notebooks for g in notebook.grades] if submission else []


def spreadsheet_cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from taking text for a formula."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula else value
