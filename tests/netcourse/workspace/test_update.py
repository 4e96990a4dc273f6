import copy
import shutil

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat import v4

from netcourse import cells
from netcourse.course import PROJECT, Course, Shelf
from netcourse.workspace import update as updating
from netcourse.workspace.lab import copy_classes
from netcourse.workspace.merge import merge, same_cells
from tests.courses import KS, TINY, cell_of, code, load, make_course, netcourse, save

TYPED = "<b>Hubs</b> lose a<b \t\n![plot](attachment:a.png) javascript:é \n\n"
PICTURE = {"a.png": {"image/png": "aGk="}}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("course"))


@pytest.fixture
def course(built, tmp_path):
    return Course(shutil.copytree(built.root, tmp_path / "course"))


@pytest.fixture
def work(course):
    """A workspace with an answer, a written answer with a picture, and an added cell."""
    work = Shelf(course.root / "work")
    copy_classes(course, work.path)
    mine = load(work, TINY)
    cell_of(mine, "ks_distance").source = KS
    cell_of(mine, "why").update(source=TYPED, attachments=PICTURE)
    mine.cells.insert(4, code("HELPER = 2"))
    save(mine, work.notebook(TINY))
    return work


def change(shelf, without=(), **sources):
    notebook = load(shelf, TINY)
    notebook.cells = [cell for cell in notebook.cells if cell.id not in without]
    for cell_id, source in sources.items():
        cell_of(notebook, cell_id).source = source
    save(notebook, shelf.notebook(TINY))


def update(course, work):
    outcome = netcourse(course, "update", work.path)
    assert outcome.exit_code == 0, outcome.output
    return outcome.output


def texts(notebook):
    return [cell.source for cell in notebook.cells]


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_correction_arrives_and_the_work_stays_as_typed(course, work):
    before, expected = work.notebook(TINY).read_bytes(), texts(load(work, TINY))
    change(course.notebooks, demonstration="ONE = 1.0", complementary_cdf="# a better stub")
    assert "updated" in update(course, work)
    expected[1:3] = "ONE = 1.0", "# a better stub"
    merged = load(work, TINY)
    nbformat.validate(merged)
    assert texts(merged) == expected
    assert (cell_of(merged, "why").source, cell_of(merged, "why").attachments) == (TYPED, PICTURE)
    assert cells.is_answer(cell_of(merged, "ks_distance"))
    assert list(files(work.path / "before-update").values()) == [before]
    assert list(files(work.path / TINY)) == [work.notebook(TINY)]

    after = files(work.path)
    assert "up to date" in update(course, work)
    assert files(work.path) == after


def test_an_edit_is_told_from_a_correction_through_several_versions(course, work):
    change(work, demonstration="ONE = 'mine'")
    for version in ("import numpy  # 2", "import numpy  # 3"):
        change(course.notebooks, setup=version)
        update(course, work)
        assert texts(load(work, TINY))[:2] == [version, "ONE = 'mine'"]
    assert len(load(work, TINY).cells) == 8
    assert len(files(work.path / "before-update")) == 2


def test_where_both_changed_a_cell_both_texts_are_there(course, work):
    change(work, demonstration="ONE = 'mine'")
    change(course.notebooks, demonstration="ONE = 'new'", ks_distance="def ks_distance(a, b, c):")
    output, merged = update(course, work), load(work, TINY)
    assert "yours is second" in output and "new starting text" in output
    assert texts(merged)[1:4:2] == ["ONE = 'new'", "ONE = 'mine'"]
    assert cell_of(merged, "ks_distance").source == KS
    assert "ks_distance(a, b, c)" in texts(merged)[texts(merged).index(KS) - 1]


def test_the_answer_to_a_removed_exercise_stays_and_returns_with_it(course, work):
    whole = load(course.notebooks, TINY)
    change(course.notebooks, without=["ks_distance", "check_ks_distance", "why"])
    assert "ks_distance has left the lesson" in update(course, work)
    merged = load(work, TINY)
    assert texts(merged)[4:] == ["HELPER = 2", KS, TYPED]
    assert merged.cells[-1].attachments == PICTURE
    assert not any(map(cells.marks, merged.cells[4:]))

    save(whole, course.notebooks.notebook(TINY))
    update(course, work)
    assert cell_of(load(work, TINY), "ks_distance").source == KS


