"""Bring a gradebook of format version 1, which has no notes, into the present format."""

from contextlib import suppress

from netcourse import cells
from netcourse.grading.gradebook import Sheet
from netcourse.grading.marking import answers_in
from netcourse.grading.prose import own_prose
from netcourse.grading.records import Records, contents


def take_notes(records: Records, sheet: Sheet) -> None:
    """Note which files and answers a scored sheet's marks belong to, unless that is known."""
    notes, name = sheet.notes, sheet.assignment
    if notes.files:
        return
    notes.files, notes.points = (
        contents(records.submitted / sheet.student / name),
        dict(sheet.points),
    )
    with suppress(cells.Unreadable):
        submission = records.submission(sheet.student, name)
        notes.other_file, answers = submission.other_file(name), answers_in(submission.notebook)
        with suppress(cells.Unreadable):
            marked = cells.read_notebook(records.autograded(sheet.student, name))
            for cell in filter(cells.is_written, marked.cells):
                seen = own_prose(cell, records.lesson(name))
                if seen not in answers.get(cells.grade_id(cell), seen):  # newer work has come in
                    answers[cells.grade_id(cell)], notes.files = seen, "earlier files"
        for cell_name in answers.keys() & sheet.grades.keys():
            # A mark above the maximum was given before the points were lowered.
            points = max(sheet.points[cell_name], sheet.grades[cell_name].manual_score or 0)
            notes.answers[cell_name] = {"answer": answers[cell_name], "points": points}
