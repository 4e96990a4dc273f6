"""A function that passed on the student's screen passes in grading."""

import pytest

from netcourse.grading.rebuilding import rebuild
from netcourse.sandbox.session import Limits
from netcourse.versions import Lesson, Version
from tests.courses import CCDF, KS, WRONG_KS, answered, cell_of, code, netcourse, save
from tests.marking import FAILING_LINES, marked, points, scored

SCALED_KS = KS.replace("abs(", "SCALE * abs(")


def test_no_failing_line_costs_the_function_below_it(course):
    lines = "\n".join(FAILING_LINES)
    scores = marked(
        course,
        complementary_cdf=f"%%time\n{FAILING_LINES[0]}\n{CCDF}",
        ks_distance=f"{lines}\n{KS}",
    )
    assert points(scores) == [1, 2]
    assert "line 1: from google.colab import drive" in scores.errors["ks_distance"]


@pytest.mark.parametrize(
    "above",
    [
        "import numba\n@numba.njit(cache=True)\ndef one():\n    return 1\nSCALE = one()",
        "import asyncio\nSCALE = await asyncio.sleep(0, 1)",
        "import no_such_module, math\nSCALE = math.cos(0)",
        "if True:\n    input()\n    SCALE = 1",
        "SCALE = %time 1",
        "This is not Python (\nSCALE = 1\nreturn 3",
        "while True: pass\nSCALE = 1",
        "SCALE = 1\nSCALE = int(input())",
        "from __future__ import annotations\nSCALE: missing = 1",
    ],
)
def test_what_a_function_needs_is_there_if_it_can_be(course, above):
    limits = Limits(cell=1 if "while" in above else 30)
    assert points(marked(course, [above], limits=limits, ks_distance=SCALED_KS)) == [1, 2]


def test_a_mount_in_the_set_up_cell_loses_no_import_and_a_written_module_is_found(course):
    setup = f"{FAILING_LINES[0]}\n{cell_of(answered(course), 'setup').source}\nimport random"
    above = ["%%writefile mine.py\nONE = 1", "import mine\nSCALE = random.choice([mine.ONE])"]
    assert points(marked(course, above, setup=setup, ks_distance=SCALED_KS)) == [1, 2]


@pytest.mark.parametrize(
    ("above", "cause", "advice"),
    [
        ("import absent\nraw = absent.one\nSCALE = raw", "line 1: import absent", "packages"),
        ("from absent import *", "line 1: from absent import *", "packages"),
        (
            "SCALE = 0\nwith open('s.txt') as f:\n    SCALE = int(f.read())",
            "s.txt",
            "no other file",
        ),
        ("found = []\nfound.append(input())\nSCALE = len(found)", "line 2: found.app", "prompt"),
    ],
)
def test_the_hint_names_the_first_cause(course, above, cause, advice):
    scores = marked(course, ["import irrelevant", above], ks_distance=SCALED_KS)
    first, _, line, *_ = (hint := scores.results["ks_distance"].hint).splitlines()
    assert points(scores) == [1, 0] and first == "Your function needs a line that failed."
    assert cause in line and advice in hint and "irrelevant" not in hint


def test_a_wrong_answer_is_not_blamed_on_a_line_that_it_does_not_need(course):
    wrong = "def ks_distance(a, b):\n    return np.mean(a)"
    scores = marked(course, ["a = np.load('a.npy')\nnp.load('b.npy')"], ks_distance=wrong)
    assert scores.results["ks_distance"].hint.startswith("The distance should be")


@pytest.mark.parametrize(
    "rebinding",
    ["ks_distance = ks_distance(np.ones(1), np.ones(2))", "del ks_distance", "max = np = 3"],
)
def test_a_rebinding_undoes_no_pass(course, rebinding):
    assert points(marked(course, below=[rebinding, WRONG_KS])) == [1, 2]
    assert points(marked(course, ks_distance=f"{KS}\n{rebinding}")) == [1, 2]


def test_a_name_may_come_from_a_cell_that_was_moved_down_or_has_left_the_lesson(course):
    moved = marked(course, ["SCALE = math.cos(0)"], ["import math"], ks_distance=SCALED_KS)
    assert points(moved) == [1, 2]
    old = answered(course, setup="import numpy as np\nSCALE = 1")
    lesson = Lesson(answered(course), [Version.of(old)])
    cell_of(old, "ks_distance").source = SCALED_KS
    assert points(scored(rebuild(lesson, old))) == [0, 2]


def test_the_words_of_an_error_decide_nothing(course):
    """Running the demonstrations again would repair this answer."""
    wrong = KS.replace("    return", "    assert 'ONE' in globals(), 'NameError'\n    return")
    assert points(marked(course, ks_distance=wrong)) == [1, 0]


@pytest.mark.parametrize("contained", [True, False])
def test_check_does_without_what_only_the_student_has(course, tmp_path, monkeypatch, contained):
    if not contained:
        monkeypatch.setattr("netcourse.sandbox.containment.why_unavailable", lambda: "it is a Mac")
    (tmp_path / "one.txt").write_text("1")
    notebook = answered(
        course, complementary_cdf=CCDF.replace("k = ", "k = UNIT * "), ks_distance=SCALED_KS
    )
    # Hypothesis is installed here, but the course does not bring it.
    needs = ["import sklearn, hypothesis", "UNIT = bool(sklearn and hypothesis)"]
    notebook.cells[2:2] = map(
        code, [*needs, f"SCALE = int(open({str(tmp_path / 'one.txt')!r}).read())"]
    )
    said = netcourse(course, "check", save(notebook, course.root / "mine.ipynb")).output
    assert "Total: 0 of 3" in said and "No module named 'hypothesis'" in said and "one.txt" in said
