import math
import random
from itertools import combinations

import networkx as nx
import numpy as np

from tests.proofs import right, wrong

NAME = "propose_friend"


def proposal(G, node, q, seed, circle=None, strangers=None):
    rng = random.Random(seed)
    if G.degree[node] == 0 or rng.random() >= q:
        return rng.choice(sorted(set(G) - {node} if strangers is None else strangers))
    friend = rng.choice(sorted(G[node]))
    named = sorted(circle(friend) if circle else set(G[friend]) - {node})
    return rng.choice(named) if named else None


@right(NAME)
def numpy_labels(G, node, q, seed=None):
    met = proposal(G, node, q, seed)
    return None if met is None else np.array([met])[0]


@wrong(NAME, "Turn the comparison round")
def meets_strangers_with_q(G, node, q, seed=None):
    return proposal(G, node, 1 - q, seed)


@wrong(NAME, "other than `node` itself")
def introduced_to_itself(G, node, q, seed=None):
    return proposal(G, node, q, seed, circle=G.neighbors)


@wrong(NAME, "Do not pool them")
def pools_friends_of_friends(G, node, q, seed=None):
    return proposal(G, node, q, seed, lambda _: {w for v in G[node] for w in G[v]} - {node})


@wrong(NAME, "cannot meet itself")
def meets_itself(G, node, q, seed=None):
    return proposal(G, node, q, seed, strangers=G)


@wrong(NAME, "Do not leave friends out")
def only_new_people(G, node, q, seed=None):
    return proposal(G, node, q, seed, strangers=set(nx.non_neighbors(G, node)))


@wrong(NAME, "no friend always meets")
def loner_gets_nobody(G, node, q, seed=None):
    return proposal(G, node, q, seed) if G.degree[node] else None


@wrong(NAME, "A coin should choose")
def fair_coin(G, node, q, seed=None):
    return proposal(G, node, q if q in (0, 1) else 0.5, seed)


@wrong(NAME, "share of introductions")
def coin_with_a_hundred_sides(G, node, q, seed=None):
    return proposal(G, node, math.ceil(100 * q) / 100, seed)


@wrong(NAME, "share of introductions")
def rounds_q(G, node, q, seed=None):
    return proposal(G, node, round(q, 2), seed)


@wrong(NAME, "not `is not`")
def compares_by_identity(G, node, q, seed=None):
    return proposal(G, node, q, seed, lambda friend: [v for v in G[friend] if v is not node])


NAME = "nearest_neighbour_graph"


def choices(points, ranks, distance=math.dist):
    D = nx.empty_graph(len(points), nx.DiGraph)
    for i in list(D):
        order = sorted(D, key=lambda j, i=i: distance(points[i], points[j]))
        D.add_edges_from((i, j) for j in order[ranks])
    return D


@right(NAME)
def directed_first(points, k):
    return choices(points, slice(1, k + 1)).to_undirected()


@wrong(NAME, "One choice is enough")
def mutual_only(points, k):
    return choices(points, slice(1, k + 1)).to_undirected(reciprocal=True)


@wrong(NAME, "has a loop")
def chooses_itself(points, k):
    return choices(points, slice(k)).to_undirected()


@wrong(NAME, "only k - 1 others")
def one_too_few(points, k):
    return choices(points, slice(1, k)).to_undirected()


@wrong(NAME, "along a straight line")
def city_blocks(points, k):
    return choices(points, slice(1, k + 1), lambda a, b: abs(a - b).sum()).to_undirected()


@wrong(NAME, "Do not skip them")
def skips_those_already_linked(points, k):
    G = nx.empty_graph(len(points))
    for i in list(G):
        strangers = sorted(nx.non_neighbors(G, i), key=lambda j: math.dist(points[i], points[j]))
        G.add_edges_from((i, j) for j in strangers[:k])
    return G


NAME = "ring_lattice"


@right(NAME)
def by_distance_round_the_ring(n, k):
    return nx.Graph((u, v) for u, v in combinations(range(n), 2) if min(v - u, n - v + u) <= k / 2)


@wrong(NAME, "take k // 2")
def k_on_each_side(n, k):
    return by_distance_round_the_ring(n, 2 * k)


@wrong(NAME, "not closed")
def open_chain(n, k):
    return nx.Graph((u, v) for u, v in combinations(range(n), 2) if v - u <= k / 2)


