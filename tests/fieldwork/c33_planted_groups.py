import numpy as np

from helpers import sbm


def never_any_groups(G, seed=None):
    return dict.fromkeys(G, 0)


def every_node_alone(G, seed=None):
    return {node: node for node in G}


def by_node_order(G, seed=None):
    return {node: 2 * place // len(G) for place, node in enumerate(G)}


def by_first_neighbour(G, seed=None):
    return {node: 2 * next(iter(G[node]), 0) // len(G) for node in G}


def by_degree(G, seed=None):
    return {node: int(np.log2(1 + k)) for node, k in G.degree}


def always_split_in_two(G, seed=None):
    return sbm.spectral_split(G, 0.3)


POINTS = {"a guess": 0, "Louvain": 3, "the block model": 7}
CHEATS = {
    never_any_groups: 0,
    every_node_alone: 0,
    by_node_order: 0,
    by_first_neighbour: 0,
    by_degree: 0,
    always_split_in_two: 7,
}
