"""nbgrader's whole cycle under the course's configuration, through an exchange."""

import sys
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from netcourse.course import Shelf
from netcourse.grading.records import Records
from tests.courses import (
    CCDF,
    KS,
    TINY,
    WRONG_KS,
    cell_of,
    grades,
    load,
    make_course,
    nbgrader,
    netcourse,
    save,
)

SETTINGS = """
from nbgrader.plugins import LateSubmissionPlugin

class HalfAPoint(LateSubmissionPlugin):
    def late_submission_penalty(self, student_id, score, total_seconds_late):
        return 0.5

c.AssignLatePenalties.plugin_class = HalfAPoint
"""


@pytest.mark.full
@pytest.mark.skipif(sys.platform == "win32", reason="nbgrader has no exchange on Windows.")
def test_a_class_goes_from_release_to_fetched_feedback(tmp_path):
    course, exchange = make_course(tmp_path / "course"), tmp_path / "exchange"
    exchange.mkdir()
    shared = f"c.Exchange.root = {str(exchange)!r}\nc.CourseDirectory.course_id = 'netcourse'\n"
    with course.config_file.open("a") as config:
        config.write(shared + SETTINGS)

    def student(name, command):
        home = tmp_path / name
        home.mkdir(exist_ok=True)
        own = f"c.CourseDirectory.student_id = {name!r}\nc.Exchange.cache = {str(home / 'cache')!r}"
        (home / "nbgrader_config.py").write_text(f"c = get_config()\n{shared}{own}")
        nbgrader(SimpleNamespace(root=home), command, TINY)
        return Shelf(home)

    def hand_in(name, file_name=TINY, **sources):
        home = student(name, "fetch_assignment")
        notebook = load(home, TINY)
        assert "SOLUTION" not in str(notebook) and "Rubric" not in str(notebook)
        for cell_id, source in sources.items():
            cell_of(notebook, cell_id).source = source
        home.notebook(TINY).unlink()
        save(notebook, home.notebook(TINY).with_stem(file_name))
        student(name, "submit")

    def fetched(name, file_name=TINY):
        (page,) = student(name, "fetch_feedback").path.glob(f"{TINY}/feedback/*/*.html")
        assert page.stem == file_name
        return page.read_text(encoding="utf-8")

    def marks():
        with Records(course).gradebook() as book:
            return {
                submission.student.id: (
                    {grade.name: grade.score for grade in submission.notebooks[0].grades},
                    submission.late_submission_penalty,
                )
                for submission in book.find_assignment(TINY).submissions
            }

    nbgrader(course, "generate_assignment", TINY, "--force")
    nbgrader(course, "release_assignment", TINY)
    hand_in("prompt", complementary_cdf=CCDF, ks_distance=WRONG_KS, why="Hubs.")
    hand_in("renamer", "my work", ks_distance=KS)
    nbgrader(course, "db", "assignment", "add", TINY, f"--duedate={datetime.now(UTC)}")
    hand_in("late", complementary_cdf=CCDF, ks_distance=KS)
    nbgrader(course, "collect", TINY)

    # nbgrader's own command goes first, so that it cannot pass by leaving our scores alone.
    for name in ("prompt", "late"):
        nbgrader(course, "autograde", TINY, f"--student={name}")
    theirs = marks()
    with Records(course).gradebook() as book:
        for name in theirs:
            book.remove_submission(TINY, name)
    assert netcourse(course, "grade", TINY).exit_code == 0
    assert {name: marks()[name] for name in ("prompt", "late")} == theirs

    with Records(course).gradebook() as book:
        book.find_grade("why", TINY, TINY, "prompt").manual_score = 2.5
        book.find_comment("why", TINY, TINY, "prompt").manual_comment = "Say why."
        book.db.commit()
    assert netcourse(course, "grade", TINY).exit_code == 0
    assert {row["student_id"]: (row["score"], row["status"]) for row in grades(course)} == {
        "prompt": ("3.5", "graded"),
        "late": ("2.5", "graded"),
        "renamer": ("2.0", "graded (from my work.ipynb)"),
    }

    # First the pages that grading wrote, and then those of nbgrader's own command.
    for regenerate in (False, True):
        if regenerate:
            for page in [*exchange.rglob("*.html"), *tmp_path.glob(f"*/{TINY}/feedback/*/*")]:
                page.unlink()
            nbgrader(course, "generate_feedback", TINY, "--force")
        nbgrader(course, "release_feedback", TINY)
        page = fetched("prompt")
        assert "3.5 of 6 points" in page and "Say why." in page
        assert "The distance should be" in page
        assert "less a late penalty of 0.5" in fetched("late")
        assert "2 of 6 points" in fetched("renamer", "my work")
