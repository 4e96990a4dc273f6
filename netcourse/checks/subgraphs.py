"""Expectations that many sampling exercises share."""

from collections.abc import Mapping
from typing import Any

import networkx as nx

from netcourse.checks.cases import ends
from netcourse.checks.describing import describe, describe_edge
from netcourse.checks.diagnosis import Wrong
from netcourse.checks.expectations import as_graph, expect
from netcourse.checks.plain import PlainGraph


def as_subgraph(value: Any, G: nx.Graph) -> PlainGraph:
    """A graph whose nodes and edges all come from the simple undirected graph G."""
    sample = as_graph(value)
    for node in sample.nodes:
        if node not in G:
            raise Wrong(
                f"Your sample has the node {describe(node)}, which is not in `G`. Labels need not "
                "run from 0 to N - 1: choose from `list(G)`, and keep the labels as they are."
            )
    for edge in sample.edges:
        if len(edge) != 2 or not G.has_edge(*edge):
            raise Wrong(f"Your sample has the edge {describe_edge(edge)}, which is not in `G`.")
    return sample


def as_induced(value: Any, G: nx.Graph) -> PlainGraph:
    """A subgraph with every edge of G that joins two of its nodes."""
    sample = as_subgraph(value, G)
    for u in sample.nodes:
        for v in sample.nodes.intersection(G[u]):
            if frozenset((u, v)) not in sample.edges:
                raise Wrong(
                    f"Your sample has the nodes {u!r} and {v!r} but not the edge between them. "
                    "An induced subgraph has every edge of `G` that joins two of its nodes."
                )
    return sample


def as_edge_sample(value: Any, G: nx.Graph, n: int) -> PlainGraph:
    """A subgraph made of n edges and their ends."""
    sample = as_subgraph(value, G)
    size = len(sample.edges)
    count = f"Your sample has {size} edges, not {n}."
    expect(size <= n, f"{count} Keep just the n edges that you drew, and no others.")
    repeats = "An edge that is drawn twice, in either direction, counts only once."
    expect(size == n, count, {repeats: size >= 1})
    expect(
        sample.nodes == ends(sample.edges),
        "Your sample has nodes that no sampled edge touches. Keep only the edges' ends.",
    )
    return sample


def nodes_of(value: Any) -> frozenset[Any]:
    return as_graph(value).nodes


def edges_of(value: Any) -> frozenset[Any]:
    return as_graph(value).edges


def expect_edges(
    got: frozenset[Any], expected: frozenset[Any], mistakes: Mapping[str, frozenset[Any]]
) -> None:
    surplus = got - expected
    edge = min(map(describe_edge, surplus or expected - got), default="")
    expect(
        got == expected,
        f"Your graph {'should not have' if surplus else 'lacks'} the edge {edge}.",
        {hint: got == mistaken for hint, mistaken in mistakes.items()},
    )
