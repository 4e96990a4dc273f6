import pytest

from netcourse.course import Shelf
from netcourse.workspace.lab import copy_classes
from tests.courses import REAL, TINY, make_course, netcourse

PROJECT = "project/your_network.ipynb"


def test_classes_are_copied_once_and_never_overwritten(tmp_path):
    course, work = make_course(tmp_path), Shelf(tmp_path / "my work")
    assert copy_classes(course, work.path) == [TINY]
    assert work.notebook(TINY).read_bytes() == course.notebooks.notebook(TINY).read_bytes()
    work.notebook(TINY).write_text("mine")
    assert copy_classes(course, work.path) == []
    assert work.notebook(TINY).read_text() == "mine"


def test_the_project_is_copied_once_and_never_overwritten(tmp_path):
    copy_classes(REAL, tmp_path)
    assert (tmp_path / PROJECT).read_bytes() == (REAL.root / PROJECT).read_bytes()
    (tmp_path / PROJECT).write_text("mine")
    copy_classes(REAL, tmp_path)
    assert (tmp_path / PROJECT).read_text() == "mine"


@pytest.mark.parametrize("folder", ["notebooks", "solutions", "project", "work/../notebooks/inner"])
def test_the_courses_own_folders_are_refused(tmp_path, folder):
    outcome = netcourse(make_course(tmp_path), "lab", tmp_path / folder)
    assert outcome.exit_code == 1
    assert "belongs to the course" in outcome.output


@pytest.mark.parametrize(("words", "folder"), [([], "work"), (["mine"], "mine")])
def test_options_go_to_jupyterlab(tmp_path, monkeypatch, words, folder):
    opened = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("netcourse.workspace.lab.open_lab", lambda *call: opened.append(call))
    netcourse(make_course(tmp_path), "lab", *words, "--no-browser", "--port", "8890")
    assert [(path.name, options) for _, path, options in opened] == [
        (folder, ("--no-browser", "--port", "8890"))
    ]
    assert Shelf(tmp_path / folder).classes() == [TINY]
