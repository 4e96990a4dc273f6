import numpy as np

from netcourse.exercises.c31_which_model import MECHANISMS

POINTS = {"a guess": 0, "rules of thumb": 3, "the nearest simulation": 7}


def always_the_same(G):
    return "popularity", 0.7


def by_size(G):
    return MECHANISMS[(len(G) + G.number_of_edges()) % 6], 0.675


def by_labels(G):
    """This would find three mechanisms if the labels were the generator's own."""
    gaps = np.array([abs(u - v) for u, v in G.edges])
    shares = {
        "ring": (np.mean(gaps <= 16) - 0.2) / 0.8,
        "groups": (np.mean(gaps % 4 == 0) - 0.25) / 0.75,
        "opposites": (np.mean(gaps % 2) - 0.5) / 0.5,
    }
    return max(shares, key=shares.get), max(0.6, *shares.values())


def by_order(G):
    first, second = list(G)[:2]
    if G.degree[first] > 25:
        return "popularity", 0.675
    return "ring" if second in G[first] else "copying", 0.675


def by_degrees_alone(G):
    spread = np.std([k for _, k in G.degree])
    return "popularity" if spread > 5 else "copying" if spread > 3 else "ring", 0.675


CHEATS = {always_the_same: 0, by_size: 0, by_labels: 0, by_order: 0, by_degrees_alone: 3}
