"""What a lesson calls: `check` and `solved`."""

import functools
import inspect
import os
import sys
from collections.abc import Callable
from typing import Any

from IPython import get_ipython

from netcourse.checks import history  # noqa: F401  (it must start to listen in the set-up cell)
from netcourse.checks.forms import giving_the_usual_form
from netcourse.checks.judging import judge
from netcourse.checks.registry import find_exercise
from netcourse.checks.result import Result
from netcourse.checks.running import Reply, Request, run

_passing: dict[str, Callable[..., Any]] = {}


def check(name: str, answer: Any) -> Result:
    """Judge `answer` as a solution to the exercise `name`. A wrong answer does not raise."""
    exercise = find_exercise(name)
    result = _as_graded(name) if _is_validating() else None
    if result is None:
        result = judge(exercise, functools.partial(_run_here, name, answer))
    if result.passed and callable(answer):
        _passing[name] = answer
    else:
        _passing.pop(name, None)
    return tell_validate(result)


def _run_here(name: str, answer: Any, request: Request) -> Reply:
    if request.variable not in ("", name):
        answer = vars(sys.modules["__main__"]).get(request.variable)
    if not request.variable and not callable(answer):
        problem = f"`{name}` should be a function. Run the cell that defines it again."
        return Reply(problem=problem, shows_case=False)
    return run(answer, request)


def _is_validating() -> bool:
    return os.environ.get("NBGRADER_EXECUTION") == "validate"


def tell_validate(result: Result) -> Result:
    """nbgrader's Validate shows a failing cell's stderr, and nothing else of its output."""
    if _is_validating() and not result.passed:
        print(result, file=sys.stderr)
    return result


def _as_graded(name: str) -> Result | None:
    from netcourse.grading.total import validated  # which imports this module

    return validated(name)


def solved(*answers: Callable[..., Any]) -> bool:
    """Have these functions, as now defined, passed their checks? If not, say so in one line.

    If they have, then for the rest of the cell they give their results in the usual form: a list
    for a generator, say. So whatever passes can be drawn.
    """
    passed = [inspect.unwrap(answer) for answer in _passing.values()]
    waiting = [answer for answer in answers if inspect.unwrap(answer) not in passed]
    if waiting:
        name = getattr(waiting[0], "__name__", "your function")
        print(f"Run this cell again once {name} has passed its check.")
    elif shell := get_ipython():
        _wrap_for_this_cell(shell, sys._getframe(1).f_globals, answers)
    return not waiting


def _wrap_for_this_cell(shell: Any, names: dict[str, Any], answers: tuple[object, ...]) -> None:
    own = {name: f for name, f in _passing.items() if f in answers and names.get(name) is f}
    wrapped = {name: giving_the_usual_form(function) for name, function in own.items()}

    def unwrap(_: object) -> None:
        names.update({name: own[name] for name in own if names.get(name) is wrapped[name]})
        shell.events.unregister("post_run_cell", unwrap)

    names.update(wrapped)
    shell.events.register("post_run_cell", unwrap)
