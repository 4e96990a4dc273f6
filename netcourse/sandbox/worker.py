"""The worker process: it runs a student's cells, and then calls their functions on request."""

import ast
import linecache
import os
import pickle
import traceback
from typing import IO, Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import netcourse
from netcourse.checks import notebook
from netcourse.checks.limits import TooSlow, within
from netcourse.checks.registry import find_exercise
from netcourse.checks.result import Result
from netcourse.checks.running import Reply, run
from netcourse.sandbox import protocol

SPARE_MB = 200


class Shell(InteractiveShell):
    def enable_gui(self, gui: str | None = None) -> None:
        """Lets `%matplotlib inline` through."""

    def init_virtualenv(self) -> None:
        """Keeps out the packages of whichever other environment is activated."""

    def system(self, command: str) -> None:
        """A contained worker can start no program, and `!pip` or `!ls` must not stop its cell."""

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """Nobody would see it, and it is slow to make."""


class _Definitions(ast.NodeTransformer):
    """Keeps a cell's imports, functions and classes, and the assignments that call nothing."""

    def visit_Module(self, module: ast.Module) -> ast.Module:
        def defines(statement: ast.stmt) -> bool:
            if isinstance(statement, ast.Assign | ast.AnnAssign):
                return not any(isinstance(part, ast.Call) for part in ast.walk(statement))
            kinds = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef
            return isinstance(statement, kinds)

        module.body = list(filter(defines, module.body))
        return module


def _free_check(name: str, answer: object) -> Result:
    """Stands in for `check`. The real verdict is reached in the other process."""
    return Result(name, find_exercise(name).points)


def _run_cell(shell: InteractiveShell, order: protocol.RunCell) -> Reply:
    error: BaseException | None
    shell.ast_transformers = [_Definitions()] if order.definitions_only else []
    try:
        within(order.seconds, lambda: shell.run_cell(order.source, store_history=True))
        outcome: Any = shell.last_execution_result
        error = outcome.error_before_exec or outcome.error_in_exec
    except TooSlow as late:
        error = late
    if error is None:
        return Reply()
    if isinstance(error, MemoryError):
        # If the cell still holds the memory, this ends the worker, and later answers get a new one.
        np.empty(SPARE_MB * 2**20, dtype=np.uint8)
    if isinstance(error, TooSlow):
        headline = f"TimeoutError: the cell was stopped after {order.seconds:g} seconds"
    else:
        message = error.msg if isinstance(error, SyntaxError) else error  # without a file's name
        headline = f"{type(error).__name__}: {str(message)[:500]}"
    lines = [
        f"line {number}: {linecache.getline(frame.f_code.co_filename, number).strip()}"
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_globals is shell.user_ns and number
    ]
    if isinstance(error, SyntaxError) and error.text:
        lines.append(f"line {error.lineno}: {error.text.strip()}")
    return Reply(problem="\n".join([headline, *lines[-5:]]))


def _run_answer(shell: InteractiveShell, order: protocol.RunAnswer) -> Reply:
    answer = shell.user_ns.get(order.name)
    if not callable(answer):
        return Reply(problem=f"There is no function called `{order.name}`.", shows_case=False)
    return run(answer, order.request)


def take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the grader's pipes out of the way of `print`, `input` and shell commands."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard_stream in (0, 1, 2):
        os.dup2(nowhere, standard_stream)
    return pipes


def make_shell() -> Shell:
    netcourse.check = notebook.check = _free_check
    return Shell.instance(config=Config({"HistoryManager": {"enabled": False}}))


def main() -> None:
    """A worker that starts from nothing, on systems where it cannot be forked."""
    serve(make_shell(), *take_pipes())


def serve(shell: Shell, orders: IO[bytes], replies: IO[bytes]) -> None:
    while True:  # until the grader ends this process, or closes the pipe
        order = pickle.loads(protocol.receive(orders))
        if isinstance(order, protocol.RunCell):
            reply = _run_cell(shell, order)
        else:
            reply = _run_answer(shell, order)
        protocol.send(replies, protocol.pack_reply(reply))
