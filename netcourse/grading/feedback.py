"""Finish the feedback pages that nbgrader writes."""

import re
import shutil
from pathlib import Path

from netcourse.course import Course
from netcourse.grading.gradebook import Records

# Only nbgrader's list of scores can match, since a student's own HTML is shown as text.
_TEST_CELL = re.compile(r'(<li><a href="#check_(\w+)">)Test cell')
_WRITTEN_SCORE = re.compile(r"(>Written response</a> )\(Score: [^)]*\)")
_NO_PILCROWS = "<style>.anchor-link {display: none}</style></head>"


def finish_pages(notebooks: list[str], **_: str) -> None:
    """nbgrader's hook after feedback."""
    records = Records(Course(Path.cwd()))  # nbgrader works in the course folder
    for notebook in map(Path, notebooks):
        student, name = notebook.parts[-3:-1]
        page = records.feedback_folder(student, name) / f"{name}.html"
        text = _TEST_CELL.sub(r"\1\2", page.read_text(encoding="utf-8"))
        if not records.row(student, name).is_final:
            text = _WRITTEN_SCORE.sub(r"\1(not marked yet)", text)
        page.write_text(text.replace("</head>", _NO_PILCROWS, 1), encoding="utf-8")

        # The exchange finds a page by the name of the file sent, which may have been changed.
        if page.with_name("submission_secret.txt").exists():
            copy = page.with_stem(records.submission(student, name).path.stem)
            if copy != page:
                shutil.copy(page, copy)
