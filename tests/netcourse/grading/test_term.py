"""Late work, excusals and the term's totals."""

import csv
import itertools
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from netcourse.grading.records import Records
from netcourse.grading.status import Row, State
from netcourse.grading.term import Group
from netcourse.grading.term_totals import _share
from tests.courses import CCDF, KS, TINY, answered, grades, make_course, netcourse, submit
from tests.markers import run

TERM = """\ufefftime_zone = "America/New_York"
late_penalty = 10
due.42 = 2020-02-01
groups.all = { weight = 2, classes = [42] }
"""
SENT = {"a": "2020-02-02 04:59:00", "b": "2020-02-02 05:01:00", "c": "2020-02-04 12:00:00"}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = make_course(tmp_path_factory.mktemp("term"))
    for student, time in SENT.items():
        path = submit(course, student, answered(course, complementary_cdf=CCDF, ks_distance=KS))
        path.with_name("timestamp.txt").write_text(f"{time} UTC")
    submit(course, "unmarked", answered(course, why="Hubs."))
    run(course, "grade", TINY)
    with Records(course).gradebook() as book:
        book.add_student("absent")
    return course


def under(course, settings):
    (course.root / "term.toml").write_text(settings, "utf-8")
    run(course, "export", "term", "--to", "canvas")
    with (course.root / "exports/Term_total-canvas.csv").open() as file:
        totals = {line[0]: line[-1] for line in list(csv.reader(file))[2:]}
    return {row["student_id"]: row for row in grades(course)}, totals


def test_each_day_begun_costs_its_share_and_nbgrader_agrees(course):
    rows, totals = under(course, TERM)
    assert [(rows[s]["score"], rows[s]["late"]) for s in "abc"] == [
        ("3.0", ""),
        ("2.7", "1 day late"),
        ("2.1", "3 days late"),
    ]
    assert totals == {"a": "50", "b": "45", "c": "35", "absent": "0"}
    with Records(course).gradebook() as book:
        assert book.find_assignment(TINY).duedate == datetime(2020, 2, 2, 4, 59, 59)
        assert book.find_submission(TINY, "c").late_submission_penalty == 0.9


def test_an_extension_and_an_excusal_come_and_go(course):
    more = 'extensions.42 = { c = 2 }\nexcused.42 = ["absent", "b"]'
    rows, totals = under(course, TERM + more)
    assert totals == {"a": "50", "b": "EX", "c": "45", "absent": "EX"}
    assert "You are excused" in Records(course).feedback("b", TINY).read_text("utf-8")
    assert rows["unmarked"]["status"] == State.UNMARKED.value
    assert under(course, TERM)[1] == {"a": "50", "b": "45", "c": "35", "absent": "0"}


def test_work_that_is_not_due_yet_is_not_a_zero(course):
    rows, totals = under(course, TERM.replace("2020", "2999"))
    assert rows["absent"]["status"] == "not due yet" and "absent" not in totals


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("late_penalti = 10", "no setting 'late_penalti'"),
        ('late_penalty = "10%"', "number from 0 to 100"),
        ("late_penalty = 0.1", "in per cent"),
        ("extensions.42 = { absnt = 1 }", "Is it 'absent'?"),
        ("due.42 = 2020-02-01", "need a time_zone"),
        ('due.42 = "Friday"', "A due date must be"),
        ("due.77 = 2020-02-01T00:00:00Z", "no class '77'"),
        ('excused.42 = "a"', 'like ["ID"]'),
        ("groups.g = { weight = 1, classes = [42, 42] }", "twice"),
        ("[due", "line 1|end of document"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(course, settings, cause):
    (course.root / "term.toml").write_text(settings)
    outcome = netcourse(course, "export", 42, "--to", "canvas")
    assert outcome.exit_code == 1 and any(part in outcome.output for part in cause.split("|"))


@given(st.lists(st.sampled_from([0, 1, 2.5, 4, State.MISSING, State.EXCUSED])), st.integers(0, 3))
def test_dropping_the_lowest_keeps_the_best_choice_of_classes(results, dropped):
    rows = {
        str(at): Row(
            "a", str(at), *((None, 4, r) if isinstance(r, State) else (r, 4, State.GRADED))
        )
        for at, r in enumerate(results[:6])
    }
    scores = [row.score or 0 for row in rows.values() if row.state is not State.EXCUSED]
    kept = max(len(scores) - dropped, 1)
    best = max((sum(c) / 4 / kept for c in itertools.combinations(scores, kept)), default=None)
    assert _share(Group(1, list(rows), dropped), rows) == pytest.approx(best)
