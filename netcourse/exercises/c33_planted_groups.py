"""Fieldwork 33: find the planted groups, and say so when there are none."""

from collections.abc import Hashable
from typing import Any

import networkx as nx
import numpy as np
from numpy.random import Generator

from helpers import communities, sbm
from netcourse.checks import Answer, Measure, Step, as_mapping, expect, fieldwork
from netcourse.checks.cases import activities

Partition = dict[Any, int]

# Entry r of a pattern is the partner of group r: the group that its nodes prefer to link to.
PATTERNS = [(0, 1), (1, 0), (0, 1, 2), (0, 2, 1)]
CLEAR, FAINT = [(4.0, 4.5)], [(1.5, 1.6), (1.6, 1.7), (1.7, 1.8)]  # ranges of the signal
# A trial has one network for each entry, so that no trial is much easier than another.
PLAN = [
    *((pattern, signals) for signals in CLEAR + FAINT for pattern in PATTERNS),
    *[((0,), (0.0, 0.0))] * 4,
]


def example(seed: int) -> tuple[nx.Graph, Partition]:
    """A network and each node's group. The remainder of `seed` picks the entry of PLAN."""
    rng = np.random.default_rng(seed)
    partner, signals = PLAN[seed % len(PLAN)]
    n, mean_degree = int(rng.integers(500, 601)), rng.uniform(6, 8)
    contrast = np.sqrt(rng.uniform(*signals) / mean_degree)
    group, activity = rng.permutation(n) % len(partner), activities(n, rng)
    preference = 1 - contrast + contrast * len(partner) * np.eye(len(partner))[list(partner)]
    chance = np.outer(activity, activity * mean_degree / n) * preference[group][:, group]
    edges = np.argwhere(np.triu(rng.random((n, n)) < chance, 1))
    G = nx.empty_graph(n)
    G.add_edges_from(rng.permutation(edges).tolist())
    return G, dict(enumerate(group.tolist()))


def guess(G: nx.Graph, seed: int | None = None) -> Partition:
    return dict(zip(G, np.random.default_rng(seed).integers(2, size=len(G)).tolist()))


def louvain(G: nx.Graph, seed: int | None = None) -> Partition:
    return communities.louvain(G, seed=seed)


def block_model(G: nx.Graph, seed: int | None = None) -> Partition:
    return sbm.fit(G, seed=seed).partition


def as_partition(value: Any, G: nx.Graph) -> Partition:
    found = as_mapping(value)
    expect(found.keys() == set(G), "Your dictionary should have exactly the nodes of G as keys.")
    expect(
        all(isinstance(name, int | str) for name in found.values()),
        "Name each group by an integer or a string.",
    )
    numbers: dict[Hashable, int] = {}
    return {node: numbers.setdefault(found[node], len(numbers)) for node in G}


@fieldwork(
    Measure(
        "score",
        [Step(0.035, 3, "a guess"), Step(0.13, 4, "Louvain"), Step(0.33, 5, "the block model")],
    ),
    baselines={"a guess": guess, "Louvain": louvain, "the block model": block_model},
    example=example,
)
def planted_groups(answer: Answer, rng: Generator) -> dict[str, float]:
    agreements, false_alarms = [], []
    for entry in rng.permutation(len(PLAN)).tolist():
        seed = int(rng.integers(2**62)) // len(PLAN) * len(PLAN) + entry
        G, truth = example(seed)
        own_seed = int(rng.integers(2**31))
        answer.recipe = (
            f'G, truth = practice("planted_groups", seed={seed})\n'
            f"planted_groups(G, seed={own_seed})"
        )
        found = as_partition(answer(G, seed=own_seed), G)
        if len(set(truth.values())) > 1:
            agreements.append(communities.agreement(found, truth))
        else:
            false_alarms.append(len(set(found.values())) > 1)
    return {"score": float(np.mean(agreements) * (1 - np.mean(false_alarms) / 2))}
