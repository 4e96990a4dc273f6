"""Run a cell that shows a student's work on every form of result that its checks accept."""

import contextlib
import functools
import io
import numbers
import types

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pandas as pd
from scipy import sparse

from helpers import ArrayGraph, plotting
from netcourse import check
from netcourse.checks.registry import all_exercises

LIST, PARTS = list | np.ndarray, list | np.ndarray | tuple
FORMS = {
    "generator": (PARTS, lambda items: (item for item in items)),
    "tuple": (LIST, tuple),
    "list": (PARTS | set | frozenset, lambda v: v.tolist() if hasattr(v, "tolist") else list(v)),
    "array": (list | tuple, np.array),
    "sparse": (np.ndarray, sparse.csr_array),
    "values": (PARTS, lambda items: dict(enumerate(items)).values()),
    "keys": (LIST | set | frozenset, lambda items: dict.fromkeys(items).keys()),
    "pandas": (LIST | dict, lambda v: pd.DataFrame(v) if np.ndim(v) == 2 else pd.Series(v)),
    "mapping": (dict, types.MappingProxyType),
    "scalar array": (numbers.Real, np.array),
    "view": (nx.Graph, lambda G: G.subgraph(G)),
    "array graph": (nx.Graph, ArrayGraph.from_networkx),
}


def in_form(function, kind, convert):
    @functools.wraps(function)
    def answer(*args, **kwargs):
        value = function(*args, **kwargs)
        if isinstance(value, tuple):  # several results
            value = tuple(convert(part) if isinstance(part, kind) else part for part in value)
            return convert(value) if convert is FORMS["generator"][1] else value
        return convert(value) if isinstance(value, kind) else value

    return answer


def shown(source, namespace):
    """What the cell prints, and the pixels of its figures."""
    pictures, printed, show = [], io.StringIO(), plotting.show

    def keep(*_):
        plt.gcf().canvas.draw()
        pictures.append(np.array(plt.gcf().canvas.buffer_rgba()).tobytes())
        plt.close("all")

    plotting.show = keep
    try:
        with contextlib.redirect_stdout(printed):
            exec(source, dict(namespace))
    finally:
        plotting.show = show
    return printed.getvalue(), pictures


def try_every_form(source, lesson):
    names = [name for name in all_exercises() if name in compile(source, "", "exec").co_names]
    names = [name for name in names if name in lesson]
    assert names
    expected = shown(source, dict(lesson))
    for form, (kind, convert) in FORMS.items():
        namespace = dict(lesson)
        for name in names:
            answer = in_form(lesson[name], kind, convert)
            if check(name, answer):
                namespace[name] = answer
            else:
                check(name, lesson[name])
        try:
            got = shown(source, namespace)
        except Exception as error:
            raise AssertionError(
                f"{names} pass as {form}, and the cell raises {error!r}"
            ) from error
        # A graph in another form may list its nodes in another order.
        assert kind is nx.Graph or got == expected, f"{names} pass as {form}, but look different"
    for name in names:
        check(name, lesson[name])
