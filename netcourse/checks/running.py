"""Run an answer on one case. In grading, only this part shares a process with student code."""

import inspect
import io
import linecache
import pickle
import traceback
import warnings
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from typing import Any

from netcourse.checks.guards import watch_calls
from netcourse.checks.limits import TooSlow, stopwatch, within
from netcourse.checks.plain import plain
from netcourse.checks.private_parts import private_part_in

SECONDS_PER_REQUEST = 10
MAX_PRINTED = 1500  # characters

# For errors that students often meet, and whose own words do not lead to the cause.
_ADVICE = {
    "type int which has no callable log": "NumPy cannot hold so large an integer. Use `math.log`.",
    "array as an adjacency matrix": (
        "`rng.choice` turns a list of pairs into an array. Draw positions in the list instead."
    ),
}


@dataclass(frozen=True)
class Request:
    """Call the answer once for each of `seeds`. A seed of None means "pass no seed"."""

    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    seeds: Sequence[int | None]
    forbidden: tuple[str, ...]
    host: Callable[[Any], Any] | None = None  # answers for the first argument, a Site
    variable: str = ""  # with this, nothing is called, and the reply holds that variable's value


@dataclass
class Reply:
    """One plain value for each call that returned, and the hint if something went wrong."""

    values: list[Any] = field(default_factory=list)
    problem: str = ""
    shows_case: bool = True
    error: str = ""  # the name of the exception's class, if there was one
    printed: str = ""  # by the last call
    seconds: float = 0  # that counted against the limit


class _Printed(io.TextIOBase):
    """Keeps the beginning of what is written to it."""

    text = ""

    def write(self, text: str) -> int:
        self.text += text[: MAX_PRINTED - len(self.text)]
        return len(text)


def run(answer: Any, request: Request) -> Reply:
    """Make the calls on a copy of the arguments, against the clock."""
    if request.variable:
        value, answer = answer, lambda: value
    args, kwargs = pickle.loads(pickle.dumps((request.args, request.kwargs)))
    before = pickle.dumps(plain((args, kwargs)))
    reply, printed, used = Reply(), _Printed(), stopwatch()
    if request.host:
        args[0].connect(request.host)
    called: list[str] = []

    def call(seed: int | None) -> None:
        seeding, printed.text = {} if seed is None else {"seed": seed}, ""
        reply.values.append(plain(answer(*args, **kwargs, **seeding)))

    def call_all() -> None:
        with watch_calls(request.forbidden, called):
            call(request.seeds[0])
        for seed in () if called else request.seeds[1:]:
            call(seed)

    with (
        redirect_stdout(printed),
        redirect_stderr(_Printed()),
        warnings.catch_warnings(action="ignore"),
    ):
        try:
            within(SECONDS_PER_REQUEST, call_all)
        except TooSlow as error:
            reply.error = TooSlow.__name__
            reply.problem = (
                f"Your function was still running after {SECONDS_PER_REQUEST} seconds"
                f"{_where(error, answer)}\nLook for a loop that never ends."
            )
        except (Exception, SystemExit) as error:
            reply.error, reply.problem = type(error).__name__, _raised(error, answer)
            reply.shows_case = not isinstance(error, NotImplementedError)
    reply.printed, reply.seconds = printed.text, used()

    if any(routine.startswith("helpers.") for routine in request.forbidden) and not called:
        called += filter(None, [private_part_in(answer)])
    if called:
        return Reply(problem=_refusal(called[0]), shows_case=False)
    # Pickles are the quick comparison, and also the one under which NaN equals itself.
    after = plain((args, kwargs))
    if pickle.dumps(after) != before and after != pickle.loads(before):
        return Reply(problem="Your function changed an argument that it was given. Work on a copy.")
    return reply


def _refusal(routine: str) -> str:
    return (
        f"Your answer calls `{routine}`, which does this exercise's job for you. "
        "Write the steps yourself."
    )


def _raised(error: BaseException, answer: Callable[..., Any]) -> str:
    if isinstance(error, NotImplementedError):
        frames = _own_frames(error, answer)
        name = f"`{frames[-1][0].f_code.co_name}`" if frames else "your function"
        return f"Not written yet: replace `raise NotImplementedError()` in {name} with your code."
    headline = f"Your function raised {type(error).__name__}{_where(error, answer)}"
    advice = [fix for sign, fix in _ADVICE.items() if sign in str(error)]
    return "\n".join(filter(None, [headline, str(error)[:500].rstrip(), *advice]))


def _where(error: BaseException, answer: Callable[..., Any]) -> str:
    """The innermost line that the student wrote, passing over lines inside libraries."""
    frames = _own_frames(error, answer)
    if not frames:
        return "."
    frame, number = frames[-1]
    if not number:  # Python gives no line for the jump at the end of a loop
        return "."
    line = linecache.getline(frame.f_code.co_filename, number).strip()
    return f" at line {number}: `{line}`" if line else f" at line {number}."


def _own_frames(error: BaseException, answer: Callable[..., Any]) -> list[tuple[Any, int]]:
    namespace = getattr(inspect.unwrap(answer), "__globals__", None)
    frames = traceback.walk_tb(error.__traceback__)
    return [(frame, number or 0) for frame, number in frames if frame.f_globals is namespace]
