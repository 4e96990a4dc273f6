"""The list of exercises, filled by the modules in `netcourse.exercises`."""

import difflib
import functools
import importlib
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from netcourse import exercises
from netcourse.checks.result import Result

Judge = Callable[[Any, np.random.Generator], object]
Entry = TypeVar("Entry")


@dataclass(frozen=True)
class Exercise:
    name: str
    points: int
    reference: str = ""  # the dotted name of its twin in `helpers`, if it has one
    forbidden: tuple[str, ...] = ()
    judge: Judge = lambda answer, rng: None
    # Fieldwork scores itself, from a runner and a seed. Any other exercise earns all or nothing.
    score: Callable[[Any, int], Result] | None = None


_EXERCISES: dict[str, Exercise] = {}
_collecting = ContextVar("collecting", default=_EXERCISES)


def exercise(
    points: int, reference: str = "", forbid: Sequence[str] = ()
) -> Callable[[Judge], Judge]:
    """Register a judge under its own name, which is also the name of the student's function.

    `reference` is the module of `helpers` that holds a function of that name. An answer may call
    neither that function nor any of the routines in `forbid`, given by their dotted names.
    """

    def decorate(judge: Judge) -> Judge:
        name = judge.__name__
        twin = f"{reference}.{name}" if reference else ""
        forbidden = (twin, *forbid) if twin else tuple(forbid)
        register(Exercise(name, points, twin, forbidden, judge))
        return judge

    return decorate


def register(entry: Exercise) -> None:
    known = _collecting.get()
    if entry.name in known:
        raise ValueError(f"There are two exercises called {entry.name!r}.")
    known[entry.name] = entry


def exercises_in(path: Path) -> dict[str, Exercise]:
    """The judges of a file outside the package. They join no list that `check` can see."""
    import_classes()
    token = _collecting.set(found := dict[str, Exercise]())
    try:
        exec(compile(path.read_bytes(), path, "exec"), {"__name__": path.stem})
    finally:
        _collecting.reset(token)
    return found


@functools.cache
def import_classes() -> None:
    for module in pkgutil.iter_modules(exercises.__path__):
        importlib.import_module(f"{exercises.__name__}.{module.name}")


def all_exercises() -> Mapping[str, Exercise]:
    import_classes()
    return _EXERCISES


def find_exercise(name: str) -> Exercise:
    return look_up(all_exercises(), name, "exercise")


def look_up(entries: Mapping[str, Entry], name: str, kind: str) -> Entry:
    if not isinstance(name, str):
        raise TypeError(f"Give the name of the {kind} first, in quotes.")
    if name not in entries:
        near = difflib.get_close_matches(name, list(entries), n=1)
        advice = f" Did you mean {near[0]!r}?" if near else ""
        raise ValueError(f"There is no {kind} called {name!r}.{advice}")
    return entries[name]
