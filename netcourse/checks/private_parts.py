"""Notice an answer that is built on the private parts of `helpers`, as a pasted one would be.

Many of those are compiled, and so make no call that a profiler could see.
"""

import dis
import functools
import inspect
import sys
from collections.abc import Iterator
from types import CodeType, ModuleType
from typing import Any


def private_part_in(answer: Any) -> str:
    """The dotted name of one that `answer`, or a function that it uses, refers to; or ""."""
    waiting, seen = [answer], set()
    notebook = getattr(inspect.unwrap(answer), "__globals__", None)
    while waiting:
        value = waiting.pop()
        if not callable(value) or id(value) in seen:
            continue
        seen.add(id(value))
        name = f"{getattr(value, '__module__', '')}.{getattr(value, '__name__', '')}"
        if name.startswith("helpers."):
            if "._" in name:
                return name
        elif getattr(function := inspect.unwrap(value), "__globals__", False) is notebook:
            waiting += _used_by(function.__code__, function.__globals__)
    return ""


@functools.lru_cache(maxsize=256)
def _steps(code: CodeType) -> list[dis.Instruction]:
    return list(dis.get_instructions(code))


def _used_by(code: CodeType, names: dict[str, Any]) -> Iterator[Any]:
    """The objects that the code reaches through global names, imports and modules' attributes."""
    value = module = None
    for step in _steps(code):
        if step.opname == "LOAD_GLOBAL":
            value = names.get(step.argval)
        elif step.opname == "IMPORT_NAME":
            module = sys.modules.get(step.argval)
        elif step.opname in ("IMPORT_FROM", "LOAD_ATTR", "LOAD_METHOD"):
            owner = module if step.opname == "IMPORT_FROM" else value
            value = vars(owner).get(step.argval) if isinstance(owner, ModuleType) else None
        else:
            continue
        yield value
    for inner in code.co_consts:
        yield from _used_by(inner, names) if isinstance(inner, CodeType) else ()
