"""Write cases and returned values in a form that a student can read and paste."""

import itertools
import math
from typing import Any

import networkx as nx
import numpy as np

from netcourse.checks.plain import Opaque, PlainGraph
from netcourse.checks.running import Request

MAX_SHOWN = 24


def describe(value: Any) -> str:
    """A short text for plain data."""
    if isinstance(value, PlainGraph):
        if len(value.nodes) + len(value.edges) > MAX_SHOWN:
            return f"a graph with {len(value.nodes)} nodes and {len(value.edges)} edges"
        edges = ", ".join(sorted(map(describe_edge, value.edges))) or "none"
        return f"a graph with nodes {describe(value.nodes)} and edges {edges}"
    if isinstance(value, Opaque):
        return f"a {value.type_name}"
    if isinstance(value, float):
        return f"{value:.6g}"
    if isinstance(value, dict):
        return _listing([f"{describe(k)}: {describe(v)}" for k, v in value.items()], "{}")
    if isinstance(value, frozenset):
        return _listing(sorted(map(describe, value), key=lambda text: (len(text), text)), "{}")
    if isinstance(value, tuple):
        return _listing([describe(item) for item in value[: MAX_SHOWN + 1]], "[]")
    return repr(value)[:200]


def describe_edge(edge: Any) -> str:
    ends = list(edge) if isinstance(edge, tuple) else sorted(edge, key=repr)
    return f"({ends[0]!r}, {ends[-1]!r})"


def _listing(texts: list[str], brackets: str) -> str:
    shown = texts if len(texts) <= MAX_SHOWN else [*texts[:8], "..."]
    return brackets[0] + ", ".join(shown)[:800] + brackets[1]


def describe_call(name: str, request: Request, seed: int | None) -> str:
    """Code that makes the call again."""
    lines: list[str] = []
    graph_names = itertools.chain("GHJK", (f"G{i}" for i in itertools.count(5)))

    def code(value: Any) -> str:
        if isinstance(value, nx.Graph):
            graph = next(graph_names)
            nodes = [(node, data) if data else node for node, data in value.nodes(data=True)]
            edges = [(u, v, data) if data else (u, v) for u, v, data in value.edges(data=True)]
            lines.append(f"{graph} = nx.{type(value).__name__}()")
            lines.append(f"{graph}.add_nodes_from({code(nodes)})")
            lines.append(f"{graph}.add_edges_from({code(edges)})")
            return graph
        if isinstance(value, np.ndarray):
            content = value.tolist()
            if not value.size:
                return f"np.zeros({value.shape}, dtype={str(value.dtype)!r})"
            is_usual = np.array(content).dtype == value.dtype
            return f"np.array({code(content)}{'' if is_usual else f', dtype={str(value.dtype)!r}'})"
        if isinstance(value, np.generic):
            return code(value.item())
        if isinstance(value, float) and not math.isfinite(value):
            return f"float('{value}')"
        if type(value) is dict:
            return "{" + ", ".join(f"{code(k)}: {code(v)}" for k, v in value.items()) + "}"
        if type(value) is list:
            return f"[{', '.join(map(code, value))}]"
        if type(value) is tuple:
            return f"({', '.join(map(code, value))}{',' * (len(value) == 1)})"
        return repr(value)

    keywords = request.kwargs | ({} if seed is None else {"seed": seed})
    arguments = [code(value) for value in request.args]
    arguments += [f"{keyword}={code(value)}" for keyword, value in keywords.items()]
    return "\n".join([*lines, f"{name}({', '.join(arguments)})"])
