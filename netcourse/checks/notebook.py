"""What a lesson calls: `check` and `solved`."""

import functools
import os
import sys
from collections.abc import Callable
from typing import Any

from netcourse.checks import history  # noqa: F401  (it must start to listen in the set-up cell)
from netcourse.checks.judging import judge
from netcourse.checks.registry import find_exercise
from netcourse.checks.result import Result
from netcourse.checks.running import run

_passing: dict[str, Callable[..., Any]] = {}


def check(name: str, answer: Callable[..., Any]) -> Result:
    """Judge `answer` as a solution to the exercise `name`. A wrong answer does not raise."""
    exercise = find_exercise(name)
    is_validating = os.environ.get("NBGRADER_EXECUTION") == "validate"
    result = _as_graded(name) if is_validating else None
    if result is None and callable(answer):
        result = judge(exercise, functools.partial(run, answer))
    elif result is None:
        hint = f"`{name}` should be a function. Run the cell that defines it again."
        result = Result(name, exercise.points, hint)

    if result.passed:
        _passing[name] = answer
    else:
        _passing.pop(name, None)
        # nbgrader's Validate shows a failing cell's stderr, and nothing else of its output.
        if is_validating:
            print(result, file=sys.stderr)
    return result


def _as_graded(name: str) -> Result | None:
    from netcourse.grading.total import validated  # which imports this module

    return validated(name)


def solved(*answers: Callable[..., Any]) -> bool:
    """Have these functions, as now defined, passed their checks? If not, say so in one line."""
    waiting = [a for a in answers if not any(a is passed for passed in _passing.values())]
    if waiting:
        name = getattr(waiting[0], "__name__", "your function")
        print(f"Run this cell again once {name} has passed its check.")
    return not waiting
