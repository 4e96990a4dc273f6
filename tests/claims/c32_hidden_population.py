import functools

import numpy as np
from pytest import approx

from netcourse import cells
from netcourse.checks.fieldwork import all_fieldwork
from netcourse.checks.running import run
from netcourse.exercises import c32_hidden_population as rules
from tests.courses import REAL


def claims(lesson):
    work = all_fieldwork()["survey"]
    notebook = cells.read_notebook(REAL.solutions.notebook("32_hidden_population"))
    prose = "\n".join(cell.source for cell in notebook.cells)
    for measure in work.measures:
        side = "less" if measure.lower_is_better else "more"
        for bar, points, beats in measure.steps:
            assert f"| {measure.name} | {bar:g} or {side} | {beats} | {points} |" in prose

    assert (lesson.site.budget, rules.N_SURVEYS, rules.MEAN_WIDTH) == (100, 200, 0.16)
    assert (rules.SIZES, rules.HOMOPHILY) == ((500, 800), (0.7, 0.8))
    assert (rules.QUIET_DEGREES, rules.SOCIABILITY, rules.LEAST_ENDS) == ((8, 10), (2.2, 2.6), 4)
    shares = sorted(work.example(seed)[1] for seed in range(200))
    assert shares == approx(np.linspace(0.05, 0.95, 200), abs=0.01)

    raw, reweighted = lesson.traits.mean(), np.average(lesson.traits, weights=1 / lesson.degrees)
    assert raw - lesson.truth > 0.15
    assert abs(reweighted - lesson.truth) < raw - lesson.truth

    trials = [work.measure(functools.partial(run, lesson.survey), seed) for seed in (20, 21, 22)]
    assert np.mean([trial["mean error"] for trial in trials]) == approx(0.014, abs=0.002)
    assert np.mean([trial["coverage"] for trial in trials]) == approx(0.965, abs=0.015)
