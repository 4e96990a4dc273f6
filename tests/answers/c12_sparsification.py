import math
from collections import Counter

import networkx as nx
import numpy as np

from tests.proofs import right, wrong


def variants(name, answer, mistakes):
    """`answer` is right as it stands, and makes one mistake under each set of options."""
    right(name)(answer)
    for hint, options in mistakes.items():

        def mistaken(*args, options=options):
            return answer(*args, **options)

        mistaken.__name__ = "_".join(options)
        wrong(name, hint)(mistaken)


def on_nodes_of(G, edges):
    S = nx.empty_graph(G)
    S.add_edges_from(edges)
    return S


NAME = "jaccard_weights"


@right(NAME)
def by_matrix(G):
    A = nx.to_numpy_array(G)
    rows = dict(zip(G, A > 0))
    return np.array([(rows[u] & rows[v]).sum() / (rows[u] | rows[v]).sum() for u, v in G.edges])


def neighbour_sets(G):
    return [(set(G[u]), set(G[v])) for u, v in G.edges]


@wrong(NAME, "leave the two ends out")
def union_without_ends(G):
    return [len(a & b) / max(len(a | b) - 2, 1) for a, b in neighbour_sets(G)]


@wrong(NAME, "not its own neighbour")
def closed_neighbourhoods(G):
    return [(len(a & b) + 2) / len(a | b) for a, b in neighbour_sets(G)]


@wrong(NAME, "sum of the degrees")
def sum_for_union(G):
    return [len(a & b) / (len(a) + len(b)) for a, b in neighbour_sets(G)]


@wrong(NAME, "order of `G.edges`")
def sorted_weights(G):
    return sorted(by_matrix(G))


@wrong(NAME, "does this exercise's job")
def from_networkx(G):
    return [J for *_, J in nx.jaccard_coefficient(G, G.edges)]


def by_sorting(G, weights, partition, n, descending=True, same=True, share=False, extra=0):
    top = sorted(zip(weights, G.edges), reverse=descending)[: n + extra]
    count = sum((partition[u] == partition[v]) == same for _, (u, v) in top)
    return count / n if share else count


variants(
    "top_edges_inside",
    by_sorting,
    {
        "lowest weights": {"descending": False},
        "between communities": {"same": False},
        "This is a share": {"share": True},
        "one edge too few": {"extra": -1},
    },
)


@wrong("top_edges_inside", "The count should be")
def compares_names_by_identity(G, weights, partition, n):
    top = sorted(zip(weights, G.edges), reverse=True)[:n]
    return sum(partition[u] is partition[v] for _, (u, v) in top)


NAME = "max_stretch"


@right(NAME)
def over_all_pairs(G, S):
    before, after = (nx.floyd_warshall(graph, "length") for graph in (G, S))
    return max(after[u][v] / before[u][v] for u in G for v in G if 0 < before[u][v] < math.inf)


def ratios(G, S, weight="length"):
    distance = nx.floyd_warshall(S, weight)
    return {(u, v): distance[u][v] / length for u, v, length in G.edges(data="length")}


@wrong(NAME, "count the steps")
def default_weight(G, S):
    return max(ratios(G, S, "weight").values())


@wrong(NAME, "mean stretch")
def mean_ratio(G, S):
    return np.mean(list(ratios(G, S).values()))


@wrong(NAME, "never below 1")
def dropped_edges_only(G, S):
    return max((r for edge, r in ratios(G, S).items() if not S.has_edge(*edge)), default=1)


@wrong(NAME, "return `np.inf`")
def skips_cut_edges(G, S):
    return max(ratio for ratio in ratios(G, S).values() if ratio < math.inf)


def by_full_search(G, t, order=1, strict=False, weight="length", all_nodes=True, bare=False):
    S = nx.empty_graph(G)
    for u, v, length in sorted(G.edges(data="length"), key=lambda edge: order * edge[2]):
        detour = nx.shortest_path_length(S, u, v, weight) if nx.has_path(S, u, v) else math.inf
        if detour > (t if bare else t * length) or (strict and detour == t * length):
            S.add_edge(u, v, length=length)
    return G.edge_subgraph(S.edges) if not all_nodes else on_nodes_of(G, S.edges)


variants(
    "greedy_spanner",
    by_full_search,
    {
        "exactly t times": {"strict": True},
        "not from the longest down": {"order": -1},
        "Sort the edges by length": {"order": 0},
        "not with t itself": {"bare": True},
        "count steps": {"weight": None},
        "Keep every node": {"all_nodes": False},
    },
)


@wrong("greedy_spanner", "does this exercise's job")
def networkx_spanner(G, t):
    return nx.spanner(G, 3, "length")


