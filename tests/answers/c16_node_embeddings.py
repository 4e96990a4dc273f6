import math
import random
from itertools import combinations, permutations

import networkx as nx
import numpy as np
import pandas as pd
from scipy import linalg, stats
from scipy.special import expit
from sklearn.manifold import SpectralEmbedding
from sklearn.metrics import roc_auc_score

from helpers import learning
from tests.proofs import right, wrong

NAME = "laplacian_eigenmap"


def solutions(G):
    L = nx.laplacian_matrix(G).toarray().astype(float)
    return linalg.eigh(L, np.diag(L.diagonal()))[1]


def normalised_eigenvectors(G):
    return np.linalg.eigh(nx.normalized_laplacian_matrix(G).toarray())[1]


@right(NAME)
def rescaled_with_other_signs(G, dimensions):
    rows = normalised_eigenvectors(G)[:, 1 : dimensions + 1]
    return [list(-row / math.sqrt(G.degree[node])) for node, row in zip(G, rows)]


@wrong(NAME, "is constant")
def keeps_the_constant(G, dimensions):
    return solutions(G)[:, :dimensions]


@wrong(NAME, "giving `eigh` both matrices")
def plain_laplacian(G, dimensions):
    return np.linalg.eigh(nx.laplacian_matrix(G).toarray())[1][:, 1 : dimensions + 1]


@wrong(NAME, "Divide row i")
def not_rescaled(G, dimensions):
    return normalised_eigenvectors(G)[:, 1 : dimensions + 1]


@wrong(NAME, "the largest λ")
def largest(G, dimensions):
    return solutions(G)[:, -dimensions:]


@wrong(NAME, "one row a node")
def takes_rows(G, dimensions):
    return solutions(G)[1 : dimensions + 1]


@wrong(NAME, "not its rows")
def takes_rows_and_transposes_them(G, dimensions):
    return takes_rows(G, dimensions).T


@wrong(NAME, "is rounded")
def rounded(G, dimensions):
    return solutions(G)[:, 1 : dimensions + 1].round(3)


@wrong(NAME, "Scale each column")
def unit_length(G, dimensions):
    X = solutions(G)[:, 1 : dimensions + 1]
    return X / np.linalg.norm(X, axis=0)


@wrong(NAME, "does this exercise's job")
def library_eigenmap(G, dimensions):
    return SpectralEmbedding(dimensions, affinity="precomputed").fit_transform(nx.to_numpy_array(G))


NAME = "context_pairs"


def places(walk, window):
    return [(t, s) for t, s in permutations(range(len(walk)), 2) if abs(t - s) <= window]


@right(NAME)
def by_gap(walk, window):
    ahead = [[a, b] for gap in range(1, window + 1) for a, b in zip(walk, walk[gap:])]
    return ahead + [pair[::-1] for pair in ahead]


@wrong(NAME, "only one way")
def only_ahead(walk, window):
    return [(walk[t], walk[s]) for t, s in places(walk, window) if t < s]


@wrong(NAME, "one place short")
def short_range(walk, window):
    return [(walk[t], walk[s]) for t, s in places(walk, window) if s < t + window]


@wrong(NAME, "Compare places")
def drops_returns(walk, window):
    return [(walk[t], walk[s]) for t, s in places(walk, window) if walk[t] != walk[s]]


@wrong(NAME, "Keep repeated pairs")
def no_repeats(walk, window):
    return list({(walk[t], walk[s]) for t, s in places(walk, window)})


@wrong(NAME, "wraps round")
def negative_start(walk, window):
    return [
        (centre, context)
        for t, centre in enumerate(walk)
        for context in walk[t - window : t] + walk[t + 1 : t + window + 1]
    ]


@wrong(NAME, "has a count of")
def only_the_edge_of_the_window(walk, window):
    return [(walk[t], walk[s]) for t, s in places(walk, window) if abs(t - s) == window]


NAME = "skip_gram_loss"


@right(NAME)
def softplus(u, v, negatives):
    return math.log1p(math.exp(-u @ v)) + sum(math.log1p(math.exp(u @ z)) for z in negatives)


@wrong(NAME, "its negative")
def likelihood(u, v, negatives):
    return -softplus(u, v, negatives)


@wrong(NAME, "should have a low dot product")
def pulls_negatives(u, v, negatives):
    return softplus(u, v, -negatives)


@wrong(NAME, "not with `v`")
def pairs_with_context(u, v, negatives):
    return softplus(v, u, negatives)


@wrong(NAME, "do not average")
def averages(u, v, negatives):
    return -np.log(expit(u @ v)) - np.log(expit(-negatives @ u)).mean()


@wrong(NAME, "counts once")
def real_pair_inside_the_sum(u, v, negatives):
    return np.sum(-np.log(expit(u @ v)) - np.log(expit(-negatives @ u)))


