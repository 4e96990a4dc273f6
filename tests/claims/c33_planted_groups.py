import functools
from collections import Counter

import numpy as np
from pytest import approx

from helpers import sbm
from netcourse.checks.fieldwork import all_fieldwork
from netcourse.checks.running import run
from netcourse.exercises.c33_planted_groups import PLAN


def claims(lesson):
    work = all_fieldwork()["planted_groups"]
    (measure,) = work.measures
    steps = [(step.bar, step.beats, measure.points(step.bar)) for step in measure.steps]
    assert steps == [(0.035, "a guess", 3), (0.13, "Louvain", 7), (0.33, "the block model", 12)]
    for name, typical in {"a guess": 0, "Louvain": 0.07, "the block model": 0.2}.items():
        found = work.measure(functools.partial(run, work.baselines[name]), 1)
        assert found["score"] == approx(typical, abs=0.02)

    assert sbm.fit(lesson.G, seed=1).n_blocks == 1
    assert sbm.block_edge_counts(lesson.G, lesson.truth).argmax(axis=1).tolist() == [0, 2, 1]

    kinds = [(4, 4.5)] * 4 + [(1.5, 1.8)] * 12 + [(0, 0)] * 4
    for seed, ((_, signals), (low, high)) in enumerate(zip(PLAN, kinds, strict=True)):
        assert low <= min(signals) <= max(signals) <= high
        G, truth = lesson.practice("planted_groups", seed)
        assert 500 <= len(G) <= 600
        assert 5.6 < 2 * G.number_of_edges() / len(G) < 8.4
        sizes = list(Counter(truth.values()).values())
        assert np.ptp(sizes) <= 1 and (len(sizes) == 1) == (seed >= 16)

    for seed in range(19, 20 * 300, 20):
        G, _ = lesson.practice("planted_groups", seed)
        assert len(set(lesson.planted_groups(G, seed=1).values())) == 1
