"""Killed runs, corrected lessons, and folders as students really send them."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest

from netcourse import cells
from netcourse.authoring.build import build
from netcourse.grading.records import Records
from netcourse.grading.submissions import find_submission
from netcourse.versions import Lesson
from tests.courses import (
    CCDF,
    KS,
    TINY,
    WRONG_KS,
    answered,
    cell_of,
    grades,
    netcourse,
    save,
    submit,
    tiny_lesson,
)


def release(course, lesson):
    save(lesson, course.solutions.notebook(TINY))
    build(course, [TINY])


def without(lesson, *ids):
    lesson.cells = [cell for cell in lesson.cells if cell.id not in ids]
    return lesson


def test_a_killed_run_resumes_without_judging_anyone_twice(course):
    for i in range(8):
        submit(
            course, f"s{i}", answered(course, ks_distance=f"{KS}\n__import__('time').sleep(0.3)")
        )
    command = [sys.executable, "-m", "netcourse", "grade", TINY]
    with subprocess.Popen(command, cwd=course.root, stdout=subprocess.PIPE) as run:
        assert run.stdout.readline().startswith(b"[1/8]")
        run.kill()
    done = {path: path.stat().st_mtime_ns for path in course.root.glob(".verdicts/*/s*.json")}
    assert 0 < len(done) < 8

    assert netcourse(course, "grade", TINY).exit_code == 0
    assert [row["score"] for row in grades(course)] == ["2.0"] * 8
    assert done == {path: path.stat().st_mtime_ns for path in done}
    netcourse(course, "grade", TINY, "--again")
    assert all(path.stat().st_mtime_ns > earlier for path, earlier in done.items())


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux ends a child with its parent.")
@pytest.mark.parametrize("stop", ["Ctrl+C", pytest.param("kill", marks=pytest.mark.full)])
def test_a_stopped_run_leaves_no_process_and_no_folder(course, stop):
    busy = "open('busy', 'w').close()\nimport time; time.sleep(600)"
    for student in "abc":
        submit(course, student, answered(course, ks_distance=busy))
    command = [sys.executable, "-m", "netcourse", "grade", TINY]
    with (
        tempfile.TemporaryDirectory() as scratch,
        subprocess.Popen(
            command,
            cwd=course.root,
            env=os.environ | {"TMPDIR": scratch},
            stderr=subprocess.PIPE,
            start_new_session=True,
            # A test run in the background would pass on its deafness to Ctrl+C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as run,
    ):
        wait_until(lambda: any("busy" in files for _, _, files in os.walk(scratch)))
        started = psutil.Process(run.pid).children(recursive=True)
        assert len(started) >= 3  # a job, the fork_server and a worker
        os.killpg(run.pid, signal.SIGINT) if stop == "Ctrl+C" else run.kill()
        assert b"Traceback" not in run.communicate(timeout=20)[1]
        wait_until(lambda: not any(map(is_alive, started)))
        assert not list(Path(scratch).iterdir())
    assert not list(course.root.glob(".verdicts/*/*.json"))


def test_a_correction_may_add_and_remove_exercises_and_keeps_marks_made_by_hand(course):
    release(course, without(tiny_lesson(), "ks_distance", "check_ks_distance"))
    submit(course, "a", answered(course, complementary_cdf=f"{CCDF}\n{KS}", why="Hubs."))
    netcourse(course, "grade", TINY)
    with Records(course).gradebook() as book:
        book.find_grade("why", TINY, TINY, "a").manual_score = 2.5
        book.find_comment("why", TINY, TINY, "a").manual_comment = "Say why."
        book.db.commit()

    release(course, without(tiny_lesson(), "complementary_cdf", "check_complementary_cdf"))
    assert netcourse(course, "grade", TINY).exit_code == 0
    assert [(row["score"], row["max_score"]) for row in grades(course)] == [("4.5", "5.0")]
    assert "Say why." in (course.root / f"feedback/a/{TINY}/{TINY}.html").read_text("utf-8")

    release(course, without(tiny_lesson(), "why"))
    refused = netcourse(course, "grade", TINY)
    assert refused.exit_code == 1 and "made by hand" in refused.output
    with Records(course).gradebook() as book:
        assert book.find_grade("why", TINY, TINY, "a").manual_score == 2.5


def test_a_solution_that_fails_stops_the_run_and_gives_no_zeros(course):
    lesson = tiny_lesson()
    cell_of(lesson, "ks_distance").source = KS.replace("abs(", "np.missing(")
    release(course, lesson)
    submit(course, "a", answered(course, ks_distance=KS))
    outcome = netcourse(course, "grade", TINY)
    assert outcome.exit_code == 1 and "own solution fails" in outcome.output
    assert not (course.root / "grades.csv").exists()


def test_the_notebook_with_the_answers_is_found_and_a_real_choice_is_not_guessed(course):
    released, folder = answered(course), submit(course, "a", answered(course)).parent
    save(
        answered(course, ks_distance=KS, complementary_cdf=CCDF),
        folder / ".ipynb_checkpoints/x.ipynb",
    )
    (folder / "link.ipynb").symlink_to(course.solutions.notebook(TINY))
    assert find_submission(folder, Lesson(released), TINY).path.stem == TINY

    copy = save(answered(course, ks_distance=KS), folder / "week 5" / "Copy1.IPYNB")
    assert find_submission(folder, Lesson(released), TINY).path == copy
    save(answered(course, ks_distance=WRONG_KS), folder / "final.ipynb")
    with pytest.raises(cells.Unreadable, match="differ; rename"):
        find_submission(folder, Lesson(released), TINY)
