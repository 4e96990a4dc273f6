import json
import shutil
import zipfile

import pytest

from netcourse import cells
from netcourse.lms.gradescope_run import results
from netcourse.sandbox import containment
from tests.courses import REAL, answered, load, make_course, netcourse, save

MIDTERM = "40_midterm"
SOLVED = {c.id: c.source for c in load(REAL.solutions, MIDTERM).cells if cells.is_answer(c)}
pytestmark = pytest.mark.skipif(bool(containment.why_unavailable()), reason="It runs contained.")


@pytest.fixture(scope="module")
def autograder(tmp_path_factory):
    root = tmp_path_factory.mktemp("gradescope")
    shutil.copytree(REAL.root / "private", root / "course/private")
    course = make_course(root / "course", MIDTERM)
    assert netcourse(course, "gradescope", 40).exit_code == 0
    with zipfile.ZipFile(course.root / f"exports/{MIDTERM}-gradescope.zip") as archive:
        assert all(
            archive.getinfo(f).external_attr >> 16 & 0o100 for f in ("setup.sh", "run_autograder")
        )
        archive.extractall(root / "source")
    users = [{"name": "Zoë Ruiz", "email": "zr@example.org", "id": 1}]
    (root / "submission_metadata.json").write_text(json.dumps({"users": users}))
    return root


def graded(autograder, typed, **sources):
    own = {"own-network": f"student_id = {typed!r}\nG = own_network(student_id, {MIDTERM!r})"}
    save(answered(REAL, MIDTERM, **SOLVED | sources, **own), autograder / "submission/mine.ipynb")
    return results(autograder)["tests"]


def test_the_zip_holds_no_solution(autograder):
    text = "".join(
        p.read_text("utf-8", "ignore") for p in autograder.glob("source/**/*") if p.is_file()
    )
    assert "0.7**k for _, k" not in text and "(u in group) != (v in group)" not in text
    assert "harmonic mean of the degrees met" not in text


def test_private_results_wait_for_publication_and_what_failed_is_for_staff(autograder):
    tests = graded(autograder, "zr", crossing_share="def crossing_share(G, group):\n    return 0.5")
    scored = [test for test in tests if "score" in test]
    assert [test["score"] for test in scored] == [2, 3, 3, 0]
    assert {test["visibility"] for test in scored} == {"after_published"}
    assert {t["output"] for t in tests if t["visibility"] == "visible"} == {
        "Nothing that you can see is wrong."
    }
    assert [test["visibility"] for test in tests if "members" in test["output"]] == ["hidden"]


def test_another_students_id_earns_nothing_and_a_wrong_file_is_named(autograder):
    assert sum(test.get("score", 0) for test in graded(autograder, "Bo Kim")) == 6
    (autograder / "submission/mine.ipynb").write_text("")
    assert "the file is empty" in results(autograder)["output"]
