"""Notice when a running answer calls a routine that would do its job for it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any


@contextmanager
def watch_calls(routines: tuple[str, ...], called: list[str]) -> Iterator[None]:
    """Append to `called` each of `routines` (dotted names) that runs inside the block.

    A routine is known by its package and its own name. That needs no import, and sees through
    aliases and through the wrappers that libraries put around their functions.
    """
    names = {routine.rpartition(".")[2] for routine in routines}

    def notice(frame: FrameType, event: str, function: Any) -> None:
        if event == "call" and frame.f_code.co_name in names:
            name, module = frame.f_code.co_name, frame.f_globals.get("__name__")
        elif event == "c_call" and function.__name__ in names:
            name = function.__name__
            module = function.__module__ or type(function.__self__).__module__
        else:
            return
        package = str(module).partition(".")[0]
        called.extend(r for r in routines if r.startswith(f"{package}.") and r.endswith(f".{name}"))

    previous = sys.getprofile()
    sys.setprofile(notice if routines else previous)
    try:
        yield
    finally:
        sys.setprofile(previous)
