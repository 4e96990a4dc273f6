"""A mark stays with its answer, our own failures change none, and every record agrees."""

import errno
import shutil
import subprocess
import sys
import zipfile
from datetime import datetime
from pathlib import Path

import pytest
from nbformat import v4

from netcourse.authoring.build import build
from netcourse.grading.records import Records
from tests.courses import (
    CCDF,
    KS,
    REAL,
    SAMPLING,
    TINY,
    WRONG_KS,
    answered,
    cell_of,
    grades,
    load,
    make_course,
    nbgrader,
    netcourse,
    save,
    submit,
    tiny_lesson,
)

UNMARKED = "written answer not marked yet"
forked = pytest.mark.skipif(sys.platform != "linux", reason="A patch reaches only a forked job.")


def grade(course, *words):
    outcome = netcourse(course, "grade", TINY, *words)
    assert outcome.exit_code == 0, outcome.output
    return outcome.output


def mark(course, points, comment=None, cell="why"):
    """As Formgrader does it."""
    with Records(course).gradebook() as book:
        row = book.find_grade(cell, TINY, TINY, "a")
        row.manual_score, row.needs_manual_grade = points, False
        book.find_comment(cell.removeprefix("check_"), TINY, TINY, "a").manual_comment = comment
        book.db.commit()


def standing(course):
    """The score and the status, once Formgrader, the feedback and the export have agreed."""
    assert netcourse(course, "export", TINY, "--to", "canvas").exit_code == 0
    row, records = grades(course)[0], Records(course)
    score, is_final = float(row["score"]), row["status"].startswith("graded")
    with records.gradebook() as book:
        submission = book.find_submission(TINY, "a")
        assert submission.score - (submission.late_submission_penalty or 0) == score
        assert submission.needs_manual_grade == row["status"].startswith(UNMARKED)
    page = records.feedback("a", TINY).read_text("utf-8")
    assert f">{score:g} of {float(row['max_score']):g} points" in page
    assert ("This mark is final" in page) == is_final
    exported = (course.root / f"exports/{TINY}-canvas.csv").read_text("utf-8")
    assert (f"a,,,a,,{score:g}\n" in exported) == is_final
    return score, row["status"]


def markers_view(course):
    return Records(course).autograded("a", TINY).read_text("utf-8")


def download(course, notebook):
    with zipfile.ZipFile(course.root / "sent.zip", "w") as archive:
        archive.writestr(f"a/{TINY}.ipynb", v4.writes(notebook))
    return course.root / "sent.zip"


@pytest.fixture(scope="module")
def marked_course(tmp_path_factory):
    course = make_course(tmp_path_factory.mktemp("course"))
    submit(course, "a", answered(course, ks_distance=KS, why="Hubs."))
    grade(course)
    mark(course, 3, "Good.")
    assert standing(course) == (5, "graded")
    return course


@pytest.fixture
def course(marked_course, tmp_path):
    return type(marked_course)(shutil.copytree(marked_course.root, tmp_path / "course"))


def test_a_regrade_leaves_a_marked_answer_marked(course):
    submit(course, "a", answered(course, ks_distance=KS, complementary_cdf=CCDF, why="Hubs. \n"))
    grade(course)
    assert standing(course) == (6, "graded")


@pytest.mark.parametrize("rewritten", ["Leaves.", ""])
def test_a_rewritten_answer_goes_back_to_the_marker(course, rewritten):
    grade(course, "--from", download(course, answered(course, ks_distance=KS, why=rewritten)))
    grade(course)
    assert standing(course) == (2, UNMARKED)
    assert all(text in markers_view(course) for text in ("had 3 of 3", "Good.", "Hubs."))
    assert "Good." not in Records(course).feedback("a", TINY).read_text("utf-8")
    mark(course, 1)
    assert standing(course) == (3, "graded") and "had 3 of 3" not in markers_view(course)

    submit(course, "a", answered(course, ks_distance=KS, why="Hubs."))
    grade(course)
    assert standing(course) == (5, "graded")


def test_a_mark_that_overrules_a_check_goes_back_with_the_code(course):
    mark(course, 1, cell="check_ks_distance")
    assert standing(course) == (4, "graded")
    submit(course, "a", answered(course, ks_distance=WRONG_KS, why="Hubs."))
    grade(course)
    assert standing(course) == (3, UNMARKED) and "had 1 of 2" in markers_view(course)