NAME = "skip_gram_gradient"


@right(NAME)
def by_differences(u, v, negatives):
    """Owes nothing to the derivation, and so tests it."""
    rows = np.vstack([u, v, negatives])
    slopes = np.zeros_like(rows)
    for place in np.ndindex(rows.shape):
        for sign in (1, -1):
            moved = rows.copy()
            moved[place] += sign * 1e-5
            slopes[place] += sign * softplus(moved[0], moved[1], moved[2:]) / 2e-5
    return [slopes[0].tolist(), slopes[1].tolist(), slopes[2:].tolist()]


@wrong(NAME, "points downhill")
def downhill(u, v, negatives):
    return [-np.array(part) for part in by_differences(u, v, negatives)]


@wrong(NAME, "`negatives` points downhill")
def only_the_negatives_downhill(u, v, negatives):
    *first, rows = by_differences(u, v, negatives)
    return *first, -np.array(rows)


@wrong(NAME, "Add the negatives' part")
def centre_without_negatives(u, v, negatives):
    return (expit(u @ v) - 1) * v, *by_differences(u, v, negatives)[1:]


@wrong(NAME, "has y = 0")
def minus_inside(u, v, negatives):
    error, errors = expit(u @ v) - 1, expit(-negatives @ u)
    return error * v + errors @ negatives, error * u, np.outer(errors, u)


@wrong(NAME, "one row for each")
def summed_rows(u, v, negatives):
    *first, rows = by_differences(u, v, negatives)
    return *first, np.sum(rows, axis=0)


NAME = "node2vec_step"


@right(NAME)
def by_distance(G, previous, here, p, q):
    distance = nx.shortest_path_length(G, previous)
    nodes = sorted(G[here])
    weights = np.array([[1 / p, 1, 1 / q][distance[node]] for node in nodes])
    return dict(zip(nodes, weights / weights.sum()))


@wrong(NAME, "swapped p and q")
def swapped(G, previous, here, p, q):
    return by_distance(G, previous, here, q, p)


@wrong(NAME, "The weights are 1/p")
def inverted(G, previous, here, p, q):
    return by_distance(G, previous, here, 1 / p, 1 / q)


@wrong(NAME, "every candidate is linked to `here`")
def tests_the_wrong_node(G, previous, here, p, q):
    return by_distance(G, previous, here, p, 1)


@wrong(NAME, "Divide the weights")
def not_normalised(G, previous, here, p, q):
    return {x: 1 / p if x == previous else 1 if x in G[previous] else 1 / q for x in G[here]}


@right(NAME)
def as_a_series(G, previous, here, p, q):
    weights = pd.Series(not_normalised(G, previous, here, p, q))
    return weights / weights.sum()


@wrong(NAME, "is rounded")
def rounded_chances(G, previous, here, p, q):
    return as_a_series(G, previous, here, p, q).round(2)


@wrong(NAME, "The probabilities of")
def compares_nodes_by_identity(G, previous, here, p, q):
    weights = {x: 1 / p if x is previous else 1 if x in G[previous] else 1 / q for x in G[here]}
    return {x: weight / sum(weights.values()) for x, weight in weights.items()}


NAME = "node2vec_walk"


@right(NAME)
def by_rejection(G, start, n_steps, p, q, seed=None, remembered=-2):
    rng, walk = random.Random(seed), [start]
    while len(walk) <= n_steps:
        node = rng.choice(list(G[walk[-1]]))
        if len(walk) > 1:
            weight = not_normalised(G, walk[remembered], walk[-1], p, q)[node]
            if rng.random() * max(1 / p, 1, 1 / q) > weight:
                continue
        walk.append(node)
    return np.array(walk)


@wrong(NAME, "steps are uniform")
def uniform(G, start, n_steps, p, q, seed=None):
    return by_rejection(G, start, n_steps, 1, 1, seed)


@wrong(NAME, "Move `previous` along")
def forgetful(G, start, n_steps, p, q, seed=None):
    return by_rejection(G, start, n_steps, p, q, seed, remembered=0)


@wrong(NAME, "swapped p and q")
def swapped_walk(G, start, n_steps, p, q, seed=None):
    return by_rejection(G, start, n_steps, q, p, seed)


@wrong(NAME, "Make your generator once")
def new_generator_at_each_step(G, start, n_steps, p, q, seed=None):
    walk = [start, random.Random(seed).choice(list(G[start]))]
    while len(walk) <= n_steps:
        weights = not_normalised(G, *walk[-2:], p, q)
        walk += random.Random(seed).choices(list(weights), weights.values())
    return walk


