import random
from collections import Counter

import networkx as nx
import numpy as np
from scipy import optimize, special, stats

from helpers import sampling
from tests.proofs import right, wrong

NAME = "sample_subgraph_random_nodes"


@right(NAME)
def view_and_global_generator(G, p, seed=None):
    random.seed(seed)
    return G.subgraph(node for node in sorted(G, reverse=True) if random.random() >= 1 - p)


@right(NAME)
def size_first(G, p, seed=None):
    rng = np.random.default_rng(seed)
    return sampling.induced_subgraph_sampling(G, rng.binomial(len(G), p), rng)


@wrong(NAME, "always have 2 nodes")
def fixed_size(G, p, seed=None):
    return G.subgraph(random.Random(seed).sample(list(G), round(p * len(G))))


@wrong(NAME, "probability 1 - p")
def drops_with_p(G, p, seed=None):
    rng = random.Random(seed)
    return G.subgraph([node for node in G if rng.random() > p])


@wrong(NAME, "all the nodes or none")
def reseeds_for_each_node(G, p, seed=None):
    return G.subgraph([node for node in G if random.Random(seed).random() < p])


@wrong(NAME, "no kept neighbour")
def loses_isolated_nodes(G, p, seed=None):
    return nx.Graph(list(sampling_by_hand(G, p, seed).edges))


@wrong(NAME, "should be kept with probability")
def off_by_a_fifth(G, p, seed=None):
    return sampling_by_hand(G, p * 1.2 if p < 0.5 else p, seed)


@wrong(NAME, "Every seed gave the same result")
def fixed_seed(G, p, seed=None):
    return sampling_by_hand(G, p, 42)


@wrong(NAME, "same seed gave two different results")
def ignores_the_seed(G, p, seed=None):
    return sampling_by_hand(G, p, None)


@wrong(NAME, "changed an argument")
def removes_nodes_in_place(G, p, seed=None):
    G.remove_nodes_from(set(G) - set(sampling_by_hand(G, p, seed)))
    return G


@wrong(NAME, "Labels need not run from 0")
def relabels(G, p, seed=None):
    return nx.convert_node_labels_to_integers(sampling_by_hand(G, p, seed))


def sampling_by_hand(G, p, seed):
    rng = random.Random(seed)
    return G.subgraph([node for node in G if rng.random() < p])


@wrong(NAME, "With p = 0.003")
def coin_with_a_hundred_sides(G, p, seed=None):
    rng = random.Random(seed)
    return G.subgraph([node for node in G if rng.randrange(100) < 100 * p])


@wrong(NAME, "With p = 0.003")
def rounds_p(G, p, seed=None):
    return sampling_by_hand(G, round(p, 2), seed)


NAME = "binned_density"


def counts_in(degrees, bins):
    return np.histogram(degrees, np.asarray(bins) - 0.5)[0]


@right(NAME)
def half_integer_edges(degrees, bins):
    return list(counts_in(degrees, bins) / np.diff(bins) / len(degrees))


@wrong(NAME, "divide each share by the bin's width")
def mass_as_density(degrees, bins):
    return counts_in(degrees, bins) / len(degrees)


@wrong(NAME, "including the isolated ones")
def histogram_density(degrees, bins):
    return np.histogram(degrees, bins, density=True)[0]


@wrong(NAME, "includes its right edge")
def closed_last_bin(degrees, bins):
    return np.histogram(degrees, bins)[0] / np.diff(bins) / len(degrees)


@wrong(NAME, "bin that starts there")
def open_on_the_left(degrees, bins):
    return counts_in(degrees, bins + 1) / np.diff(bins) / len(degrees)


NAME = "complementary_cdf"


@right(NAME)
def by_definition(degrees):
    k = sorted(set(degrees))
    return [k, [sum(degree >= value for degree in degrees) / len(degrees) for value in k]]


@wrong(NAME, "Include the nodes at k itself")
def one_minus_cdf(degrees):
    k, counts = np.unique(degrees, return_counts=True)
    return k, 1 - np.cumsum(counts) / len(degrees)


@wrong(NAME, "each distinct degree once")
def rank_plot(degrees):
    return np.sort(degrees), np.arange(len(degrees), 0, -1) / len(degrees)


