"""Have nbgrader's `autograde` and `generate_feedback`, and Formgrader's buttons, do as we do.

nbgrader deletes a student's graded copy before it starts on them, and cannot find a renamed file.
Its one hook that comes early enough is the making of its exporter. So these exporters do the work
as they are made, and leave nbgrader an empty list.
"""

import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

from nbconvert import NotebookExporter
from nbgrader.converters.base import NbGraderException

from netcourse.course import Course, CourseError


class Autograde(NotebookExporter):
    def __init__(self, parent: Any, **settings: Any) -> None:
        super().__init__(parent=parent, **settings)
        students, excluded = defaultdict(list), parent.coursedir.student_id_exclude.split(",")
        for folder in map(Path, parent.assignments):
            if folder.parent.name not in excluded:
                students[folder.name].append(f"--student={folder.parent.name}")
        parent.assignments = {}
        for name, options in students.items():
            # In a process of its own, since Formgrader's server must not be forked.
            command = [sys.executable, "-X", "utf8", "-m", "netcourse", "grade", name, *options]
            done = subprocess.run(
                [*command, "--course", parent.coursedir.root],
                capture_output=True,
                encoding="utf-8",
            )
            parent.log.info(done.stdout)
            if done.returncode:
                parent.log.error(done.stderr)
                raise NbGraderException(done.stderr)


class GenerateFeedback(NotebookExporter):
    def __init__(self, parent: Any, **settings: Any) -> None:
        from netcourse.grading.office import open_office
        from netcourse.grading.records import Records

        super().__init__(parent=parent, **settings)
        parent.assignments = {}
        try:
            records = Records(Course(Path(parent.coursedir.root)))
            with records.locked(), open_office(records):
                parent.log.info("Bringing the feedback pages and grades.csv up to date")
        except (CourseError, OSError) as error:
            parent.log.error(error)
            raise NbGraderException(error) from None