def test_lowered_points_send_the_answer_back(course):
    lesson = tiny_lesson()
    cell_of(lesson, "why").metadata.nbgrader.points = 2
    save(lesson, course.solutions.notebook(TINY))
    build(course, [TINY])
    grade(course)
    assert standing(course) == (2, UNMARKED)
    assert "It had 3 of 3, and is now out of 2" in markers_view(course)


def test_a_late_penalty_follows_a_mark_made_by_hand(course):
    with course.config_file.open("a") as config:
        config.write("c.LateSubmissionPlugin.penalty_method = 'zero'\n")
    with Records(course).gradebook() as book:
        book.update_or_create_assignment(TINY, duedate=datetime(2030, 1, 1))
    (course.root / f"submitted/a/{TINY}/timestamp.txt").write_text("2030-01-02 00:00:00 UTC")
    mark(course, None)
    grade(course)
    mark(course, 3)
    assert standing(course) == (0, "graded")


def test_another_classs_zip_changes_nothing(course):
    save(load(REAL.notebooks, SAMPLING), course.notebooks.notebook(SAMPLING))
    other = load(REAL.notebooks, "06_estimating_from_samples")
    for said in ("Nothing in", "holds work for 06_other"):
        outcome = netcourse(course, "grade", TINY, "--from", download(course, other))
        assert outcome.exit_code == 1 and said in outcome.output
        save(other, course.notebooks.notebook("06_other"))
    assert standing(course) == (5, "graded") and not (course.root / "superseded").exists()


def test_one_students_wrong_file_leaves_their_earlier_work_in_force(course):
    path = download(course, v4.new_notebook())
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("b/mine.ipynb", "\ufeff" + v4.writes(answered(course, ks_distance=KS)))
    assert "the earlier work still counts" in grade(course, "--from", path)
    assert standing(course) == (5, "graded") and grades(course)[1]["score"] == "2.0"


@pytest.mark.parametrize(
    "file", [pytest.param("a.json", marks=forked), f"{TINY}.ipynb", f"{TINY}.html", "grades.csv"]
)
def test_a_full_disk_changes_nothing(course, monkeypatch, file):
    def full(path, *args, **kwargs):
        if path.name == f".{file}.partial":
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, *args, **kwargs)

    real, path = Path.open, submit(course, "a", answered(course, why="Hubs."))
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", full)
        outcome = netcourse(course, "grade", TINY)
    assert outcome.exit_code == 1 and "No space left" in outcome.output
    score, status = standing(course)
    assert score == 5 and status.startswith("changed since it was graded")
    assert not list(course.root.rglob("*.partial")) and path.exists()


@forked
def test_a_crash_in_a_regrade_leaves_the_score_final(course, monkeypatch):
    monkeypatch.setattr(
        "netcourse.grading.verdicts.score", lambda *_, **__: __import__("os")._exit(1)
    )
    outcome = netcourse(course, "grade", TINY, "--again")
    assert outcome.exit_code == 1 and "its process crashed" in outcome.output
    assert standing(course) == (5, "graded")


def test_a_second_run_is_refused_and_an_odd_temporary_folder_is_not(course, tmp_path, monkeypatch):
    (odd := tmp_path.parent / "a+(b").mkdir(exist_ok=True)
    monkeypatch.setenv("TMPDIR", str(odd))
    command = [sys.executable, "-m", "netcourse", "grade", TINY, "--again"]
    with Records(course).locked():
        refused = subprocess.run(command, cwd=course.root, capture_output=True, text=True)
    assert refused.returncode == 1 and "Another command is working" in refused.stderr
    subprocess.run(command, cwd=course.root, check=True)
    assert standing(course) == (5, "graded")


def test_formgraders_button_grades_a_renamed_file_and_knows_the_name(course):
    path = submit(
        course, "a", answered(course, ks_distance=KS, complementary_cdf=CCDF, why="Hubs.")
    )
    path.rename(path.with_stem("mine"))
    nbgrader(course, "autograde", TINY, "--force", "--student=a")
    assert standing(course) == (6, "graded (from mine.ipynb)") and "Hubs." in markers_view(course)
    with Records(course).gradebook() as book:
        assert (book.find_student("a").first_name, book.find_student("a").last_name) == ("", "a")
