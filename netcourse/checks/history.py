"""The cells that this kernel has run, from which it can tell which notebook it serves."""

import time
from typing import Any, NamedTuple

from IPython import get_ipython


class Ran(NamedTuple):
    source: str | None  # None says that the cell has been deleted
    cell_id: str | None  # not every program that runs notebooks gives one
    at: float


ran: list[Ran] = []


def _note(info: Any) -> None:
    kernel, now = getattr(get_ipython(), "kernel", None), time.time()
    request = kernel.get_parent().get("metadata", {}) if kernel else {}
    ran.extend(Ran(None, cell_id, now) for cell_id in request.get("deletedCells", []))
    if info.store_history:
        ran.append(Ran(info.raw_cell, getattr(info, "cell_id", None), now))


if shell := get_ipython():
    # The cells so far, down to the one that is importing this.
    ran += [Ran(source, None, 0.0) for source in shell.history_manager.input_hist_raw]
    shell.events.register("pre_run_cell", _note)