@wrong(NAME, "Use `% n`")
def runs_off_the_end(n, k):
    return nx.Graph((i, i + j + 1) for i in range(n) for j in range(k // 2))


@wrong(NAME, "has a loop")
def starts_from_zero(n, k):
    return nx.Graph((i, (i + j) % n) for i in range(n) for j in range(k // 2 + 1))


NAME = "watts_strogatz_graph"


def moved_ring(n, k, p, seed, slip=""):
    rng = random.Random(seed)
    turns = [(i, (i + j + 1) % n) for i in range(n) for j in range(k // 2)]
    G = nx.Graph(turns)
    node_coins = [rng.random() for _ in range(n)]
    for i, old in turns:
        if (node_coins[i] if slip == "node coin" else rng.random()) >= p:
            continue
        if slip == "first lap" and old != (i + 1) % n:
            continue
        if slip == "other end":
            i, old = old, i
        if slip == "removes first":
            G.remove_edge(i, old)
        free = sorted(set(G) - {i} if slip == "repeats" else nx.non_neighbors(G, i))
        if free:
            G.remove_edges_from([] if slip == "adds" else [(i, old)])
            G.add_edge(i, rng.choice(free))
    return G


@right(NAME)
def node_by_node(n, k, p, seed=None):
    return moved_ring(n, k, p, seed)


@wrong(NAME, "must not be linked to i yet")
def lands_on_a_neighbour(n, k, p, seed=None):
    return moved_ring(n, k, p, seed, "repeats")


@wrong(NAME, "Remove the edge that you move")
def only_adds(n, k, p, seed=None):
    return moved_ring(n, k, p, seed, "adds")


@wrong(NAME, "can land where it was")
def removes_first(n, k, p, seed=None):
    return moved_ring(n, k, p, seed, "removes first")


@wrong(NAME, "Keep the end i")
def keeps_the_other_end(n, k, p, seed=None):
    return moved_ring(n, k, p, seed, "other end")


@wrong(NAME, "not one for each node")
def coin_for_each_node(n, k, p, seed=None):
    return moved_ring(n, k, p, seed, "node coin")


@wrong(NAME, "Give every edge its turn")
def nearest_edges_only(n, k, p, seed=None):
    return moved_ring(n, k, p, seed, "first lap")


@wrong(NAME, "should almost never happen")
def ring_coin_with_a_hundred_sides(n, k, p, seed=None):
    return moved_ring(n, k, math.ceil(100 * p) / 100, seed)


@wrong(NAME, "No edge moved")
def rounds_p(n, k, p, seed=None):
    return moved_ring(n, k, round(p, 2), seed)


@wrong(NAME, "the result is the ring")
def starts_from_too_wide_a_ring(n, k, p, seed=None):
    return moved_ring(n, 2 * k, p, seed)


NAME = "barabasi_albert_graph"


def grown(n, m, seed, weight, replace=False):
    rng = np.random.default_rng(seed)
    G = nx.complete_graph(m + 1)
    for new in range(m + 1, n):
        weights = np.array([weight(old, G.degree[old]) for old in range(new)])
        chosen = rng.choice(new, m, replace=replace, p=weights / weights.sum())
        G.add_edges_from((new, old) for old in chosen)
    return G


@right(NAME)
def weighted_choice(n, m, seed=None):
    return grown(n, m, seed, lambda _, k: k)


@wrong(NAME, "drawn twice counts once")
def with_replacement(n, m, seed=None):
    return grown(n, m, seed, lambda _, k: k, replace=True)


@wrong(NAME, "earlier nodes uniformly")
def no_preference(n, m, seed=None):
    return grown(n, m, seed, lambda _, k: 1)


@wrong(NAME, "Newcomers are never chosen")
def lists_only_the_old_end(n, m, seed=None):
    return grown(n, m, seed, lambda old, k: k if old <= m else 0)


@wrong(NAME, "degree plus one")
def plus_one(n, m, seed=None):
    return grown(n, m, seed, lambda _, k: k + 1)


NAME = "configuration_model"


@right(NAME)
def pair_by_pair(degrees, seed=None):
    rng = random.Random(seed)
    stubs = np.repeat(range(len(degrees)), degrees).tolist()
    G = nx.empty_graph(len(degrees), nx.MultiGraph)
    while stubs:
        G.add_edge(stubs.pop(), stubs.pop(rng.randrange(len(stubs))))
    return G


@wrong(NAME, "drops repeats")
def simple_container(degrees, seed=None):
    return nx.Graph(pair_by_pair(degrees, seed))


@wrong(NAME, "isolated ones included")
def from_edges_alone(degrees, seed=None):
    return nx.MultiGraph(list(pair_by_pair(degrees, seed).edges()))


@wrong(NAME, "You avoid loops")
def retries_on_a_loop(degrees, seed=None):
    rng = random.Random(seed)
    for _ in range(60):
        G = pair_by_pair(degrees, rng.random())
        if not nx.number_of_selfloops(G):
            break
    return G


@wrong(NAME, "Choose stubs, not nodes")
def uniform_nodes(degrees, seed=None):
    rng, left, ends = random.Random(seed), list(degrees), []
    while any(left):
        ends.append(rng.choice([node for node, k in enumerate(left) if k]))
        left[ends[-1]] -= 1
    G = nx.empty_graph(len(degrees), nx.MultiGraph)
    G.add_edges_from(zip(ends[::2], ends[1::2]))
    return G


NAME = "swap_edges"


def swapped(G, n_tries, seed, slip=""):
    rng = random.Random(seed)
    H = G if slip == "in place" else G.copy()
    while n_tries:
        (a, b), second = rng.sample(list((G if slip == "stale" else H).edges), 2)
        c, d = second if slip == "one way" else rng.sample(second, 2)
        if slip == "falls back" and (H.has_edge(a, c) or H.has_edge(b, d)):
            c, d = d, c
        loop = slip != "loops" and (a == c or b == d)
        if slip == "identity":
            loop = a is c or b is d
        repeat = slip != "repeats" and (H.has_edge(a, c) or H.has_edge(b, d))
        if slip == "tests both ways":
            repeat = repeat or H.has_edge(a, d) or H.has_edge(b, c)
        if slip == "tests the original":
            repeat = repeat or G.has_edge(a, c) or G.has_edge(b, d)
        if not loop and not repeat:
            H.remove_edges_from([(a, b), (c, d)])
            H.add_edges_from([(a, c), (b, d)])
        n_tries -= slip != "retries" or not (loop or repeat)
    return H


@right(NAME)
def lists_the_edges_afresh(G, n_tries, seed=None):
    return swapped(G, n_tries, seed)


@wrong(NAME, "until a swap succeeds")
def counts_successes(G, n_tries, seed=None):
    return swapped(G, n_tries, seed, "retries")


@wrong(NAME, "do not fall back")
def falls_back_on_the_other_way(G, n_tries, seed=None):
    return swapped(G, n_tries, seed, "falls back")


@wrong(NAME, "test only the two edges")
def needs_both_ways_free(G, n_tries, seed=None):
    return swapped(G, n_tries, seed, "tests both ways")


@wrong(NAME, "flip a coin")
def one_way_only(G, n_tries, seed=None):
    return swapped(G, n_tries, seed, "one way")


@wrong(NAME, "has a loop")
def allows_loops(G, n_tries, seed=None):
    return swapped(G, n_tries, seed, "loops")


@wrong(NAME, "is there already")
def allows_repeats(G, n_tries, seed=None):
    return swapped(G, n_tries, seed, "repeats")


@wrong(NAME, "as they are now")
def stale_list(G, n_tries, seed=None):
    return swapped(G, n_tries, seed, "stale")


@wrong(NAME, "changed an argument")
def no_copy(G, n_tries, seed=None):
    return swapped(G, n_tries, seed, "in place")


@wrong(NAME, "never comes back")
def refuses_the_original_edges(G, n_tries, seed=None):
    return swapped(G, n_tries, seed, "tests the original")


@wrong(NAME, "has a loop")
def finds_loops_by_identity(G, n_tries, seed=None):
    return swapped(G, n_tries, seed, "identity")


NAME = "null_p_value"


@right(NAME)
def by_rank(observed, null_values):
    ranked = sorted([observed, *null_values])
    return 1 - ranked.index(observed) / len(ranked)


@wrong(NAME, "Count the observed network too")
def plain_share(observed, null_values):
    return np.mean(null_values >= observed)


@wrong(NAME, "A tie counts")
def strictly_larger(observed, null_values):
    return (1 + np.sum(null_values > observed)) / (1 + len(null_values))


@wrong(NAME, "at most the observed one")
def lower_tail(observed, null_values):
    return by_rank(-observed, -null_values)
