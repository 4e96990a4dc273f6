import sys
from types import SimpleNamespace

import pytest
from nbgrader.api import Gradebook

from netcourse import cells
from netcourse.authoring.build import build
from netcourse.grading.records import Records
from tests.courses import (
    CCDF,
    KS,
    SAMPLING,
    TINY,
    WRONG_KS,
    answered,
    cell_of,
    grades,
    load,
    make_course,
    nbgrader,
    netcourse,
    save,
    submit,
    tiny_lesson,
)


def gradebook(course):
    return Gradebook(f"sqlite:///{course.root / 'gradebook.db'}", "netcourse")


def summary(course):
    return {row["student_id"]: (row["score"], row["status"]) for row in grades(course)}


def feedback(course, student, name=TINY):
    return course.root / "feedback" / student / name / f"{name}.html"


def test_a_right_a_half_right_and_an_empty_submission(tmp_path):
    course = make_course(tmp_path, SAMPLING)
    lesson = load(course.solutions, SAMPLING).cells
    solutions = {cell.id: cell.source for cell in lesson if cells.is_answer(cell)}
    worth = {cells.exercise_name(c): cells.marks(c)["points"] for c in lesson if cells.is_check(c)}
    (written,) = filter(cells.is_written, lesson)
    half = dict(list(solutions.items())[1::2])
    fixed_size = (
        "def sample_subgraph_random_nodes(G, p, seed=None):\n"
        "    import random\n"
        "    return G.subgraph(random.Random(seed).sample(list(G), round(p * len(G))))"
    )
    work = {
        "right": solutions | {written.id: "Only the tail keeps its slope."},
        "half": half | {"sample_subgraph_random_nodes": fixed_size},
        "empty": {},
    }
    for student, sources in work.items():
        submit(course, student, answered(course, SAMPLING, **sources), SAMPLING)

    assert netcourse(course, "grade", "05").exit_code == 0

    expected = {"right": sum(worth.values()), "half": sum(map(worth.get, half)), "empty": 0}
    assert 0 < expected["half"] < expected["right"]
    with gradebook(course) as book:
        assert {s: book.find_submission(SAMPLING, s).score for s in work} == expected
    assert grades(course) == [
        {
            "student_id": student,
            "assignment": SAMPLING,
            "score": f"{expected[student]:.1f}",
            "max_score": f"{expected['right'] + cells.marks(written)['points']:.1f}",
            "status": "written answer not marked yet" if student == "right" else "graded",
            "late": "",
        }
        for student in sorted(work)
    ]
    pages = {s: feedback(course, s, SAMPLING).read_text(encoding="utf-8") for s in work}
    assert pages["right"].count('"netcourse-passed"') == len(worth)
    assert "Each node needs its own coin flip." in pages["half"]
    assert pages["empty"].count("Not written yet") == len(worth)
    assert all(f"<code>{name}</code></span>" in pages["half"] for name in worth)
    assert [s for s, page in pages.items() if "not marked yet" in page] == ["right"]


def test_odd_names_and_unreadable_files(course):
    odd = "=Zoë [2]"
    submit(course, odd, answered(course, ks_distance=KS, why="<em id=mine>Hubs</em>"))
    submit(course, "corrupt", answered(course)).write_text("{")
    renamed = submit(course, "renamed", answered(course))
    renamed.rename(renamed.with_name("mine.ipynb"))
    assert netcourse(course, "grade", TINY).exit_code == 0
    rows = summary(course)
    assert rows[f"'{odd}"] == ("2.0", "written answer not marked yet")
    assert rows["renamed"] == ("0.0", "graded (from mine.ipynb)")
    assert rows["corrupt"][0] == "" and "could not be read: the file is dam" in rows["corrupt"][1]
    page = feedback(course, odd).read_text(encoding="utf-8")
    assert "Hubs" in page and "<em id=mine>" not in page


def test_a_regrade_gives_the_new_result_and_keeps_manual_marks(course):
    path = submit(course, "a", answered(course, ks_distance=KS, why="Hubs."))
    netcourse(course, "grade", TINY)
    with gradebook(course) as book:
        book.find_grade("why", TINY, TINY, "a").manual_score = 2.5
        book.add_student("absent")
        book.db.commit()

    path.write_text("")
    netcourse(course, "grade", TINY)
    assert summary(course)["a"] == ("", "could not be read: the file is empty")
    assert not feedback(course, "a").exists()

    submit(course, "a", answered(course, complementary_cdf=CCDF, why="Hubs."))
    before = path.read_bytes()
    netcourse(course, "grade", TINY)
    assert summary(course) == {"a": ("3.5", "graded"), "absent": ("", "not submitted")}
    assert path.read_bytes() == before


