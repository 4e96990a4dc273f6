"""All that an nbgrader author expects, in an assignment with none of our own checks."""

import pytest
from nbformat import v4

from netcourse import cells
from netcourse.authoring.build import build
from netcourse.course import Shelf
from netcourse.grading.records import Records
from tests.courses import (
    answered,
    cell_of,
    code,
    grades,
    load,
    make_course,
    marked_cell,
    netcourse,
    save,
    submit,
)

NAME, HIDDEN = "50_ordinary", "31337"
SOLVED = {
    "q1": "def double(x):\n    return 2 * x",
    "q2": "size = len(open('input/names.txt').read().split())",
    "q3": "import matplotlib.pyplot as plt\nplt.plot([1, SCALE])\nprint('<drawn>')",
}
SPY = """import linecache, sys
seen = []
def double(x):
    seen.append(linecache.getlines(sys._getframe(1).f_code.co_filename))
    print(seen)
    assert x < 5, seen
    return 2 * x"""


def assignment():
    def test(name, points, source):
        return marked_cell(code(source), name, grade=True, locked=True, points=points)

    hidden = (
        f"### BEGIN HIDDEN TESTS\nassert double({HIDDEN}) == 2 * {HIDDEN}\n### END HIDDEN TESTS"
    )
    task = "Discuss it.\n=== BEGIN MARK SCHEME ===\nSecret scheme.\n=== END MARK SCHEME ==="
    notebook = v4.new_notebook(
        metadata={"kernelspec": {"name": "python3", "display_name": "P", "language": "python"}}
    )
    notebook.cells = [
        code("SCALE = 3", "given"),
        marked_cell(code(SOLVED["q1"]), "q1", solution=True),
        test("t1", 2, f"assert double(1) == 2\n{hidden}"),
        test("partly", 4, "2 * sum([double(0) == 0, double(-1) == -2])"),
        marked_cell(code(SOLVED["q2"]), "q2", solution=True),
        test("t2", 1, "assert size == SCALE, 'Count again.'"),
        marked_cell(code(SOLVED["q3"]), "q3", solution=True, grade=True, points=3),
        marked_cell(v4.new_markdown_cell(task), "q4", task=True, locked=True, points=5),
    ]
    return notebook


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = make_course(tmp_path_factory.mktemp("course"))
    folder = save(assignment(), course.solutions.notebook(NAME)).parent
    (folder / "input").mkdir()
    (folder / "input/names.txt").write_text("a b c")
    (folder / "files.txt").write_text("\ufeff\r\ninput\\names.txt\r\n", "utf-8")
    build(course, [NAME])
    work = {
        "right": SOLVED,
        "untouched": {},
        "partly": {"q1": "def double(x):\n    return 2 * abs(x)", "q2": "size = 4"},
        "spy": {"q1": SPY, "q3": "print(seen)"},
        "crash": SOLVED | {"q1": "import os\ndef double(x):\n    os._exit(0)"},
    }
    for student, sources in work.items():
        notebook = answered(course, NAME, **sources)
        cell_of(notebook, "t2").source = "pass"
        submit(course, student, notebook, NAME)
    outcome = netcourse(course, "grade", NAME)
    assert outcome.exit_code == 0, outcome.output
    return course


def page(course, student):
    return Records(course).feedback(student, NAME).read_text("utf-8")


def test_asserts_values_hidden_tests_and_partial_credit(course):
    scores = {row["student_id"]: float(row["score"]) for row in grades(course)}
    assert scores == {"right": 7, "untouched": 0, "partly": 4, "spy": 4, "crash": 1}
    assert {row["max_score"] for row in grades(course)} == {"15.0"}
    assert "Count again." in page(course, "partly")
    assert netcourse(course, "run", NAME).exit_code == 0
    assert netcourse(course, "run", NAME, "--student").exit_code == 0


def test_a_task_and_a_figure_wait_for_the_marker_who_sees_the_figure(course):
    figure = cell_of(cells.read_notebook(Records(course).autograded("right", NAME)), "q3")
    assert figure.outputs[0].text == "<drawn>\n" and "image/png" in figure.outputs[1].data
    assert "&lt;drawn&gt;" in page(course, "right") and "data:image/png" in page(course, "right")
    with Records(course).gradebook() as book:
        for name, mark in (("q3", 3), ("q4", 4)):
            assert (grade := book.find_grade(name, NAME, NAME, "right")).needs_manual_grade
            grade.manual_score = mark
        book.find_comment("q1", NAME, NAME, "right").manual_comment = "Neat."
        book.db.commit()
    netcourse(course, "export", NAME, "--to", "canvas")
    assert "14 of 15 points" in page(course, "right") and "Neat." in page(course, "right")
    with Records(course).gradebook() as book:
        for name in ("q3", "q4"):
            book.find_grade(name, NAME, NAME, "right").manual_score = None
        book.db.commit()
    netcourse(course, "export", NAME, "--to", "canvas")


def test_hidden_tests_reach_the_marker_and_by_default_nobody_else(course):
    for text in (course.released(NAME).read_text(), page(course, "spy")):
        assert HIDDEN not in text and "Secret scheme" not in text
    assert "not all that grading tries" in page(course, "spy")
    assert HIDDEN in Records(course).autograded("spy", NAME).read_text()
    settings = course.config_file.read_text()
    for setting, is_shown in (("c.Feedback.show_hidden = True", True), ("", False)):
        course.config_file.write_text(f"{settings}\n{setting}\n")
        netcourse(course, "export", NAME, "--to", "canvas")
        assert (HIDDEN in page(course, "spy")) == is_shown


def test_data_files_reach_the_student_and_their_corrections_do_too(course, tmp_path):
    assert netcourse(course, "build", NAME, "--to", tmp_path / "out").exit_code == 0
    assert (tmp_path / f"out/notebooks/{NAME}/input/names.txt").read_text() == "a b c"
    (work := tmp_path / "work").mkdir()
    netcourse(course, "update", work, NAME)
    mine = save(answered(course, NAME, **SOLVED), Shelf(work).notebook(NAME))
    assert "Total: 7 of 7" in netcourse(course, "check", mine).output
    (work / NAME / "input/names.txt").write_text("spoilt")
    assert "names.1.txt" in netcourse(course, "update", work, NAME).output
    assert (work / NAME / "input/names.txt").read_text() == "a b c"


@pytest.mark.parametrize(
    ("listing", "message"),
    [
        ("", "would hand key.txt"),
        ("key.txt\ngone.txt", "not a file"),
        ("key.txt\n../../nbgrader_config.py", "not a file in the class's folder"),
        (f"key.txt\n{NAME}.ipynb", "may hold solutions"),
    ],
)
def test_only_files_that_are_named_and_harmless_go_out(tmp_path, listing, message):
    course = make_course(tmp_path)
    folder = save(assignment(), course.solutions.notebook(NAME)).parent
    (folder / "key.txt").touch()
    (folder / "files.txt").write_text(listing)
    assert message in netcourse(course, "build", NAME).output
    assert not course.released(NAME).parent.exists()


def test_another_assignment_with_the_same_ids_is_not_taken_for_this_one(course):
    other = load(course.notebooks, NAME)
    other.metadata.netcourse_class = "51_other"
    folder = save(other, course.root / "elsewhere/work.ipynb").parent
    assert "none of this class's" in Records(course).objection(folder, NAME)