@wrong(NAME, "increasing order")
def unsorted(degrees):
    k = list(set(degrees))
    return k, [np.mean(degrees >= value) for value in k]


@wrong(NAME, "Degree 0 counts too")
def drops_zeros(degrees):
    return by_definition(degrees[degrees > 0])


NAME = "power_law_exponent"


def best_on_grid(tail, k_min, sign=1):
    grid = np.arange(1.1, 6.001, 0.01)
    likelihood = -grid * np.log(tail).sum() - len(tail) * np.log(special.zeta(grid, k_min))
    return grid[np.argmax(sign * likelihood)]


@right(NAME)
def grid_search(degrees, k_min):
    return best_on_grid([k for k in degrees if k >= k_min], k_min)


@right(NAME)
def root_of_the_derivative(degrees, k_min):
    def slope(gamma):
        step = np.log(special.zeta(gamma + 1e-5, k_min) / special.zeta(gamma - 1e-5, k_min))
        return np.log(degrees[degrees >= k_min]).mean() + step / 2e-5

    return optimize.brentq(slope, 1.1, 6)


@wrong(NAME, "continuous power law")
def continuous_formula(degrees, k_min):
    return 1 + 1 / np.log(degrees[degrees >= k_min] / k_min).mean()


@wrong(NAME, "slope of a line")
def least_squares(degrees, k_min):
    k, counts = np.unique(degrees[degrees >= k_min], return_counts=True)
    return -np.polyfit(np.log(k), np.log(counts), 1)[0]


@wrong(NAME, "Check the sign")
def least_likely(degrees, k_min):
    return best_on_grid(degrees[degrees >= k_min], k_min, sign=-1)


@wrong(NAME, "starts at `k_min`")
def riemann_zeta(degrees, k_min):
    return best_on_grid(degrees[degrees >= k_min], 1)


@wrong(NAME, "even if no node")
def zeta_from_the_smallest_degree(degrees, k_min):
    return best_on_grid(degrees[degrees >= k_min], degrees[degrees >= k_min].min())


@wrong(NAME, "equal to `k_min`")
def strictly_above(degrees, k_min):
    return best_on_grid(degrees[degrees > k_min], k_min)


NAME = "induced_subgraph_sampling"


@right(NAME)
def shuffled_labels(G, n, seed=None):
    np.random.seed(seed)
    return nx.induced_subgraph(G, np.random.permutation(list(G))[:n])


@wrong(NAME, "without replacement")
def nodes_with_replacement(G, n, seed=None):
    return G.subgraph(random.Random(seed).choices(list(G), k=n))


@wrong(NAME, "not the edge between them")
def nodes_alone(G, n, seed=None):
    return nx.empty_graph(random.Random(seed).sample(list(G), n))


@wrong(NAME, "equally likely")
def consecutive_nodes(G, n, seed=None):
    start = random.Random(seed).randrange(len(G))
    return G.subgraph((list(G) * 2)[start : start + n])


@wrong(NAME, "Labels need not run from 0")
def positions_as_labels(G, n, seed=None):
    return G.subgraph(random.Random(seed).sample(range(len(G)), n))


@wrong(NAME, "end up isolated")
def induced_edges_alone(G, n, seed=None):
    return nx.Graph(list(shuffled_labels(G, n, seed).edges))


NAME = "incident_subgraph_sampling"


@right(NAME)
def sampled_edge_list(G, n, seed=None):
    return nx.Graph(random.Random(seed).sample(list(G.edges), n))


@wrong(NAME, "drawn twice")
def edges_with_replacement(G, n, seed=None):
    return nx.Graph(random.Random(seed).choices(list(G.edges), k=n))


@wrong(NAME, "Keep just the n edges")
def stars(G, n, seed=None):
    return nx.Graph(G.edges(random.Random(seed).sample(list(G), min(n, len(G)))))


@wrong(NAME, "no sampled edge touches")
def keeps_all_nodes(G, n, seed=None):
    return nx.compose(nx.empty_graph(G), sampled_edge_list(G, n, seed))


@wrong(NAME, "pick a node and then one of its edges")
def node_first(G, n, seed=None):
    return by_rejection(G, n, seed)


