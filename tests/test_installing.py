"""The pins, the first install, and a later hand-out."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from netcourse.course import Course, CourseError
from netcourse.workspace.later_handout import take_in
from tests.courses import REAL, netcourse

PLATFORMS = ["x86_64-pc-windows-msvc", "x86_64-manylinux_2_28", "aarch64-manylinux_2_28"]
PLATFORMS += ["x86_64-apple-darwin", "aarch64-apple-darwin"]


@pytest.mark.full
@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_pin_has_a_wheel(platform, python, tmp_path):
    """python-louvain publishes none, but is plain Python and so needs no compiler."""
    if (platform, python) == ("x86_64-apple-darwin", "3.14"):
        pytest.skip("numba has none, and course.py says so.")
    command = [sys.executable, "-m", "uv", "pip", "install", "--dry-run", "--target", tmp_path]
    command += ["--python-platform", platform, "--python-version", python]
    command += ["--only-binary", ":all:", "--no-binary", "python-louvain"]
    command += [word for path in REAL.root.glob("requirements*.txt") for word in ("-r", path)]
    done = subprocess.run(command, cwd=REAL.root, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_students_get_none_of_the_developers_tools():
    pins = {
        line.partition("==")[0]
        for line in (REAL.root / "requirements.txt").read_text().splitlines()
    }
    assert "jupyterlab" in pins and pins.isdisjoint(["mypy", "playwright", "pytest", "sphinx"])


@pytest.fixture
def weeks(tmp_path):
    """Week 1, unpacked and worked in, and the zip of week 2."""
    folder = tmp_path / "Álvaro Ruiz"
    for target, number in ((folder / "week-1", 1), (folder / "week-2.zip", 2)):
        assert netcourse(REAL, "build", number, "--to", target).exit_code == 0
    (folder / "week-1/work").mkdir()
    (folder / "week-1/work/mine.txt").write_text("mine")
    return Course(folder / "week-1"), folder / "week-2.zip"


def files(course):
    return {
        p: (p.read_bytes(), p.stat().st_mtime_ns) for p in course.root.rglob("*") if p.is_file()
    }


@pytest.mark.parametrize("unpacked", [False, True])
def test_a_later_hand_out_adds_its_class_and_touches_nothing_that_is_the_same(weeks, unpacked):
    course, later = weeks
    stamp = json.loads((course.root / "handout.json").read_bytes())
    stamp["files"].append("helpers/retired.py")
    (course.root / "handout.json").write_text(json.dumps(stamp))
    (course.root / "helpers/retired.py").touch()
    if unpacked:
        with zipfile.ZipFile(later) as archive:
            archive.extractall(later.parent)
    before = files(course)
    take_in(course, later.with_suffix("") if unpacked else later)
    changed = {path.name for path, _ in before.items() - files(course).items()}
    assert changed == {"README.md", "handout.json", "retired.py"}
    assert [name[:2] for name in course.notebooks.classes()] == ["01", "02"]
    assert len(list(course.root.glob("netcourse/exercises/c*.py"))) == 2


@pytest.mark.parametrize(
    ("stamp", "cause"),
    [
        ({"made": "2001", "files": []}, "older than yours"),
        ({"made": "9", "files": ["a", "Work/mine.txt"]}, "would write to"),
        ({"made": "9", "files": ["../a"]}, "would write to"),
        ({}, "not a hand-out"),
    ],
)
def test_a_wrong_hand_out_changes_nothing(weeks, stamp, cause):
    course, later = weeks
    with zipfile.ZipFile(later, "w") as archive:
        archive.writestr("handout.json", json.dumps(stamp))
        archive.writestr("a", "")
    before = files(course)
    with pytest.raises(CourseError, match=cause):
        take_in(course, later)
    assert files(course) == before


@pytest.mark.full
def test_a_student_installs_once_and_needs_no_pth_file(weeks):
    course, later = weeks
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def update(*words):
        command = [sys.executable, "course.py", "update", *words]
        return subprocess.check_output(command, cwd=course.root, env=environment, text=True)

    assert "Installing" in update()
    said = update(later)
    assert "Installing" not in said and "02_random_graphs: copied" in said
    assert not list(course.root.glob(".venv/**/*netcourse*.pth"))
    (script,) = course.root.glob(".venv/*/netcourse*")
    subprocess.run([script, "--help"], cwd=later.parent, env=environment, check=True)
