import pytest
from nbformat import v4

from tests.courses import TINY, cell_of, load, make_course, netcourse, save, tiny_lesson


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path)


def test_a_build_removes_solutions_and_is_byte_stable(course):
    released = course.notebooks.notebook(TINY)
    first = released.read_bytes()
    assert b"NotImplementedError" in first
    assert not any(secret in first for secret in (b"union1d", b"SOLUTION", b"Rubric"))
    released.unlink()
    assert netcourse(course, "build").exit_code == 0
    assert released.read_bytes() == first
    assert not (course.root / "gradebook.db").exists()


def test_check_reports_a_stale_class_and_writes_nothing(course):
    assert netcourse(course, "build", "--check").exit_code == 0
    course.notebooks.notebook(TINY).write_text("old")
    outcome = netcourse(course, "build", "--check")
    assert (outcome.exit_code, course.notebooks.notebook(TINY).read_text()) == (1, "old")
    assert f"{TINY}: stale" in outcome.output


def test_building_one_class_leaves_the_others_alone(course):
    save(v4.new_notebook(), course.solutions.notebook("43_unfinished"))
    course.notebooks.notebook(TINY).unlink()
    assert netcourse(course, "build").exit_code == 1
    assert not course.notebooks.notebook(TINY).exists()
    assert netcourse(course, "build", "42").exit_code == 0
    assert course.notebooks.classes() == [TINY]


def test_a_file_from_no_solution_is_reported_and_kept(course):
    path = save(tiny_lesson(), course.notebooks.notebook("41_renamed"))
    outcome = netcourse(course, "build")
    assert outcome.exit_code == 1 and "41_renamed" in outcome.output and path.exists()


def test_a_file_beside_the_source_is_refused(course):
    course.solutions.notebook(TINY).with_suffix(".py").write_text("# the solutions, as text")
    outcome = netcourse(course, "build")
    assert outcome.exit_code == 1 and f"would hand {TINY}.py" in outcome.output


@pytest.mark.parametrize(
    ("cell_id", "change", "message"),
    [
        ("demonstration", {"outputs": [v4.new_output("stream", text="1")]}, "has outputs"),
        ("demonstration", {"id": "setup"}, "an id of its own"),
        ("demonstration", {"source": "### BEGIN SOLUTION\n### END SOLUTION"}, "non-solution cell"),
        ("ks_distance", {"source": "def ks_distance(a, b): ..."}, "has no ### BEGIN"),
        ("ks_distance", {"source": "### BEGIN SOLUTION"}, "no end solution"),
        ("check_ks_distance", {"source": 'check("ks_distance", max)'}, "must hold only"),
        ("check_ks_distance", {"points": 5}, "gives 5 points, but the exercise gives 2"),
        ("check_ks_distance", {"grade_id": "check_ks"}, "no exercise called 'ks'"),
        ("ks_distance", {"grade_id": "other"}, "has no answer cell"),
        ("setup", {"grade_id": "imports"}, "`setup`"),
    ],
)
def test_a_faulty_source_is_refused_and_nothing_is_lost(course, cell_id, change, message):
    before = course.notebooks.notebook(TINY).read_bytes()
    lesson = load(course.solutions, TINY)
    cell = cell_of(lesson, cell_id)
    (cell if change.keys() <= cell.keys() else cell.metadata.nbgrader).update(change)
    save(lesson, course.solutions.notebook(TINY))
    outcome = netcourse(course, "build")
    assert outcome.exit_code == 1 and message in outcome.output
    assert course.notebooks.notebook(TINY).read_bytes() == before