@wrong(NAME, "Draw positions")
def array_of_pairs(G, n, seed=None):
    return nx.Graph(np.random.default_rng(seed).choice(list(G.edges), n, replace=False))


NAME = "edge_sampling_with_induction"


@right(NAME)
def on_top_of_the_helper(G, n, seed=None):
    return G.subgraph(sampling.incident_subgraph_sampling(G, n, seed))


@wrong(NAME, "not the edge between them")
def no_induction(G, n, seed=None):
    return sampled_edge_list(G, n, seed)


@wrong(NAME, "same edge twice")
def induces_repeated_draws(G, n, seed=None):
    return G.subgraph(edges_with_replacement(G, n, seed))


@wrong(NAME, "takes nodes, not edges")
def subgraph_of_edges(G, n, seed=None):
    return G.subgraph(random.Random(seed).sample(list(G.edges), n))


@wrong(NAME, "n counts the edges")
def draws_nodes(G, n, seed=None):
    return G.subgraph(random.Random(seed).sample(list(G), n))


@wrong(NAME, "When every edge is drawn")
def finds_the_ends_by_identity(G, n, seed=None):
    drawn = random.Random(seed).sample(list(G.edges), n)
    return G.subgraph(node for node in G if any(node is u or node is v for u, v in drawn))


NAME = "ks_distance"


def gaps(first, second, values):
    return np.array([np.mean(first <= k) - np.mean(second <= k) for k in values])


@right(NAME)
def running_totals(first, second):
    size = max(first.max(), second.max()) + 1
    F, G = (np.bincount(x, minlength=size).cumsum() / len(x) for x in (first, second))
    return np.abs(F - G).max()


@wrong(NAME, "absolute value")
def one_sided(first, second):
    return gaps(first, second, [*first, *second]).max()


@wrong(NAME, "not just in one")
def one_list_only(first, second):
    return np.abs(gaps(first, second, first)).max()


@wrong(NAME, "cumulative shares")
def compares_histograms(first, second):
    a, b = Counter(first), Counter(second)
    return max(abs(a[k] / len(first) - b[k] / len(second)) for k in a | b)


@wrong(NAME, "degree 0 too")
def starts_at_one(first, second):
    return np.abs(gaps(first, second, range(1, max(*first, *second) + 1))).max()


@wrong(NAME, "scipy.stats.ks_2samp")
def calls_scipy(first, second):
    return stats.ks_2samp(first, second).statistic


NAME = "random_node_edge_sampling"


@right(NAME)
def by_rejection(G, n, seed=None):
    rng, found = random.Random(seed), set()
    while len(found) < n:
        node = rng.choice(list(G))
        if G[node]:
            found.add(frozenset((node, rng.choice(list(G[node])))))
    return nx.Graph(map(tuple, found))


@right(NAME)
def by_weights(G, n, seed=None):
    edges = list(G.edges)
    weights = np.array([1 / G.degree[u] + 1 / G.degree[v] for u, v in edges])
    drawn = np.random.default_rng(seed).choice(len(edges), n, False, weights / weights.sum())
    return G.edge_subgraph(edges[i] for i in drawn)


@wrong(NAME, "all equally likely")
def uniform_edges(G, n, seed=None):
    return sampled_edge_list(G, n, seed)


@wrong(NAME, "in either direction")
def counts_both_directions(G, n, seed=None):
    rng, found = random.Random(seed), set()
    while len(found) < n:
        node = rng.choice([node for node in G if G[node]])
        found.add((node, rng.choice(list(G[node]))))
    return nx.Graph(list(found))


@wrong(NAME, "IndexError at line")
def trips_on_isolated_nodes(G, n, seed=None):
    rng, sample = random.Random(seed), nx.Graph()
    while sample.number_of_edges() < n:
        node = rng.choice(list(G))
        sample.add_edge(node, rng.choice(list(G[node])))
    return sample


@wrong(NAME, "whether or not you have it already")
def picks_among_unused_edges(G, n, seed=None):
    rng, sample = random.Random(seed), nx.Graph()
    while sample.number_of_edges() < n:
        node = rng.choice(list(G))
        if unused := [other for other in G[node] if not sample.has_edge(node, other)]:
            sample.add_edge(node, rng.choice(unused))
    return sample
