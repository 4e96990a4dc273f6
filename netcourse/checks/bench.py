"""`bench`: a student's method beside the baselines and the steps of its fieldwork."""

import functools
from collections.abc import Mapping
from typing import Any

from helpers import plotting
from netcourse.checks.diagnosis import Wrong
from netcourse.checks.fieldwork import Measure, Method, all_fieldwork
from netcourse.checks.registry import look_up
from netcourse.checks.running import run

YOURS = "your method"


def bench(name: str, method: Method, seed: int = 1) -> None:
    """Plot `method` against the baselines, on networks made from `seed`. Try several seeds."""
    work = look_up(all_fieldwork(), name, "fieldwork")
    values = {baseline: _baseline(name, baseline, seed) for baseline in work.baselines}
    try:
        values[YOURS] = work.measure(functools.partial(run, method), seed)
        earned = sum(measure.points(values[YOURS][measure.name]) for measure in work.measures)
        title = f"On these networks your method earns {earned} of {work.points} points"
    except Wrong as wrong:
        print(wrong)
        title = "Each step lies beyond a baseline"
    names = [measure.name for measure in work.measures]
    axes = plotting.panels(title, [""] * len(names), names, "", height=1.5 + 0.35 * len(values))
    for number, (ax, measure) in enumerate(zip(axes, work.measures)):
        _draw(ax, measure, {method: found[measure.name] for method, found in values.items()})
        ax.tick_params(labelleft=number == 0)
    said = (
        f"{who}: {', '.join(f'{n} {found[n]:.3g}' for n in names)}" for who, found in values.items()
    )
    plotting.show(f"Each method beside the steps. {'; '.join(said)}.")


@functools.cache
def _baseline(name: str, baseline: str, seed: int) -> Mapping[str, float]:
    work = all_fieldwork()[name]
    return work.measure(functools.partial(run, work.baselines[baseline]), seed)


def _draw(ax: Any, measure: Measure, values: Mapping[str, float]) -> None:
    for row, (who, value) in enumerate(values.items()):
        colour = "#D55E00" if who == YOURS else "#0072B2"
        ax.plot(value, row, "D" if who == YOURS else "o", color=colour, markersize=7, zorder=3)
        ax.annotate(
            f"{value:.3g}", (value, row), (0, 6), textcoords="offset points", ha="center", size=8
        )
    for step in measure.steps:
        ax.axvline(step.bar, color="#555555", linestyle=":", linewidth=1.2)
    earned = [measure.points(step.bar) for step in measure.steps]
    top = ax.secondary_xaxis("top")
    top.set_ticks([step.bar for step in measure.steps], map(str, earned))
    top.set_xlabel("points", size=9)
    ax.set_yticks(range(len(values)), list(values))
    ax.set_ylim(len(values) - 0.5, -0.8)
    ax.margins(x=0.1)
    ax.set_xlabel(f"{measure.name} ({'lower' if measure.lower_is_better else 'higher'} is better)")
