import functools
from collections import Counter

import numpy as np
from pytest import approx

from netcourse import cells
from netcourse.checks.fieldwork import all_fieldwork
from netcourse.checks.running import run
from netcourse.exercises import c31_which_model as rules
from tests.courses import REAL


def claims(lesson):
    work = all_fieldwork()["which_model"]
    notebook = cells.read_notebook(REAL.solutions.notebook("31_which_model"))
    prose = "\n".join(cell.source for cell in notebook.cells)
    (measure,) = work.measures
    for step in measure.steps:
        assert f"| {step.bar:g} | {step.beats} | {measure.points(step.bar)} |" in prose

    assert lesson.truth.mechanism == "groups"
    assert (rules.RING_REACH, rules.N_GROUPS, rules.TOLERANCE, rules.N_CASES) == (16, 4, 0.15, 66)
    graphs, truths = zip(*map(work.example, range(500, 566)))
    assert {(len(G), G.number_of_edges()) for G in graphs} == {(160, 640)}
    assert Counter(truth.mechanism for truth in truths) == dict.fromkeys(rules.MECHANISMS, 11)
    strengths = [truth.p for truth in truths]
    assert 0.45 <= min(strengths) < 0.5 and 0.85 < max(strengths) <= 0.9

    named = [lesson.which_model(G)[0] for G in graphs]
    assert np.mean([name == truth.mechanism for name, truth in zip(named, truths)]) > 0.9
    for method, credit in ((lesson.which_model, 0.78), (rules.nearest_simulation, 0.47)):
        trials = [work.measure(functools.partial(run, method), seed) for seed in range(3)]
        assert np.mean([trial[measure.name] for trial in trials]) == approx(credit, abs=0.04)
