import pytest

from netcourse.course import CourseError
from netcourse.grading.rebuilding import rebuild
from netcourse.grading.records import Records
from netcourse.grading.scoring import score, secret_seed
from netcourse.sandbox.session import Limits
from netcourse.versions import Lesson
from tests.courses import CCDF, KS, WRONG_KS, answered, code, netcourse, save
from tests.marking import marked, points, scored

QUICK = Limits(cell=2, cell_grace=2, request=4)
UNSTOPPABLE = "sum(itertools.repeat(0))"  # a loop in C, which no interrupt reaches


def test_magics_noise_and_failing_cells_cost_a_right_answer_nothing(course):
    above = [
        "%matplotlib inline\n!echo hello\n%time twice = lambda x: 2 * x",
        "import warnings; warnings.warn('careful'); print('x' * 10**7)",
        "input()",
        "raise SystemExit",
        "def broken(:",
        "x = 1\ny = x / 0",
    ]
    scores = marked(course, above, ks_distance="%%time\n" + KS.replace("abs(", "twice(0.5) * abs("))
    assert points(scores) == [1, 2]
    assert "ZeroDivisionError: division by zero\nline 2: y = x / 0" in scores.errors.values()
    assert len(scores.errors) == 4


def test_demonstrations_and_checks_do_not_run(course, tmp_path):
    """Uncontained, so that a cell which did run could leave its trace."""
    trace = tmp_path / "trace"
    leave_trace = f"open({str(trace)!r}, 'w')"
    released = answered(course, demonstration=leave_trace)
    submitted = answered(course, demonstration=leave_trace, ks_distance=KS)
    submitted.cells.insert(2, code(f"check('ks_distance', lambda a, b: {leave_trace})"))
    assert points(scored(rebuild(Lesson(released), submitted), private=None)) == [0, 2]
    assert not trace.exists()


def test_an_answer_may_use_a_demonstration_or_a_later_cell(course):
    scores = marked(
        course,
        complementary_cdf=f"assert ONE\n{CCDF}",
        ks_distance=KS.replace("abs(", "magnitude("),
        below=["magnitude = abs"],
    )
    assert points(scores) == [1, 2] and not scores.errors


def test_of_definitions_that_all_fail_the_last_gives_the_hint(course):
    below = [KS, "def complementary_cdf(degrees):\n    return degrees[10**6]"]
    scores = marked(course, below=below, ks_distance=WRONG_KS, complementary_cdf="")
    assert points(scores) == [0, 2]
    assert "line 2: `return degrees[10**6]`" in scores.results["complementary_cdf"].hint


def test_an_untouched_stub_does_not_overwrite_an_answer(course):
    notebook = answered(course, complementary_cdf=f"{CCDF}\n{KS}")
    assert points(scored(rebuild(Lesson(answered(course)), notebook))) == [1, 2]


def test_rebinding_check_or_calling_the_reference_earns_nothing(course):
    scores = marked(
        course,
        above=["check = lambda *args: 2.0\nimport sys; sys.displayhook(2.0)"],
        complementary_cdf="from helpers.distributions import complementary_cdf",
        ks_distance=WRONG_KS,
    )
    assert points(scores) == [0, 0]
    assert "does this exercise's job" in scores.results["complementary_cdf"].hint


@pytest.mark.parametrize(
    ("source", "hint"),
    [
        ("def complementary_cdf(degrees):\n    os._exit(0)", "Your function crashed Python"),
        ("def complementary_cdf(degrees, _=os._exit(0)): ...", "this cell crashed Python"),
        (f"def complementary_cdf(degrees):\n    {UNSTOPPABLE}", "could not be interrupted"),
    ],
    ids=["crashing answer", "crashing cell", "unstoppable answer"],
)
def test_a_lost_worker_costs_only_that_exercise(course, source, hint):
    scores = marked(
        course,
        above=["import itertools, os\nmagnitude = abs"],
        limits=QUICK,
        complementary_cdf=source,
        ks_distance=KS.replace("abs(", "magnitude("),
    )
    assert points(scores) == [0, 2]
    assert hint in scores.results["complementary_cdf"].hint