def edge_by_edge(
    G, centres, shorter=True, own=False, all_edges=False, changing=False, eager=False, zero=True
):
    ways = [(w, *pair) for u, v, w in G.edges(data="length") for pair in ((u, v), (v, u))]
    cluster, S = {centre: centre for centre in centres}, nx.empty_graph(G)
    for _, u, v in sorted(ways):
        if u not in cluster:
            if shorter or v in centres or not centres & set(G[u]):
                S.add_edge(u, v)
            if v in centres:
                cluster[u] = v
    for centre in centres if eager else ():
        for _, _, v in sorted(way for way in ways if way[1] == centre):
            S.add_edge(centre, v)
            if v in centres:
                break
    first, served = S if changing else S.copy(), set()
    for u in G:
        for _, _, v in sorted(way for way in ways if way[1] == u):
            if u not in cluster or v not in cluster or (first.has_edge(u, v) and not all_edges):
                continue
            if not (zero or cluster[v]):
                continue
            if (own or cluster[u] != cluster[v]) and (u, cluster[v]) not in served:
                served.add((u, cluster[v]))
                S.add_edge(u, v)
    return S


variants(
    "three_spanner",
    edge_by_edge,
    {
        "every edge shorter": {"shorter": False},
        "no edge to its own cluster": {"own": True},
        "that step 1 did not keep": {"all_edges": True},
        "still a candidate": {"changing": True},
        "Centres choose no edges": {"eager": True},
        "may be named 0": {"zero": False},
    },
)

NAME = "spanner_remainder"


@right(NAME)
def as_a_view(G, S):
    return nx.restricted_view(G, [], S.edges)


@wrong(NAME, "complement of `S`")
def graph_complement(G, S):
    return nx.complement(S)


@wrong(NAME, "(v, u) in `S`")
def ordered_pairs(G, S):
    return on_nodes_of(G, set(G.edges) - set(S.edges))


@wrong(NAME, "Keep every node")
def loses_bare_nodes(G, S):
    return nx.Graph([edge for edge in G.edges if not S.has_edge(*edge)])


@wrong(NAME, "changed an argument")
def removes_in_place(G, S):
    G.remove_edges_from(S.edges)
    return G


def with_numbers(
    G, threshold, strict=False, early=False, broker=-1, member=0, least=True, once=False
):
    label, marked = {}, set()
    while len(label) < len(G):
        unmarked = sorted(set(G) - marked)
        start = min(unmarked, key=G.degree) if least else unmarked[0]
        label[start], members, brokers = len(label), [start], []
        marked.add(start)
        while members or brokers:
            node = members.pop(member) if members else brokers.pop(broker)
            new = sorted(set(G[node]) - marked)
            for other in new:
                marked |= {other} if early else set(new)
                score = np.mean([neighbour in marked for neighbour in G[other]])
                joins = score > threshold if strict else score >= threshold
                label[other] = label[node] if joins else len(label)
                (members if joins else brokers).append(other)
        if once:
            break
    return label


variants(
    "lincom_fragments",
    with_numbers,
    {
        "equal to the threshold": {"strict": True},
        "before you score any": {"early": True},
        "Brokers wait on a stack": {"broker": 0},
        "wait in a queue": {"member": -1},
        "least degree": {"least": False},
        "in every component": {"once": True},
    },
)


@wrong("lincom_fragments", "One fragment should be")
def whole_percentages(G, threshold):
    return with_numbers(G, round(threshold, 2))


def by_votes(G, exponent, votes=1, rounding=np.ceil, sign=1):
    chosen = Counter()
    for u, v, similarity in G.to_directed().edges(data="similarity"):
        better = sum(sign * s > sign * similarity for *_, s in G.edges(u, data="similarity"))
        chosen[frozenset((u, v))] += better < rounding(G.degree[u] ** exponent)
    return on_nodes_of(G, [tuple(edge) for edge, count in chosen.items() if count >= votes])


variants(
    "local_sparsifier",
    by_votes,
    {
        "One end is enough": {"votes": 2},
        "Round the number of edges up": {"rounding": int},
        "not to the nearest": {"rounding": round},
        "rather than adding 1": {"rounding": lambda quota: int(quota) + 1},
        "least similar": {"sign": -1},
    },
)


@wrong("local_sparsifier", "already kept")
def skips_kept_edges(G, exponent):
    S = nx.empty_graph(G)
    for u, k in G.degree:
        free = sorted((-s, v) for _, v, s in G.edges(u, data="similarity") if v not in S[u])
        S.add_edges_from((u, v) for _, v in free[: math.ceil(k**exponent)])
    return S


@wrong("local_sparsifier", "lacks the edge")
def rounds_the_exponent(G, exponent):
    return by_votes(G, round(exponent, 2))
