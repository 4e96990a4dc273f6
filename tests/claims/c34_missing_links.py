import functools

from pytest import approx

from helpers import sbm
from netcourse.checks.fieldwork import all_fieldwork
from netcourse.checks.running import run
from netcourse.exercises.c34_missing_links import PLAN


def claims(lesson):
    work = all_fieldwork()["missing_links"]
    (measure,) = work.measures
    assert [(step.bar, step.beats, measure.points(step.bar)) for step in measure.steps] == [
        (0.62, "a guess", 3),
        (0.765, "the degree product", 7),
        (0.835, "the block model", 12),
    ]
    typical = {"a guess": 0.5, "the degree product": 0.73, "the block model": 0.8}
    for name, auc in typical.items():
        found = work.measure(functools.partial(run, work.baselines[name]), 1)
        assert found["AUC"] == approx(auc, abs=0.02)

    assert len(set(lesson.block.values())) == 4
    assert [kind.__name__ for kind, _ in PLAN] == ["teams", "markets", "roles", "places"] * 4
    for seed in range(16):
        G, candidates, is_link = lesson.practice("missing_links", seed)
        n_edges = G.number_of_edges() + is_link.sum()
        assert 300 <= len(G) <= 350 and 6.99 < 2 * n_edges / len(G) <= 9
        assert is_link.sum() == approx(n_edges / 10, abs=1)
        assert len(set(candidates)) == 5 * is_link.sum()
        assert not any(G.has_edge(u, v) for u, v in candidates)
        if seed < 2:
            assert sbm.fit(G, seed=1).n_blocks == 1