@wrong(NAME, "drawn with the chances of")
def knows_the_way_back_by_identity(G, start, n_steps, p, q, seed=None):
    rng = random.Random(seed)
    walk = [start, rng.choice(list(G[start]))]
    while len(walk) <= n_steps:
        chances = compares_nodes_by_identity(G, walk[-2], walk[-1], p, q)
        walk += rng.choices(list(chances), chances.values())
    return walk


@wrong(NAME, "one for each step")
def one_step_more(G, start, n_steps, p, q, seed=None):
    return by_rejection(G, start, n_steps + 1, p, q, seed)


@wrong(NAME, "does this exercise's job")
def library_walk(G, start, n_steps, p, q, seed=None):
    walks = np.array(list(G))[learning.second_order_walks(G, 1, n_steps + 1, p, q, seed)]
    return walks[walks[:, 0] == start][0]


NAME = "split_edges"


@right(NAME)
def view_and_complete_list(G, n, seed=None):
    rng = random.Random(seed)
    hidden = rng.sample(list(G.edges), n)
    absent = [pair for pair in combinations(G, 2) if not G.has_edge(*pair)]
    return [nx.restricted_view(G, [], hidden), np.array(hidden), set(rng.sample(absent, n))]


@wrong(NAME, "a leak")
def leaks(G, n, seed=None):
    return G, *view_and_complete_list(G, n, seed)[1:]


@wrong(NAME, "keeps every node")
def loses_nodes(G, n, seed=None):
    training, *pairs = view_and_complete_list(G, n, seed)
    return nx.Graph(list(training.edges)), *pairs


@wrong(NAME, "not the training graph")
def non_edges_of_training(G, n, seed=None):
    training, hidden, _ = view_and_complete_list(G, n, seed)
    return training, hidden, random.Random(seed).sample(list(nx.non_edges(training)), n)


@wrong(NAME, "is an edge of `G`")
def any_pairs(G, n, seed=None):
    training, hidden, _ = view_and_complete_list(G, n, seed)
    return training, hidden, random.Random(seed).sample(list(combinations(G, 2)), n)


@wrong(NAME, "never include an isolated node")
def pairs_of_edge_ends(G, n, seed=None):
    training, hidden, _ = view_and_complete_list(G, n, seed)
    return training, hidden, view_and_complete_list(nx.Graph(list(G.edges)), n, seed)[2]


@wrong(NAME, "holds a pair twice")
def with_replacement(G, n, seed=None):
    training, hidden, _ = view_and_complete_list(G, n, seed)
    return training, hidden, random.Random(seed).choices(list(nx.non_edges(G)), k=n)


@wrong(NAME, "non-edges should be equally likely")
def node_and_then_non_neighbour(G, n, seed=None):
    rng, absent = np.random.default_rng(seed), set()
    while len(absent) < n:
        u = list(G)[rng.integers(len(G))]
        others = [v for v in G if v != u and v not in G[u]]
        absent.add(frozenset([u, others[rng.integers(len(others))]]))
    return *view_and_complete_list(G, n, seed)[:2], absent


@wrong(NAME, "random at all")
def first_non_edges(G, n, seed=None):
    return *view_and_complete_list(G, n, seed)[:2], list(nx.non_edges(G))[:n]


NAME = "auc_score"


@right(NAME)
def by_ranks(edge_scores, non_edge_scores):
    n, ranks = len(edge_scores), stats.rankdata(np.append(edge_scores, non_edge_scores))
    return (ranks[:n].sum() - n * (n + 1) / 2) / n / len(non_edge_scores)


@wrong(NAME, "not as a loss")
def ties_lose(edge_scores, non_edge_scores):
    return np.mean(edge_scores[:, None] > non_edge_scores)


@wrong(NAME, "not as a whole one")
def ties_win(edge_scores, non_edge_scores):
    return np.mean(edge_scores[:, None] >= non_edge_scores)


@wrong(NAME, "non-edge scores higher")
def reversed_roles(edge_scores, non_edge_scores):
    return by_ranks(non_edge_scores, edge_scores)


@wrong(NAME, "product of the two lengths")
def assumes_equal_lengths(edge_scores, non_edge_scores):
    signs = np.sign(edge_scores[:, None] - non_edge_scores)
    return np.sum((signs + 1) / 2) / len(edge_scores) ** 2


@wrong(NAME, "same position")
def side_by_side(edge_scores, non_edge_scores):
    return np.mean([(a > b) + (a == b) / 2 for a, b in zip(edge_scores, non_edge_scores)])


@wrong(NAME, "does this exercise's job")
def library_auc(edge_scores, non_edge_scores):
    truth = [1] * len(edge_scores) + [0] * len(non_edge_scores)
    return roc_auc_score(truth, np.append(edge_scores, non_edge_scores))