def test_grading_one_class_keeps_the_rows_of_another(course):
    save(tiny_lesson(), course.solutions.notebook("43_next"))
    build(course, ["43_next"])
    submit(course, "a", answered(course, ks_distance=KS))
    submit(course, "a", answered(course, complementary_cdf=CCDF), "43_next")
    for number in ("42", "43"):
        netcourse(course, "grade", number)
    assert [(row["assignment"], row["score"]) for row in grades(course)] == [
        (TINY, "2.0"),
        ("43_next", "1.0"),
    ]


def test_a_broken_installation_stops_the_run_and_gives_no_zeros(course):
    lesson = tiny_lesson()
    cell_of(lesson, "setup").source = "import a_missing_library"
    save(lesson, course.solutions.notebook(TINY))
    submit(course, "a", answered(course, ks_distance=KS))
    assert "is stale" in netcourse(course, "grade", TINY).output
    build(course, [TINY])
    outcome = netcourse(course, "grade", TINY)
    assert outcome.exit_code == 1 and "a_missing_library" in outcome.output
    assert not (course.root / "grades.csv").exists()


def test_a_failure_in_the_grader_is_reported_and_gives_no_score(course, monkeypatch):
    monkeypatch.setattr("netcourse.grading.verdicts.score", lambda *_, **__: 1 / 0)
    submit(course, "a", answered(course))
    assert netcourse(course, "grade", TINY).exit_code == 1
    assert summary(course) == {"a": ("", "grading failed: ZeroDivisionError: division by zero")}


@pytest.mark.full
def test_grading_works_where_processes_are_spawned_and_not_forked(course, monkeypatch):
    for module in ("grading.parallel", "sandbox.client"):
        elsewhere = SimpleNamespace(platform="darwin", executable=sys.executable, exit=sys.exit)
        monkeypatch.setattr(f"netcourse.{module}.sys", elsewhere)
    submit(course, "a", answered(course, complementary_cdf=f"{CCDF}\nimport os; os._exit(0)"))
    submit(course, "b", answered(course)).write_text("")
    assert netcourse(course, "grade", TINY, "--uncontained").exit_code == 0
    assert summary(course) == {
        "a": ("1.0", "graded"),
        "b": ("", "could not be read: the file is empty"),
    }
    assert feedback(course, "a").exists()


def test_a_gradebook_is_made_even_if_the_environment_is_not_activated(course, monkeypatch):
    monkeypatch.setenv("PATH", str(course.root))
    with Records(course).gradebook() as book:
        assert book.students == []


def test_no_submissions_is_an_error(course):
    outcome = netcourse(course, "grade", TINY)
    assert outcome.exit_code == 1 and "nothing to grade" in outcome.output


def test_nbgraders_own_commands_give_the_same_results(course):
    built = course.notebooks.notebook(TINY).read_text(encoding="utf-8")
    nbgrader(course, "generate_assignment", TINY, "--force")
    assert course.notebooks.notebook(TINY).read_text(encoding="utf-8") == built

    notebook = answered(course, complementary_cdf=CCDF, ks_distance=WRONG_KS, why="Hubs.")
    report = nbgrader(course, "validate", submit(course, "a", notebook))
    assert "FAILED ON 1 CELL" in report and "The distance should be" in report

    # Under nbgrader's defaults, this tag gives full marks and this copy stops the batch.
    cell_of(notebook, "check_ks_distance").metadata.tags = ["skip-execution"]
    notebook.cells.append(cell_of(notebook, "complementary_cdf"))
    submit(course, "a", notebook)
    nbgrader(course, "autograde", TINY)
    with gradebook(course) as book:
        assert book.find_submission(TINY, "a").score == 1
    nbgrader(course, "generate_feedback", TINY)
    assert "The distance should be" in feedback(course, "a").read_text(encoding="utf-8")

    netcourse(course, "grade", TINY)
    assert summary(course) == {"a": ("1.0", "written answer not marked yet")}