@pytest.mark.parametrize("writes", range(4))
def test_an_update_that_is_cut_short_can_be_run_again(course, work, monkeypatch, writes):
    before = work.notebook(TINY).read_bytes()
    change(course.notebooks, demonstration="ONE = 2")
    steps = ["pathlib.Path.write_text", "pathlib.Path.replace", "os.fsync"]

    def die(*_, **__):
        raise SystemExit(137)

    with monkeypatch.context() as patch:
        patch.setattr([*steps, "netcourse.workspace.update.replace_text"][writes], die)
        assert netcourse(course, "update", work.path).exit_code == 137
    assert work.notebook(TINY).read_bytes() == before
    change(course.notebooks, demonstration="ONE = 3")
    update(course, work)
    merged = texts(load(work, TINY))
    assert (merged[1], merged[5], len(merged)) == ("ONE = 3", KS, 8)


def test_an_old_tab_that_is_saved_over_the_update_is_updated_again(course, work):
    before = work.notebook(TINY).read_bytes()
    change(course.notebooks, demonstration="ONE = 2")
    update(course, work)
    work.notebook(TINY).write_bytes(before)
    update(course, work)
    assert texts(load(work, TINY))[1] == "ONE = 2"


def test_a_save_during_the_update_is_not_overwritten(course, work, monkeypatch):
    change(course.notebooks, demonstration="ONE = 2")
    monkeypatch.setattr(updating.os, "fsync", lambda _: change(work, why="just typed"))
    outcome = netcourse(course, "update", work.path)
    assert outcome.exit_code == 1 and "saved just now" in outcome.output
    assert texts(load(work, TINY))[-1] == "just typed"


def test_where_the_version_is_not_known_every_text_is_kept(course, work):
    shutil.rmtree(course.notebooks.path / ".versions")
    shutil.rmtree(work.path / ".originals")
    assert "up to date" in update(course, work)
    before = texts(load(work, TINY))
    change(course.notebooks, demonstration="ONE = 2")
    assert "all your cells were kept" in update(course, work)
    assert {*before, "ONE = 2"} < set(texts(load(work, TINY)))


def test_half_an_emoji_survives(course, work):
    path = work.notebook(TINY)
    path.write_bytes(path.read_bytes().replace(b"HELPER", rb"\ud83d"))
    change(course.notebooks, demonstration="ONE = 2")
    update(course, work)
    assert "\ud83d = 2" in texts(cells.read_notebook(path))


@pytest.mark.parametrize(
    ("content", "cause"), [("{", "damaged"), (v4.writes(v4.new_notebook()), "none of this class")]
)
def test_a_file_that_is_not_the_lesson_is_left_alone(course, work, content, cause):
    work.notebook(TINY).write_text(content)
    change(course.notebooks, demonstration="ONE = 2")
    outcome = netcourse(course, "update", work.path)
    assert outcome.exit_code == 1 and cause in outcome.output
    assert work.notebook(TINY).read_text() == content


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ([], 0, "up to date"),
        (["42"], 0, "up to date"),
        (["work", TINY], 0, "up to date"),
        (["7"], 1, "no class '7'"),
        (["wrok"], 1, "no folder wrok"),
        ([f"work/{TINY}"], 1, "is one class"),
        (["notebooks"], 1, "belongs to the course"),
    ],
)
def test_the_folder_and_the_classes_are_optional(course, work, monkeypatch, words, status, message):
    monkeypatch.chdir(course.root)
    outcome = netcourse(course, "update", *words)
    assert outcome.exit_code == status and message in outcome.output


def test_lab_says_when_there_is_a_newer_version(course, work, monkeypatch):
    monkeypatch.setattr("netcourse.workspace.lab.open_lab", lambda *_: None)
    assert netcourse(course, "lab", work.path).output == ""
    change(course.notebooks, demonstration="ONE = 2")
    before = files(work.path)
    assert f"newer version of {TINY}" in netcourse(course, "lab", work.path).output
    assert files(work.path) == before
    update(course, work)
    assert netcourse(course, "lab", work.path).output == ""


def edits(*kinds):
    return st.lists(st.tuples(st.sampled_from(kinds), st.integers(0, 99), st.integers(0, 99)))


