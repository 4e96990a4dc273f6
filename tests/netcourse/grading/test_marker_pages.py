"""From the markers' pages to the gradebook."""

import json
import math
import re
import shutil

import pytest
from playwright.sync_api import expect

from netcourse import cells
from netcourse.authoring.build import build
from netcourse.course import Course
from netcourse.grading.records import Records
from netcourse.grading.rubrics import rubric_of
from tests.browser import page  # noqa: F401
from tests.courses import (
    REAL,
    TINY,
    answered,
    cell_of,
    grades,
    load,
    make_course,
    netcourse,
    save,
    submit,
    tiny_lesson,
)
from tests.markers import open_page, press, run, saved

HOSTILE = "</script><img src=x onerror=alert(1)>"
STUDENTS = ["diazquentin", "wardrosalind", "lang-ursula"]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course, lesson = make_course(tmp_path_factory.mktemp("graded")), tiny_lesson()
    cell_of(lesson, "why").source = "Hubs.\n\n**Rubric.** One point for $k^2$. Two for the tail."
    save(lesson, course.solutions.notebook(TINY))
    build(course, [TINY])
    for student in STUDENTS:
        name = student if "-" in student else f"{student[4:]} {student[:4]}".title()
        submit(course, student, answered(course, why=f"By {name}: $k_i$ {HOSTILE}"))
    run(course, "grade", TINY)
    run(course, "mark", TINY, "m", "n")
    return course


@pytest.fixture
def course(graded, tmp_path):
    return Course(shutil.copytree(graded.root, tmp_path / "course"))


def answers_on(course, marker):
    text = (course.root / f"marking/{TINY}-{marker}.html").read_text("utf-8")
    return re.findall(r'data-token="(\w+)" data-version="(\w+)"', text)


def send(course, points, *words, marker="n", time=1, comment=""):
    """Take in a mark for the one answer on n's page."""
    ((token, version),) = answers_on(course, "n")
    mark = dict(token=token, version=version, points=points, comment=comment, comment_before="")
    file = {"class": TINY, "marker": marker, "marks": [mark | {"time": time}]}
    (course.root / "sent.json").write_text(json.dumps(file))
    return netcourse(course, "marks", course.root / "sent.json", *words)


def final(course):
    return {r["student_id"]: float(r["score"]) for r in grades(course) if r["status"] == "graded"}


@pytest.mark.parametrize("name", REAL.solutions.classes())
def test_every_written_answer_has_a_rubric_in_points(name):
    for cell in filter(cells.is_marked_by_hand, load(REAL.solutions, name).cells):
        if "Rubric" in cell.source:
            points = cells.marks(cell)["points"]
            rubric = rubric_of(cell, points)
            assert len(rubric) > 1 and math.isclose(sum(p.worth for p in rubric), points)


def test_a_marker_works_by_keyboard_and_survives_a_reload(course, page):  # noqa: F811
    requests, faults = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: faults.append(error))
    open_page(page, course, TINY, "m")
    assert not re.search("(?i)quentin|rosalind|ursula", page.content())
    assert page.locator("article img").count() == 0 and page.locator("article math").count() == 4
    press(page, "1 2 2 c")
    page.keyboard.type(f"See 2*3*4. {HOSTILE}")
    press(page, "Escape")
    page.reload()
    expect(page.get_by_role("status").first).to_have_text("1 of 2 marked")
    press(page, "f Shift+Digit1")
    assert "2 of 2 marks entered" in run(course, "marks", saved(page, course.root))
    assert not faults and all(url.startswith("file:") for url in requests)

    assert sorted(final(course).values()) == [2, 3]
    for student in final(course):
        feedback = Records(course).feedback(student, TINY).read_text("utf-8")
        assert "See 2*3*4. &lt;/script&gt;" in feedback
    report = (course.root / f"reports/{TINY}.html").read_text("utf-8")
    assert "Mean 2.5 of 3" in report and re.search(r"(?s)the tail.*?1 of 2.*?0 of 2", report)
    assert "(1 waiting)" in run(course, "status")


def test_an_answer_stays_with_its_marker(course):
    before = answers_on(course, "m"), answers_on(course, "n")
    run(course, "mark", TINY, "n", "m")
    assert (answers_on(course, "m"), answers_on(course, "n")) == before
    assert len({*before[0], *before[1]}) == 3


@pytest.mark.parametrize("points", [[2, 0], [-1, 0], ["1", 0], [True, 0], [math.nan, 0], [1]])
def test_a_mark_out_of_range_is_not_entered(course, points):
    outcome = send(course, points)
    assert outcome.exit_code == 1 and "Not entered" in outcome.output and not final(course)


def test_only_its_own_marker_can_change_a_mark_and_only_by_a_later_file(course):
    assert send(course, [1, 0], time=5).exit_code == send(course, [1, 0], time=5).exit_code == 0
    assert "but the gradebook has 1" in send(course, [1, 2], marker="m", time=9).output
    assert "a later file" in send(course, [1, 2], time=4).output
    assert list(final(course).values()) == [1]
    assert "from 1 to 2" in send(course, [0, 2], time=6).output
    ((student, _),) = final(course).items()
    with Records(course).gradebook() as book:  # as Formgrader does it
        book.find_grade("why", TINY, TINY, student).manual_score = 0.5
        book.db.commit()
    assert send(course, [0, 2], time=7).exit_code == 1 and final(course) == {student: 0.5}
    assert "from 0.5 to 2" in send(course, [0, 2], "--replace").output


def test_a_mark_for_a_rewritten_answer_is_not_entered(course):
    for student in STUDENTS:
        submit(course, student, answered(course, why="Second thoughts."))
    assert "the work has changed" in send(course, [1, 2]).output
    run(course, "grade", TINY)
    assert "have changed since" in send(course, [1, 2], "--replace").output and not final(course)


def test_the_page_itself_is_not_a_file_of_marks(course):
    outcome = netcourse(course, "marks", course.root / f"marking/{TINY}-m.html")
    assert outcome.exit_code == 1 and "Save button" in outcome.output