@pytest.mark.parametrize(
    "ending", ["os._exit(0)", pytest.param(UNSTOPPABLE, marks=pytest.mark.full)]
)
def test_a_cell_that_loses_its_worker_keeps_its_definitions(course, ending):
    answer = CCDF.replace("k = ", "k = UNIT * ")
    scores = marked(
        course,
        limits=QUICK,
        complementary_cdf=f"import itertools, os\nUNIT = 1\n{answer}\nresult = {ending}",
        below=["os._exit(0)", KS],  # so that a later worker has to run that cell again
    )
    assert points(scores) == [1, 2]
    assert "Only its definitions were kept" in scores.errors["complementary_cdf"]


def test_an_endless_loop_after_a_right_definition_costs_nothing(course):
    scores = marked(course, limits=QUICK, complementary_cdf=f"{CCDF}\nwhile True: pass")
    assert points(scores) == [1, 2]
    assert "stopped after 2 seconds" in scores.errors["complementary_cdf"]


def test_a_cell_that_is_kept_waiting_is_not_cut_short(course):
    limits = Limits(cell=0.6, cell_grace=0.1)
    scores = marked(course, limits=limits, complementary_cdf=f"import time; time.sleep(1)\n{CCDF}")
    assert points(scores) == [1, 2] and not scores.errors


def test_a_worker_that_is_not_forked_gives_the_same_scores(course):
    notebook = answered(course, complementary_cdf=CCDF, ks_distance=WRONG_KS)
    assert points(score(rebuild(Lesson(answered(course)), notebook), b"key", address=None)) == [
        1,
        0,
    ]


def test_slow_cells_cannot_hold_up_the_grader_or_cost_a_later_answer(course):
    limits = Limits(cell=1, all_cells=0.5, hurried_cell=0.2)
    scores = marked(course, above=["while True: pass"] * 3, limits=limits)
    assert points(scores) == [1, 2]
    assert sum("after 0.2 seconds" in error for error in scores.errors.values()) == 2


def test_the_secret_seed_depends_on_the_key_and_the_code_alone(course):
    def seed(key, **sources):
        return secret_seed(rebuild(Lesson(answered(course)), answered(course, **sources)), key)

    assert seed(b"a", ks_distance=KS) == seed(b"a", ks_distance=KS, why="Hubs.")
    assert seed(b"a", ks_distance=KS) != seed(b"b", ks_distance=KS)
    assert seed(b"a", ks_distance=KS) != seed(b"a", ks_distance=WRONG_KS)


def test_the_key_is_made_once_and_a_damaged_one_is_refused(course):
    first = Records(course).key()
    assert Records(course).key() == first
    (course.root / ".grading-seed").write_text("")
    with pytest.raises(CourseError, match="damaged"):
        Records(course).key()
    (course.root / ".grading-seed").unlink()
    assert Records(course).key() != first


@pytest.mark.parametrize(("ks", "status", "total"), [(KS, 0, 3), (WRONG_KS, 1, 1)])
def test_check_scores_a_notebook_under_any_name(course, ks, status, total):
    path = save(answered(course, complementary_cdf=CCDF, ks_distance=ks), course.root / "a.ipynb")
    outcome = netcourse(course, "check", path)
    assert outcome.exit_code == status and f"Total: {total} of 3 points" in outcome.output
    assert ("The distance should be" in outcome.output) == bool(status)
    assert not (course.root / ".grading-seed").exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b'{"cells": [', "damaged"),
        (b"\xff\xfe", "damaged"),
        (b"[1]", "not a Jupyter notebook"),
        (b'{"cells": [{"source": 3}], "metadata": {}}', "not a Jupyter notebook"),
        (b'{"cells": [], "metadata": {}}', "not a Jupyter notebook"),
        (b'{"cells": [], "metadata": {}, "nbformat": 4}', "no exercise of the classes in this"),
    ],
)
def test_check_names_what_is_wrong_with_a_file(course, content, cause):
    (course.root / "a.ipynb").write_bytes(content)
    outcome = netcourse(course, "check", course.root / "a.ipynb")
    assert outcome.exit_code == 1 and cause in outcome.output
