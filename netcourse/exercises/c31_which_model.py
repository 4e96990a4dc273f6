"""Fieldwork 31: name the mechanism that made a network, and estimate its strength."""

import functools
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
from numpy.random import Generator

from helpers import ArrayGraph, measures, structure
from netcourse.checks.expectations import as_number, as_parts, expect
from netcourse.checks.fieldwork import Measure, Step, fieldwork
from netcourse.checks.judging import Answer

MECHANISMS = ("popularity", "introduction", "copying", "ring", "groups", "opposites")
N_NODES, N_EDGES = 160, 640
WEAKEST, STRONGEST = 0.45, 0.9
N_LEVELS = 11  # shares no factor with 6, so 66 seeds in a row give every mechanism at every level
N_CASES = len(MECHANISMS) * N_LEVELS
RING_REACH, N_GROUPS = 16, 4
TOLERANCE = 0.15  # an error in p of this much earns nothing


class Truth(NamedTuple):
    mechanism: str
    p: float


def _choices(mechanism: str, seekers: np.ndarray, rng: Generator) -> np.ndarray:
    """Each seeker's partner, under a mechanism that does not depend on the edges so far."""
    size = len(seekers)
    if mechanism == "popularity":
        appeal = 1 / np.arange(1, N_NODES + 1)
        return rng.choice(N_NODES, size, p=appeal / appeal.sum())
    if mechanism == "ring":
        shifts = rng.choice([-1, 1], size) * rng.integers(1, RING_REACH + 1, size)
    elif mechanism == "groups":
        shifts = N_GROUPS * rng.integers(N_NODES // N_GROUPS, size=size)
    else:  # the two sides are the odd and the even nodes
        shifts = 1 + 2 * rng.integers(N_NODES // 2, size=size)
    return (seekers + shifts) % N_NODES


def _edges(mechanism: str, p: float, rng: Generator) -> list[tuple[int, int]]:
    friends: list[list[int]] = [[] for _ in range(N_NODES)]
    edges: list[tuple[int, int]] = []
    n_steps = {"introduction": 2, "copying": 3}.get(mechanism, 0)
    while True:
        seekers, partners = rng.integers(N_NODES, size=(2, N_EDGES))
        by_rule = rng.random(N_EDGES) < p
        if not n_steps:
            partners = np.where(by_rule, _choices(mechanism, seekers, rng), partners)
        coins = iter(rng.random(n_steps * N_EDGES).tolist())
        for u, v, follows_rule in zip(seekers.tolist(), partners.tolist(), by_rule.tolist()):
            if n_steps and follows_rule and friends[u]:
                v = u
                for _ in range(n_steps):
                    v = friends[v][int(next(coins) * len(friends[v]))]
            if u != v and v not in friends[u]:
                friends[u].append(v)
                friends[v].append(u)
                edges.append((u, v))
                if len(edges) == N_EDGES:
                    return edges


def example(seed: int) -> tuple[nx.Graph, Truth]:
    """One network, with the mechanism and the strength that made it."""
    rng = np.random.default_rng(seed)
    mechanism = MECHANISMS[seed % len(MECHANISMS)]
    p = WEAKEST + (STRONGEST - WEAKEST) * (seed % N_LEVELS + rng.random()) / N_LEVELS
    # New labels, and sorted edges, leave no trace of a node's place or an edge's age.
    edges = np.sort(rng.permutation(N_NODES)[np.array(_edges(mechanism, p, rng))], axis=1)
    edges = edges[np.lexsort(edges.T)]
    return ArrayGraph.from_edges(N_NODES, edges).to_networkx(), Truth(mechanism, float(p))


def guess(G: nx.Graph) -> tuple[str, float]:
    return "ring", (WEAKEST + STRONGEST) / 2


def rules_of_thumb(G: nx.Graph) -> tuple[str, float]:
    """Look for a hub, then for many or few triangles, and always give the middle strength."""
    p, triangles = (WEAKEST + STRONGEST) / 2, structure.transitivity(G)
    if measures.degrees(G).max() > 35:
        return "popularity", p
    if triangles < 0.04:
        return "opposites", p
    return "introduction" if triangles > 0.13 else "groups", p


def _summary(G: nx.Graph) -> list[float]:
    spread = np.log(measures.degrees(G).std())
    return [spread, structure.transitivity(G), measures.assortativity(G)]


@functools.cache
def _library() -> tuple[np.ndarray, tuple[Truth, ...]]:
    graphs, truths = zip(*map(example, range(5 * N_CASES)))
    return np.array([_summary(G) for G in graphs]), truths


def nearest_simulation(G: nx.Graph) -> Truth:
    """The truth of the practice network whose summary is most like that of G."""
    summaries, truths = _library()
    distances = np.linalg.norm((summaries - _summary(G)) / summaries.std(axis=0), axis=1)
    return truths[distances.argmin()]


def _credit(result: Any, truth: Truth) -> float:
    mechanism, p = as_parts(result, "mechanism", "p")
    expect(mechanism in MECHANISMS, f"The mechanism must be one of {', '.join(MECHANISMS)}.")
    expect(0 <= as_number(p) <= 1, "The strength p must be a number from 0 to 1.")
    return max(0.0, 1 - abs(p - truth.p) / TOLERANCE) if mechanism == truth.mechanism else 0.0


@fieldwork(
    Measure(
        "mean credit",
        [
            Step(0.12, 3, "a guess"),
            Step(0.3, 4, "rules of thumb"),
            Step(0.67, 5, "the nearest simulation"),
        ],
    ),
    baselines={
        "a guess": guess,
        "rules of thumb": rules_of_thumb,
        "the nearest simulation": nearest_simulation,
    },
    example=example,
)
def which_model(answer: Answer, rng: Generator) -> dict[str, float]:
    credits = []
    for kind in rng.permutation(N_CASES).tolist():
        seed = int(rng.integers(2**62)) // N_CASES * N_CASES + kind
        G, truth = example(seed)
        answer.recipe = f'G, truth = practice("which_model", seed={seed})\nwhich_model(G)'
        credits.append(_credit(answer(G), truth))
    return {"mean credit": float(np.mean(credits))}
