"""Fieldwork 32: estimate the share of a hidden population that has a trait, on a budget."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.random import Generator

from helpers import estimators
from netcourse.checks.expectations import as_number, as_parts, expect
from netcourse.checks.fieldwork import Measure, Step, fieldwork
from netcourse.checks.judging import Answer
from netcourse.checks.sites import Host, Site

BUDGET, N_SURVEYS = 100, 200
SIZES = 500, 800
SHARES = 0.05, 0.95
HOMOPHILY = 0.7, 0.8
QUIET_DEGREES = 8, 10  # the range of the mean degree of the less sociable kind
SOCIABILITY = 2.2, 2.6  # the other kind has so many times as many contacts
LEAST_ENDS = 4
MEAN_WIDTH = 0.16

Estimate = tuple[float, float, float]


class _Contacts(Mapping[int, list[int]]):
    """Each person's contacts, listed only on demand, since most people are never visited."""

    def __init__(self, names: np.ndarray, pairs: np.ndarray) -> None:
        u, v = pairs[pairs[:, 0] != pairs[:, 1]].T
        n = len(names)
        codes = np.sort(np.concatenate([u * n + v, v * n + u]).astype(np.int32))
        codes = codes[np.diff(codes, prepend=-1) > 0]
        self._starts = np.searchsorted(codes, np.arange(n + 1) * n).tolist()
        self._contacts = names[codes % n]
        self._position = dict(zip(names.tolist(), range(n)))

    def __getitem__(self, name: int) -> list[int]:
        i = self._position[name]
        return self._contacts[self._starts[i] : self._starts[i + 1]].tolist()

    def __iter__(self) -> Iterator[int]:
        return iter(self._position)

    def __len__(self) -> int:
        return len(self._position)


def _population(seed: int) -> tuple[Host, float]:
    rng = np.random.default_rng(seed)
    n = int(rng.integers(*SIZES, endpoint=True))
    # Any 200 seeds in a row cover the range of shares evenly, and near seeds lie far apart in it.
    level = ((67 * seed + 60) % N_SURVEYS + rng.random()) / N_SURVEYS
    trait = rng.permutation(n) < n * np.interp(level, (0, 1), SHARES)
    sociable = trait == seed % 2
    means = rng.uniform(*QUIET_DEGREES) * np.where(sociable, rng.uniform(*SOCIABILITY), 1)
    degrees = LEAST_ENDS + rng.negative_binomial(4, 4 / (4 + means - LEAST_ENDS))

    # An edge end joins the pool of its owner's kind, or else the common pool, and is paired there.
    ends = rng.permutation(np.repeat(np.arange(n), degrees))
    pool = np.where(rng.random(len(ends)) < rng.uniform(*HOMOPHILY), trait[ends], 2)
    pools = [ends[pool == number] for number in range(3)]
    pairs = np.concatenate([mine[: len(mine) // 2 * 2].reshape(-1, 2) for mine in pools])

    names = rng.choice(10**6, n, replace=False)  # so that a name says nothing about the size
    traits = dict(zip(names.tolist(), trait.tolist()))
    return Host(_Contacts(names, pairs), traits, int(names[ends[0]]), BUDGET), float(trait.mean())


def example(seed: int) -> tuple[Site, float]:
    """One population, ready to be visited, and the true share that has the trait."""
    host, share = _population(seed)
    return host.site().connect(host), share


def walk(site: Site, seed: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """The trait and the degree at each step of a random walk that spends the budget."""
    node, visited, steps = site.start, set(), []
    for coin in np.random.default_rng(seed).random(10 * site.budget).tolist():
        neighbours, trait = site.visit(node)
        visited.add(node)
        steps.append((trait, len(neighbours)))
        if len(visited) == site.budget:
            break
        node = neighbours[int(coin * len(neighbours))]
    traits, degrees = np.array(steps).T
    return traits, degrees


def guess(site: Site, seed: int | None = None) -> Estimate:
    return 0.5, 0.0, 1.0


def raw_walk(site: Site, seed: int | None = None) -> Estimate:
    """Treat the steps of a walk as independent, uniform draws."""
    traits, _ = walk(site, seed)
    share = float(traits.mean())
    return share, *estimators.confidence_interval(share, share * (1 - share) / len(traits))


def reweighted_walk(site: Site, seed: int | None = None) -> Estimate:
    """Weight each step by 1 / degree, and take the variance from the means of five batches."""
    traits, degrees = walk(site, seed)
    share = estimators.reweighted_mean(traits, degrees)
    errors = (traits - share) / degrees / np.mean(1 / degrees)
    batches = errors[: len(errors) // 5 * 5].reshape(5, -1).mean(axis=1)
    return share, *estimators.confidence_interval(share, batches.var(ddof=1) / 5)


def _read(result: Any) -> Estimate:
    estimate, low, high = map(as_number, as_parts(result, "estimate", "low", "high"))
    expect(np.isfinite([estimate, low, high]).all(), "All three numbers must be finite.")
    expect(0 <= estimate <= 1, "The estimate is a share, so it must lie from 0 to 1.")
    expect(low <= estimate <= high, "Your interval must hold your estimate, with `low` first.")
    return estimate, max(low, 0), min(high, 1)


@fieldwork(
    Measure(
        "mean error",
        [
            Step(0.2, 2, "a guess"),
            Step(0.12, 3, "the raw walk"),
            Step(0.05, 3, "the re-weighted walk"),
        ],
        lower_is_better=True,
    ),
    Measure("coverage", [Step(0.37, 2, "the raw walk"), Step(0.8, 2, "the re-weighted walk")]),
    baselines={"a guess": guess, "the raw walk": raw_walk, "the re-weighted walk": reweighted_walk},
    example=example,
)
def survey(answer: Answer, rng: Generator) -> dict[str, float]:
    rows = []
    for kind in rng.permutation(N_SURVEYS).tolist():
        case = int(rng.integers(2**62)) // N_SURVEYS * N_SURVEYS + kind
        seed = int(rng.integers(2**31))
        host, share = _population(case)
        answer.recipe = f'site, truth = practice("survey", seed={case})\nsurvey(site, seed={seed})'
        rows.append((share, *_read(answer.survey(host, seed))))
    truth, estimate, low, high = np.array(rows).T
    # Intervals that are too wide on average all shrink towards their estimates by one factor.
    scale = MEAN_WIDTH / max(np.mean(high - low), MEAN_WIDTH)
    error = truth - estimate
    covered = (scale * (low - estimate) <= error) & (error <= scale * (high - estimate))
    return {"mean error": float(np.abs(error).mean()), "coverage": float(covered.mean())}
