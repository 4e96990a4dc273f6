"""Communities by way of a spanner: LINCOM's fragments, and the pipeline that ends in Louvain."""

from collections import deque
from collections.abc import Hashable
from typing import NamedTuple

import networkx as nx
import numpy as np

from helpers.communities import membership
from helpers.graph import ArrayGraph, Partition, Seed, as_arrays
from helpers.sparsify.similarity import jaccard_weights
from helpers.sparsify.spanners import baswana_sen_spanner, spanner_remainder
from helpers.structure import as_simple, numbered_by_size


def lincom_fragments(G: nx.Graph | ArrayGraph, threshold: float = 0.66) -> dict[Hashable, int]:
    """Each node's fragment after one LINCOM traversal, numbered from 0 for the largest.

    Visiting a node marks its neighbours. One that is newly marked joins the visited node's fragment
    if the marked share of its own neighbours reaches `threshold`. Otherwise it is a broker, which
    starts a fragment and waits until no other node does. Each component is entered at a node of
    least degree, and ties go by G's node order. Weights play no part. Takes O(N log N + M) time.
    Basuchowdhuri and others, Knowledge and Information Systems 59, 1 (2019).

    Examples
    --------
    >>> lincom_fragments(nx.barbell_graph(3, 0))
    {0: 0, 1: 0, 2: 0, 3: 1, 4: 1, 5: 1}
    """
    graph = as_simple(G, "LINCOM")
    if not 0 <= threshold <= 1:
        raise ValueError(f"threshold must lie between 0 and 1, not {threshold}.")
    A = graph.matrix()
    indptr, indices = A.indptr.tolist(), A.indices.tolist()
    neighbours = [indices[start:stop] for start, stop in zip(indptr, indptr[1:])]

    fragment, marked = list(range(len(graph))), set()
    for start in np.argsort(graph.degrees, kind="stable").tolist():
        if start in marked:
            continue
        marked.add(start)
        waiting = deque([start])
        brokers: list[int] = []
        while waiting or brokers:
            node = waiting.popleft() if waiting else brokers.pop()
            new = [other for other in neighbours[node] if other not in marked]
            marked.update(new)
            for other in new:
                score = len(marked.intersection(neighbours[other])) / len(neighbours[other])
                if score >= threshold:
                    fragment[other] = fragment[node]
                    waiting.append(other)
                else:
                    brokers.append(other)
    return dict(zip(graph.labels.tolist(), numbered_by_size(np.array(fragment)).tolist()))


def louvain_from(
    G: nx.Graph | ArrayGraph, start: Partition | None = None, seed: Seed = None
) -> dict[Hashable, int]:
    """Louvain begun at the partition `start`, or with every node alone. Weights play no part.

    This is python-louvain, since igraph's far quicker Louvain cannot be given a start.

    Examples
    --------
    >>> louvain_from(nx.barbell_graph(3, 0), dict(enumerate([0, 0, 1, 2, 3, 3])), seed=1)
    {0: 0, 1: 0, 2: 0, 3: 1, 4: 1, 5: 1}
    """
    from community import community_louvain  # another package may own `community` itself

    graph = as_simple(G, "This Louvain")
    labels = graph.labels.tolist()
    bare = ArrayGraph(np.arange(len(graph)), graph.sources, graph.targets).to_networkx()
    groups = None if start is None else dict(enumerate(membership(labels, start).tolist()))
    own_seed = int(np.random.default_rng(seed).integers(2**32))
    found = community_louvain.best_partition(bare, groups, random_state=own_seed)
    return dict(zip(labels, numbered_by_size(np.array([found[i] for i in bare])).tolist()))


class Stages(NamedTuple):
    spanner: ArrayGraph
    remainder: ArrayGraph
    fragments: dict[Hashable, int]
    partition: dict[Hashable, int]


def pipeline(
    G: nx.Graph | ArrayGraph, t: int = 3, threshold: float = 0.66, seed: Seed = None
) -> Stages:
    """Remove a t-spanner under Jaccard lengths, fragment the rest, and start Louvain on G there.

    Weights play no part. Basuchowdhuri, Sikdar, Shreshtha and Majumder, CoDS (2016).

    Examples
    --------
    >>> pipeline(nx.barbell_graph(3, 0), seed=1).partition
    {0: 0, 1: 0, 2: 0, 3: 1, 4: 1, 5: 1}
    """
    graph, rng = as_arrays(G), np.random.default_rng(seed)
    spanner = baswana_sen_spanner(graph, t, jaccard_weights(graph), rng)
    remainder = spanner_remainder(graph, spanner)
    fragments = lincom_fragments(remainder, threshold)
    return Stages(spanner, remainder, fragments, louvain_from(graph, fragments, rng))
