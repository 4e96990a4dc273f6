"""The worker process: it runs a student's cells, and then calls their functions on request."""

import asyncio
import builtins
import numbers
import os
import pickle
import sys
import traceback
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from types import FrameType
from typing import IO, Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import netcourse
from netcourse.checks import notebook
from netcourse.checks.limits import TooSlow, within
from netcourse.checks.plain import plain
from netcourse.checks.registry import find_exercise
from netcourse.checks.result import Result
from netcourse.checks.running import Reply, run
from netcourse.sandbox import outputs, protocol
from netcourse.sandbox.namespace import Namespace
from netcourse.sandbox.rehearsal import rehearse
from netcourse.sandbox.statements import GUARD, Journal, Statement, report_of

SPARE_MB = 200
MOST_ERRORS_SHOWN = 5  # of one cell


class Shell(InteractiveShell):
    def enable_gui(self, gui: str | None = None) -> None:
        """Lets `%matplotlib inline` through."""

    def init_virtualenv(self) -> None:
        """Keeps out the packages of whichever other environment is activated."""

    def system(self, command: str) -> None:
        """A contained worker can start no program, and `!pip` or `!ls` must not stop its cell."""

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """Nobody would see it, and it is slow to make."""


def _free_check(name: str, answer: object) -> Result:
    """Stands in for `check`. The real verdict is reached in the other process."""
    return Result(name, find_exercise(name).points)


class Kernel:
    """Carries out the grader's orders. Make it before containment, which refuses an event loop."""

    def __init__(self, shell: Shell) -> None:
        self._shell, self._journal, self._names = shell, Journal(), Namespace(shell.user_ns)
        shell.ast_transformers = [self._journal]
        shell.input_transformers_post.append(self._journal.mend)
        shell.loop_runner = asyncio.new_event_loop().run_until_complete
        setattr(builtins, GUARD, self)
        sys.path.append(os.getcwd())  # for a module that a cell writes

    def __getitem__(self, number: int) -> Statement:
        """The guard around a statement that is about to run."""
        self._names.remember_tools()
        return self._journal.statements[number]

    def serve(self, orders: IO[bytes], replies: IO[bytes]) -> None:
        self._pipes = orders, replies
        while True:  # until the grader ends this process, or closes the pipe
            match pickle.loads(protocol.receive(orders)):
                case protocol.RunCell() as order:
                    shown: list[outputs.Output] = []
                    with outputs.captured(shown) if order.shown else nullcontext():
                        reply = self._run_cell(order)
                    reply.values = shown
                case protocol.RunTest() as order:
                    reply = self._with_tools_uncovered_if_need_be(partial(self._run_test, order))
                case protocol.RunAnswer() as order:
                    reply = self._run_answer(order)
                case protocol.Explain(name):
                    missing, cause = self._names.needs(
                        {name} if name else self._journal.read_by_test, self._journal.statements
                    )
                    reply = Reply([*missing], *((cause.report, True, cause.error) if cause else ()))
                case protocol.Rehearse():
                    rehearse()
                    reply = Reply()
            protocol.send(replies, protocol.pack_reply(reply))

    def _run_cell(self, order: protocol.RunCell) -> Reply:
        statements, reports = self._journal.statements, []
        first = len(statements)
        error = self._execute(order.source, order.seconds, 0 if order.definitions_only else None)
        if isinstance(error, MemoryError):
            # If the cell still holds the memory, this ends the worker, and answers get a new one.
            np.empty(SPARE_MB * 2**20, dtype=np.uint8)
        if isinstance(error, TooSlow | MemoryError):
            lines = (n for frame, n in traceback.walk_tb(error.__traceback__) if _is_cell(frame))
            self._execute(order.source, order.seconds / 10, next(lines, 0) or 0)
            late = f"TimeoutError: the cell was stopped after {order.seconds:g} seconds"
            reports.append(late if isinstance(error, TooSlow) else f"MemoryError: {error}")
        elif error and len(statements) > first:
            statements[-1].fail(error)  # the last expression, which has no guard
        elif error:
            reports.append(f"{type(error).__name__}: {error}")
        reports[:0] = [statement.report for statement in statements[first:] if statement.error]
        return Reply(problem="\n".join(reports[:MOST_ERRORS_SHOWN]))

    def _execute(
        self, source: str, seconds: float, only_definitions_after: int | None
    ) -> BaseException | None:
        outcomes = []
        self._journal.only_definitions_after = only_definitions_after
        try:
            within(seconds, lambda: outcomes.append(self._shell.run_cell(source, True)))
        except TooSlow as late:
            return late
        finally:
            self._names.remember_tools()
        return outcomes[0].error_before_exec or outcomes[0].error_in_exec

    def _run_test(self, order: protocol.RunTest) -> Reply:
        with self._journal.strictly():
            error = self._execute(order.source, order.seconds, None)
        if isinstance(error, TooSlow):
            late = f"The test was stopped after {order.seconds:g} seconds."
            return Reply(problem=late, error=TooSlow.__name__)
        if error:
            return Reply(problem=report_of(error), error=type(error).__name__)
        value = getattr(self._shell.last_execution_result, "result", None)
        if isinstance(value, Result):
            return Reply(problem=value.hint)
        return Reply([plain(value)] if isinstance(value, numbers.Real | np.bool_) else [])

    def _run_answer(self, order: protocol.RunAnswer) -> Reply:
        variable = order.request.variable
        known, name = (
            (self._names.variables, variable) if variable else (self._names.tools, order.name)
        )
        if name not in known:
            problem = f"There is no {'variable' if variable else 'function'} called `{name}`."
            return Reply(problem=problem, shows_case=False, error=NameError.__name__)
        request = replace(order.request, host=self._ask_grader if order.has_host else None)
        return self._with_tools_uncovered_if_need_be(partial(run, known[name], request))

    def _with_tools_uncovered_if_need_be(self, attempt: Callable[[], Reply]) -> Reply:
        reply = attempt()
        if reply.error in (TypeError.__name__, AttributeError.__name__, NameError.__name__):
            with self._names.uncovered() as any_were_covered:
                second = attempt() if any_were_covered else reply
            return reply if second.error else second
        return reply

    def _ask_grader(self, node: object) -> Any:
        orders, replies = self._pipes
        protocol.send(replies, protocol.pack_question(node))
        return pickle.loads(protocol.receive(orders))


def _is_cell(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__") == "__main__"


def take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the grader's pipes out of the way of `print`, `input` and shell commands."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard_stream in (0, 1, 2):
        os.dup2(nowhere, standard_stream)
    return pipes


def make_shell() -> Shell:
    netcourse.check = notebook.check = _free_check
    for only_for_the_screen in ("bench", "total"):
        setattr(netcourse, only_for_the_screen, lambda *args, **kwargs: None)
    return Shell.instance(config=Config({"HistoryManager": {"enabled": False}}))


def main() -> None:
    """A worker that starts from nothing, on systems where it cannot be forked."""
    pipes = take_pipes()
    Kernel(make_shell()).serve(*pipes)
