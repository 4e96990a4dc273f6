import json

import pytest

from tests.courses import TINY, WRONG_KS, cell_of, make_course, netcourse, save, tiny_lesson


def test_run_uses_this_python_whatever_kernels_are_installed(tmp_path, monkeypatch):
    spec = tmp_path / "jupyter/kernels/python3/kernel.json"
    spec.parent.mkdir(parents=True)
    spec.write_text(json.dumps({"argv": ["no-such-python"], "display_name": "Other"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    outcome = netcourse(make_course(tmp_path), "run")
    assert outcome.exit_code == 0 and f"{TINY}: 3 of 3 points in" in outcome.output


def test_an_unsolved_notebook_may_score_nothing(tmp_path):
    outcome = netcourse(make_course(tmp_path), "run", "42", "--student")
    assert outcome.exit_code == 0 and "0 of 3 points" in outcome.output


@pytest.mark.parametrize(
    ("cell_id", "source", "message"),
    [
        ("ks_distance", WRONG_KS, "ks_distance did not pass"),
        ("demonstration", "np.log(0)", "wrote to stderr"),
        ("demonstration", "1 / 0", "raised ZeroDivisionError"),
        pytest.param("demonstration", "import os; os._exit(1)", "stopped", marks=pytest.mark.full),
    ],
)
def test_run_fails_on_a_flawed_solution(tmp_path, cell_id, source, message):
    course, lesson = make_course(tmp_path), tiny_lesson()
    cell_of(lesson, cell_id).source = source
    save(lesson, course.solutions.notebook(TINY))
    outcome = netcourse(course, "run")
    assert outcome.exit_code == 1 and message in outcome.output
