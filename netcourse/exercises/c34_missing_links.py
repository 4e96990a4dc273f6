"""Fieldwork 34: rank candidate pairs, so that the missing links come first."""

from itertools import combinations, product

import networkx as nx
import numpy as np
from numpy.random import Generator

from helpers import learning, sbm
from netcourse.checks import Answer, Measure, Step, as_array, expect, fieldwork
from netcourse.checks.cases import activities

Pair = tuple[int, int]

HIDDEN_SHARE = 0.1
DECOYS_PER_LINK = 4


def draw_pairs(weights: np.ndarray, count: int, rng: Generator) -> np.ndarray:
    """Pairs (i, j), drawn with replacement in proportion to `weights[i, j]`."""
    drawn = rng.choice(weights.size, count, p=weights.ravel() / weights.sum())
    return np.column_stack(np.divmod(drawn, len(weights)))


def copies(motif: list[Pair], activity: np.ndarray, count: int, rng: Generator) -> np.ndarray:
    """About `count` pairs, from copies of `motif` laid on nodes drawn by activity."""
    shape = count // len(motif), np.max(motif) + 1
    members = rng.choice(len(activity), shape, p=activity / activity.sum())
    return members[:, motif].reshape(-1, 2)


def teams(activity: np.ndarray, count: int, rng: Generator) -> np.ndarray:
    return copies(list(combinations(range(4), 2)), activity, count, rng)


def markets(activity: np.ndarray, count: int, rng: Generator) -> np.ndarray:
    return copies(list(product(range(3), range(3, 6))), activity, count, rng)


def roles(activity: np.ndarray, count: int, rng: Generator) -> np.ndarray:
    role = rng.permutation(len(activity)) % 4
    partners = role[:, None] == role ^ 1  # 0 with 1, and 2 with 3
    return draw_pairs(np.outer(activity, activity) * partners, count, rng)


def places(activity: np.ndarray, count: int, rng: Generator) -> np.ndarray:
    spot = rng.permutation(len(activity)) / len(activity)
    apart = np.abs(spot[:, None] - spot)
    near = np.minimum(apart, 1 - apart) < 0.1
    return draw_pairs(np.outer(activity, activity) * near, count, rng)


MECHANISMS = [teams, markets, roles, places]
NOISE = [(0.1, 0.15), (0.15, 0.2), (0.2, 0.25), (0.25, 0.3)]
# A trial has one network for each entry, so that no trial is much easier than another.
PLAN = [(mechanism, noise) for noise in NOISE for mechanism in MECHANISMS]


def example(seed: int) -> tuple[nx.Graph, list[Pair], np.ndarray]:
    """A network, its candidates, and which are links. The remainder of `seed` picks from PLAN."""
    rng = np.random.default_rng(seed)
    mechanism, noise = PLAN[seed % len(PLAN)]
    n = int(rng.integers(300, 351))
    activity, n_edges = activities(n, rng), int(n * rng.uniform(7, 9) / 2)
    n_stray = int(n_edges * rng.uniform(*noise))
    stray = rng.choice(n, (n_stray, 2), p=activity / n)
    # Repeats and loops are lost, so draw spare pairs: the mean degree must not give the kind away.
    pairs = np.sort(np.vstack([stray, mechanism(activity, 2 * n_edges, rng)]))
    pairs = pairs[pairs[:, 0] != pairs[:, 1]]
    _, firsts = np.unique(pairs @ [n, 1], return_index=True)
    edges = rng.permutation(pairs[np.sort(firsts)[:n_edges]])

    n_hidden = int(HIDDEN_SHARE * n_edges)
    unlinked = ~np.tri(n, dtype=bool)
    unlinked[edges[:, 0], edges[:, 1]] = False
    drawn = rng.choice(np.flatnonzero(unlinked), DECOYS_PER_LINK * n_hidden, replace=False)
    candidates = np.vstack([edges[:n_hidden], np.column_stack(np.divmod(drawn, n))])
    order = rng.permutation(len(candidates))
    G = nx.empty_graph(n)
    G.add_edges_from(edges[n_hidden:].tolist())
    return G, [(u, v) for u, v in candidates[order].tolist()], order < n_hidden


def guess(G: nx.Graph, candidates: list[Pair], seed: int | None = None) -> np.ndarray:
    return np.random.default_rng(seed).random(len(candidates))


def degree_product(G: nx.Graph, candidates: list[Pair], seed: int | None = None) -> np.ndarray:
    k = dict(G.degree)
    return np.array([k[u] * k[v] for u, v in candidates])


def block_model(G: nx.Graph, candidates: list[Pair], seed: int | None = None) -> np.ndarray:
    """The number of edges that a fitted, degree-corrected block model expects for each pair."""
    block = sbm.fit(G, seed=seed).partition
    e = sbm.block_edge_counts(G, block) + 1  # so that no pair of blocks is ruled out
    rate = e / np.outer(e.sum(axis=0), e.sum(axis=0))
    return degree_product(G, candidates) * np.array(
        [rate[block[u], block[v]] for u, v in candidates]
    )


@fieldwork(
    Measure(
        "AUC",
        [
            Step(0.62, 3, "a guess"),
            Step(0.765, 4, "the degree product"),
            Step(0.835, 5, "the block model"),
        ],
    ),
    baselines={
        "a guess": guess,
        "the degree product": degree_product,
        "the block model": block_model,
    },
    example=example,
)
def missing_links(answer: Answer, rng: Generator) -> dict[str, float]:
    aucs = []
    for entry in rng.permutation(len(PLAN)).tolist():
        seed = int(rng.integers(2**62)) // len(PLAN) * len(PLAN) + entry
        G, candidates, is_link = example(seed)
        own_seed = int(rng.integers(2**31))
        answer.recipe = (
            f'G, candidates, is_link = practice("missing_links", seed={seed})\n'
            f"missing_links(G, candidates, seed={own_seed})"
        )
        scores = as_array(answer(G, candidates, seed=own_seed))
        expect(
            scores.shape == is_link.shape,
            f"Return one number for each of the {len(candidates)} candidates, in their order.",
        )
        expect(np.isfinite(scores).all(), "Every score should be finite, and not NaN.")
        aucs.append(learning.auc_score(scores[is_link], scores[~is_link]))
    return {"AUC": float(np.mean(aucs))}
