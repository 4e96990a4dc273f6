import os
import shutil
import subprocess
import sys

import pytest

from netcourse.course import Course
from tests.courses import REAL, SAMPLING, TINY, make_course, netcourse, save, tiny_lesson

PROJECT = "project/your_network.ipynb"
SECRET = "not for " + "students"
PRIVATE = """
    .grading-seed .git/config .verdicts/ada.json gradebook.db grades.csv reports/42.html
    submitted/ada/a.ipynb tests/answers/c42_tiny.py tests/claims/c42_tiny.py work/mine.ipynb
    helpers/.ipynb_checkpoints/draft.py netcourse/exercises/c43_exam.py data/marks.csv
""".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """A whole checkout in mid-term, with a second class that is not released yet."""
    course = make_course(tmp_path_factory.mktemp("course"))
    assert netcourse(course, "build", "--to", course.root / "plain").exit_code == 0
    for path in (course.root / "plain").iterdir():
        if not (course.root / path.name).exists():
            shutil.move(path, course.root)
    for name in PRIVATE:
        (course.root / name).parent.mkdir(parents=True, exist_ok=True)
        (course.root / name).write_text(SECRET)
    with course.config_file.open("a") as config:
        config.write(f"# {SECRET}\n")
    save(tiny_lesson(), course.solutions.notebook("43_exam"))
    return course


def test_the_copy_holds_the_chosen_classes_and_nothing_private(course, tmp_path):
    assert netcourse(course, "build", "42", "--to", tmp_path).exit_code == 0
    copy = Course(tmp_path)
    assert copy.exists() and copy.notebooks.classes() == [TINY]
    assert {p.name for p in tmp_path.iterdir() if p.is_dir()} == {
        ".devcontainer",
        "data",
        "docs",
        "helpers",
        "netcourse",
        "notebooks",
        "project",
    }
    assert [p.name for p in tmp_path.glob("docs/*")] == ["your-network.md"]
    assert (tmp_path / PROJECT).read_bytes() == (REAL.root / PROJECT).read_bytes()
    assert not [p for p in tmp_path.rglob("*") if p.is_file() and SECRET.encode() in p.read_bytes()]
    lesson = copy.notebooks.notebook(TINY).read_bytes()
    assert lesson == course.notebooks.notebook(TINY).read_bytes()
    assert not any(secret in lesson for secret in (b"union1d", b"Rubric"))
    assert [p.stem for p in tmp_path.glob("netcourse/exercises/c*")] == [f"c{SAMPLING}"]
    readme = (tmp_path / "README.md").read_text()
    assert TINY in readme and "43_exam" not in readme


def test_nothing_is_overwritten(course, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    for target in (tmp_path, tmp_path / "README.md"):
        outcome = netcourse(course, "build", "42", "--to", target)
        assert outcome.exit_code == 1 and "in use" in outcome.output
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("words", "target", "message"),
    [
        (["43"], "out", "stale"),
        (["44"], "out", "no class '44'"),
        (["42", "--check"], "out", "cannot go with --to"),
        (["42"], "notebooks/out", "belongs to the course"),
    ],
)
def test_a_refusal_writes_nothing(course, words, target, message):
    outcome = netcourse(course, "build", *words, "--to", course.root / target)
    assert outcome.exit_code and message in outcome.output
    assert not (course.root / target).exists()


@pytest.mark.full
def test_a_real_class_runs_and_is_checked_by_the_copys_own_code(tmp_path):
    assert netcourse(REAL, "build", "5", "--to", tmp_path).exit_code == 0

    def python(*words):
        env = os.environ | {"PYTHONPATH": str(tmp_path)}
        command = [sys.executable, *map(str, words)]
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    assert str(tmp_path) in python("-c", "import helpers; print(helpers.__file__)").stdout
    for words in (["run", "--student"], ["check", REAL.solutions.notebook(SAMPLING)]):
        done = python("-m", "netcourse", *words)
        assert done.returncode == 0, done.stdout + done.stderr
