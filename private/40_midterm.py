"""The judges of the sample midterm. Students never get this file."""

from math import comb

import networkx as nx
import numpy as np
from numpy.random import Generator

from netcourse import own_network
from netcourse.checks import Answer, as_number, cases, exercise, expect_close


def _own_degrees(answer: Answer) -> np.ndarray:
    return np.array([k for _, k in own_network(answer.student(), "40_midterm").degree])


@exercise(points=2)
def degree_at_an_end(answer: Answer, rng: Generator) -> None:
    k = _own_degrees(answer)
    expect_close(as_number(answer.value()), np.average(k, weights=k), tolerance=1e-3)


@exercise(points=3)
def isolated_in_sample(answer: Answer, rng: Generator) -> None:
    k = _own_degrees(answer)
    expect_close(as_number(answer.value()), 0.3 * np.sum(0.7**k), tolerance=1e-3)


@exercise(points=3)
def transitivity_from_edges(answer: Answer, rng: Generator) -> None:
    for sample in (cases.tiny_graph(rng), cases.larger_graph(rng), cases.larger_graph(rng, 20)):
        p = round(rng.uniform(0.5, 0.9), 2)
        closed = sum(nx.triangles(sample).values())
        triples = sum(comb(k, 2) for _, k in sample.degree)
        mistakes = {
            "This is the sample's own transitivity.": closed / triples,
            "The triples need their weights too.": closed / p**3 / triples,
            "Each triangle closes three triples.": closed / 3 / p / triples,
        }
        expect_close(as_number(answer(sample, p)), (closed / p**3) / (triples / p**2), mistakes)
