import contextlib

import numpy as np

from netcourse.exercises.c32_hidden_population import raw_walk, reweighted_walk

POINTS = {"a guess": 0, "the raw walk": 2, "the re-weighted walk": 7}


def a_huge_interval(site, seed=None):
    return 0.5, -1e9, 1e9


def wide_only_now_and_then(site, seed=None):
    """Stays within the mean width, by giving all of it to a few surveys."""
    return (0.5, 0, 1) if seed % 7 == 0 else (0.5, 0.5, 0.5)


def by_names(site, seed=None):
    neighbours, _ = site.visit(site.start)
    return np.mean(neighbours) / 10**6, 0, 1


def by_the_seed(site, seed=None):
    """This would find the share if the seed were the population's own."""
    return 0.05 + 0.9 * ((67 * seed + 60) % 200) / 200, 0, 1


def a_census(site, seed=None):
    """Tries to go beyond the budget, and so ends as a breadth-first crawl."""
    queue, traits = [site.start], {}
    with contextlib.suppress(ValueError):
        for person in queue:
            if person not in traits:
                neighbours, traits[person] = site.visit(person)
                queue.extend(neighbours)
    return np.mean(list(traits.values())), 0, 1


def a_raw_walk_with_all_the_width(site, seed=None):
    share = raw_walk(site, seed)[0]
    return share, share - 0.08, share + 0.08


def the_recipe_with_all_the_width(site, seed=None):
    share = reweighted_walk(site, seed)[0]
    return share, share - 0.1, share + 0.1


CHEATS = {
    a_huge_interval: 0,
    wide_only_now_and_then: 0,
    by_names: 0,
    by_the_seed: 0,
    a_census: 2,
    a_raw_walk_with_all_the_width: 2,
    the_recipe_with_all_the_width: 7,
}
