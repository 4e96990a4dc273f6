"""Make a student's own machine lack what grading may lack, so that `check` foretells the mark.

This guards against surprises, and not against code that sets out to get round it.
"""

import functools
import os
import sys
from importlib import metadata
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from netcourse.sandbox.containment import libraries

_REFUSED_EVENTS = {"os.fork", "os.system", "socket.connect", "subprocess.Popen"}


def rehearse() -> None:
    sys.meta_path.insert(0, _OnlyTheCourse())
    readable = {*libraries(), Path.cwd().resolve(), Path(sys.base_prefix).resolve()}

    def refuse(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _REFUSED_EVENTS:
            raise PermissionError("grading allows no network and no other program")
        if event == "open" and isinstance(arguments[0], str) and arguments[0] != os.devnull:
            path = Path(arguments[0]).resolve()
            if readable.isdisjoint([path, *path.parents]):
                raise PermissionError(f"grading cannot open {arguments[0]!r}")

    sys.addaudithook(refuse)


class _OnlyTheCourse:
    """Hides the installed packages that the course does not bring with it."""

    def find_spec(self, name: str, *_: object) -> None:
        if "." not in name and name not in sys.stdlib_module_names and name in _foreign_modules():
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


@functools.cache
def _foreign_modules() -> set[str]:
    installed = {canonicalize_name(d.name): d for d in metadata.distributions() if d.name}
    if "netcourse" not in installed:  # as when it runs from PYTHONPATH
        return set()
    ours, waiting = set(), [(canonicalize_name("netcourse"), "")]
    while waiting:
        name, extra = waiting.pop()
        if name in installed and (name, extra) not in ours:
            ours.add((name, extra))
            for needed in map(Requirement, installed[name].requires or []):
                if not needed.marker or needed.marker.evaluate({"extra": extra}):
                    waiting += [(canonicalize_name(needed.name), e) for e in ("", *needed.extras)]
    return {
        module
        for module, providers in metadata.packages_distributions().items()
        if not any((canonicalize_name(provider), "") in ours for provider in providers)
    }
