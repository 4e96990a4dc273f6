"""Open problems, in which a method earns points in steps as it beats named baselines."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from netcourse.checks.diagnosis import Wrong
from netcourse.checks.judging import MALFORMED, MALFORMED_HINT, Answer, Runner
from netcourse.checks.registry import Exercise, import_classes, look_up, register
from netcourse.checks.result import Result

SECONDS_IN_ALL = 40  # of processor time, for all the calls of one trial

Method = Callable[..., Any]
Trial = Callable[[Answer, np.random.Generator], Mapping[str, float]]


class Step(NamedTuple):
    bar: float
    points: int  # on top of those of the steps before it
    beats: str  # the baseline that falls short of it


@dataclass(frozen=True)
class Measure:
    name: str
    steps: Sequence[Step]  # from the easiest to the hardest
    lower_is_better: bool = False

    def reached(self, value: float) -> list[Step]:
        sign = -1 if self.lower_is_better else 1
        return [step for step in self.steps if sign * value >= sign * step.bar]

    def points(self, value: float) -> int:
        return sum(step.points for step in self.reached(value))

    def verdict(self, value: float) -> str:
        most, ahead = sum(s.points for s in self.steps), self.steps[len(self.reached(value)) :]
        text = (
            f"Your {self.name} is {value:.3g}, which earns {self.points(value)} of {most} points."
        )
        if ahead:
            side = "less" if self.lower_is_better else "more"
            text += (
                f" The next step, which beats {ahead[0].beats}, needs {ahead[0].bar:g} or {side}."
            )
        return text


@dataclass(frozen=True)
class Fieldwork:
    name: str
    trial: Trial
    measures: Sequence[Measure]
    baselines: Mapping[str, Method]
    example: Callable[[int], Any]

    @property
    def points(self) -> int:
        return sum(step.points for measure in self.measures for step in measure.steps)

    def measure(self, runner: Runner, seed: int) -> Mapping[str, float]:
        """Each measure's value. It raises Wrong if the method fails or returns nonsense."""
        return self._measure(*self._start(runner, seed))

    def _measure(self, answer: Answer, rng: np.random.Generator) -> Mapping[str, float]:
        try:
            return self.trial(answer, rng)
        except MALFORMED:
            if not answer.case():
                raise
            raise Wrong(MALFORMED_HINT) from None

    def _start(self, runner: Runner, seed: int) -> tuple[Answer, np.random.Generator]:
        rng, used = np.random.default_rng([seed, *self.name.encode()]), 0.0

        def against_the_clock(request: Any) -> Any:
            nonlocal used
            reply = runner(request)
            used += reply.seconds
            if used > SECONDS_IN_ALL:
                raise Wrong(f"Your method took more than {SECONDS_IN_ALL} seconds in all.")
            return reply

        return Answer(Exercise(self.name, self.points), against_the_clock, rng), rng

    def score(self, runner: Runner, seed: int) -> Result:
        """One trial: on the public seed in a check, and on a secret one in grading."""
        answer, rng = self._start(runner, seed)
        try:
            values = self._measure(answer, rng)
        except Wrong as wrong:
            return answer.failure(str(wrong))
        earned = sum(measure.points(values[measure.name]) for measure in self.measures)
        verdicts = "\n".join(measure.verdict(values[measure.name]) for measure in self.measures)
        return Result(self.name, self.points, verdicts, earned=earned)


_FIELDWORK: dict[str, Fieldwork] = {}


def fieldwork(
    *measures: Measure, baselines: Mapping[str, Method], example: Callable[[int], Any]
) -> Callable[[Trial], Trial]:
    """Register a trial under its own name, which is also the name of the student's function.

    The trial returns each measure's value. `example(seed)` makes one case, with its truth.
    """

    def decorate(trial: Trial) -> Trial:
        work = Fieldwork(trial.__name__, trial, measures, baselines, example)
        register(Exercise(work.name, work.points, judge=trial, score=work.score))
        _FIELDWORK[work.name] = work
        return trial

    return decorate


def all_fieldwork() -> Mapping[str, Fieldwork]:
    import_classes()
    return _FIELDWORK


def practice(name: str, seed: int = 0) -> Any:
    """One case of the fieldwork `name`, with its truth. Each seed gives another."""
    return look_up(all_fieldwork(), name, "fieldwork").example(seed)