def edited(notebook, steps, author):
    notebook = copy.deepcopy(notebook)
    for number, (kind, one, other) in enumerate(steps[:6]):
        cell, text = notebook.cells[one % len(notebook.cells)], f"{author} {number}"
        place = other % len(notebook.cells)
        if kind == "write":
            cell.source = text
        if kind == "strip":
            cell.metadata.clear()
        if kind in ("delete", "move"):
            notebook.cells.remove(cell)
        if kind in ("add", "move", "copy"):
            twin = nbformat.from_dict(cell | {"source": text, "id": f"{author}{number}"})
            notebook.cells.insert(place, {"add": code(text), "move": cell, "copy": twin}[kind])
    return notebook


@given(
    edits("write", "add", "delete", "move"),
    edits("write", "add", "delete", "move", "copy", "strip"),
)
def test_whatever_both_sides_did_no_work_and_no_correction_is_lost(built, corrections, work):
    old = load(built.notebooks, TINY)
    new, mine = edited(old, corrections, "lesson"), edited(old, work, "student")
    merged, _ = merge(old, new, mine)
    typed = [text for text in texts(mine) if text.startswith("student")]
    assert sorted(t for t in texts(merged) if t.startswith("student")) == sorted(typed)
    assert all(text in "".join(texts(merged)) for text in set(texts(new)) - set(texts(old)))
    ids = [cell.id for cell in merged.cells]
    assert len(set(ids)) == len(ids) and {cell.id for cell in new.cells} <= set(ids)
    assert same_cells(merge(old, new, old)[0], new)
    assert set(texts(mine)) <= set(texts(merge(None, new, mine)[0]))


def correct(course, **sources):
    change(course.solutions, **sources)
    assert netcourse(course, "build").exit_code == 0


@pytest.mark.parametrize("has_stamp", [True, False])
def test_an_old_lesson_is_known_in_a_new_workspace(course, work, has_stamp):
    old = load(work, TINY)
    old.metadata = old.metadata if has_stamp else {}
    correct(course, demonstration="ONE = 2")
    fresh = Shelf(course.root / "fresh")
    copy_classes(course, fresh.path)
    save(old, fresh.notebook(TINY))
    assert "updated" in update(course, fresh)
    assert texts(load(fresh, TINY)) == [texts(old)[0], "ONE = 2", *texts(old)[2:]]


def test_an_older_hand_out_undoes_nothing(course, work, built, monkeypatch):
    monkeypatch.setattr("netcourse.workspace.lab.open_lab", lambda *_: None)
    correct(course, demonstration="ONE = 2")
    update(course, work)
    shutil.rmtree(work.path / ".originals")
    before = files(work.path)
    assert "yours is version 2, and this course has version 1" in update(built, work)
    assert netcourse(built, "lab", work.path).output == "" and files(work.path) == before


def test_a_correction_that_is_taken_back_is_a_newer_version(course, work):
    for text in ("ONE = 2", "ONE = 1"):
        correct(course, demonstration=text)
        update(course, work)
        assert texts(load(work, TINY))[1] == text


def test_the_project_is_corrected_too(course, work):
    project = v4.new_notebook(cells=[code("PATH = None", "path"), code("mistake()", "study")])
    save(project, course.released(PROJECT))
    netcourse(course, "build")
    update(course, work)
    mine = load(work, PROJECT)
    mine.cells[0].source = "PATH = 'mine.csv'"
    save(mine, work.notebook(PROJECT))
    assert f"{PROJECT}: up to date" in update(course, work)
    project.cells[1].source = "study()"
    save(project, course.released(PROJECT))
    netcourse(course, "build")
    update(course, work)
    assert texts(load(work, PROJECT)) == ["PATH = 'mine.csv'", "study()"]


def test_a_note_shows_what_the_correction_changed(course, work):
    change(work, demonstration="ONE = 1\n# my note")
    correct(course, demonstration="ONE = 2")
    update(course, work)
    assert texts(load(work, TINY))[2].endswith("diff\n- ONE = 1\n+ ONE = 2\n````")


def test_the_list_of_versions_holds_none_of_their_text(course):
    correct(course, demonstration="THE_ANSWER = 42")
    assert b"ANSWER" not in b"".join(files(course.notebooks.path / ".versions").values())
