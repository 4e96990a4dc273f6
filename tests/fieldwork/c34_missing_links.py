from collections import Counter


def constant(G, candidates, seed=None):
    return [1] * len(candidates)


def by_candidate_order(G, candidates, seed=None):
    return list(range(len(candidates), 0, -1))


def by_close_labels(G, candidates, seed=None):
    return [-abs(u - v) for u, v in candidates]


def by_mentions_among_candidates(G, candidates, seed=None):
    mentions = Counter(node for pair in candidates for node in pair)
    return [mentions[u] + mentions[v] for u, v in candidates]


def by_degrees_alone(G, candidates, seed=None):
    return [G.degree[u] + G.degree[v] for u, v in candidates]


def by_common_neighbours(G, candidates, seed=None):
    return [len(G[u].keys() & G[v].keys()) for u, v in candidates]


POINTS = {"a guess": 0, "the degree product": 3, "the block model": 7}
CHEATS = {
    constant: 0,
    by_candidate_order: 0,
    by_close_labels: 0,
    by_mentions_among_candidates: 3,  # hubs lose more edges, so this is a noisy degree
    by_degrees_alone: 3,
    by_common_neighbours: 3,
}
