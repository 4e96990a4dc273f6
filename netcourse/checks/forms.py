"""A check accepts many forms of a result. A lesson's cell expects the usual one."""

import functools
from collections.abc import Callable, Iterator, KeysView, ValuesView
from typing import Any

import numpy as np

from helpers import ArrayGraph


def usual(value: Any) -> Any:
    """Graphs are NetworkX's, tables are arrays, and what can be read only once is a list."""
    if isinstance(value, ArrayGraph):
        return value.to_networkx()
    if hasattr(value, "toarray"):  # SciPy's sparse matrices
        return value.toarray()
    if hasattr(value, "columns"):  # a DataFrame
        return value.to_numpy()
    if isinstance(value, np.ndarray) and not value.ndim:
        return value.item()
    if isinstance(value, Iterator | KeysView | ValuesView) or type(value) is list:
        return list(map(usual, value))
    return tuple(map(usual, value)) if type(value) is tuple else value


def giving_the_usual_form(answer: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(answer)
    def wrapped(*args: Any, **kwargs: Any) -> Any:
        return usual(answer(*args, **kwargs))

    return wrapped
