"""Inside a Gradescope autograder: grade one submission, and write results.json.

If the course's own code fails, no results are written. Gradescope then shows a failure, not a 0.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from netcourse import cells
from netcourse.checks.exams import is_one_of
from netcourse.checks.result import Result
from netcourse.course import Course
from netcourse.grading.scheme import Scheme
from netcourse.grading.scoring import score, warm_up_cells
from netcourse.grading.submissions import find_submission
from netcourse.sandbox.client import fork_server
from netcourse.versions import Lesson


def results(root: Path) -> dict[str, Any]:
    settings = json.loads((root / "source/settings.json").read_bytes())
    course, name = Course(root / "source/course"), settings["name"]
    judges = root / "source/judges.py"
    scheme = Scheme(
        course.notebooks.data_files(name), settings["hidden"], judges if judges.exists() else None
    )
    lesson = Lesson.read(course, name)
    try:
        notebook = find_submission(root / "submission", lesson, name).notebook
    except cells.Unreadable as error:
        return {"score": 0, "output": f"This cannot be graded: {error}. Please submit again."}
    with fork_server(warm_up_cells(lesson.notebook), [root]) as address:
        scores = score(notebook, settings["key"].encode(), address, scheme=scheme)

    users = json.loads((root / "submission_metadata.json").read_bytes()).get("users", [])
    identities = [
        str(user.get(field) or "") for user in users for field in ("name", "email", "sid")
    ]
    tests: list[dict[str, Any]] = []
    for test, result in scores.results.items():
        if test in scores.before_hidden:
            tests += _private_tests(result, scores.before_hidden[test], identities)
        else:
            tests.append(_entry(result, str(result), "visible"))
    by_hand = sum(
        cells.marks(cell)["points"] for cell in filter(cells.is_marked_by_hand, notebook.cells)
    )
    output = f"Up to {by_hand:g} more points are given by hand." if by_hand else ""
    return {"tests": tests, "output": output, "stdout_visibility": "hidden"}


def _private_tests(result: Result, hint: str, identities: list[str]) -> Iterator[dict[str, Any]]:
    """Before publication, a student learns only what their own notebook could have told them."""
    name, is_theirs = result.name, is_one_of(result.identity, identities)
    doubt = f"The id {result.identity!r} is not the name or address that Gradescope has for you."
    seen = hint or "Nothing that you can see is wrong."
    yield {"name": f"{name}, as far as you can see", "output": seen, "visibility": "visible"}
    if result.score and result.identity and not is_theirs:
        yield _entry(
            Result(name, result.max_score, doubt), f"{doubt} Ask for a regrade.", "after_published"
        )
    else:
        yield _entry(result, str(result), "after_published")
    if result.withheld:
        yield {"name": f"{name}, for staff", "output": result.withheld, "visibility": "hidden"}


def _entry(result: Result, output: str, visibility: str) -> dict[str, Any]:
    points = {"score": result.score, "max_score": result.max_score}
    return {"name": result.name, **points, "output": output, "visibility": visibility}


if __name__ == "__main__":
    autograder = Path(sys.argv[1])
    text = json.dumps(results(autograder), indent=1)
    (autograder / "results/results.json").write_text(text, encoding="utf-8")
