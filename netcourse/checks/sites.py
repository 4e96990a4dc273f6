"""A network that can be seen only one node at a time. In grading it stays in the grader."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

from netcourse.checks.plain import plain

Visit = tuple[tuple[Any, ...], int]


class Site:
    """A population that shows you a person only when you visit them.

    Attributes
    ----------
    start : node
        The one person whom you know at first.
    budget : int
        How many different people you may visit. A second visit to someone is free.
    """

    def __init__(self, start: Hashable, budget: int) -> None:
        self.start, self.budget = start, budget
        self._visited: dict[Hashable, Visit] = {}
        self._ask: Callable[[Any], Visit | str] | None = None

    def __repr__(self) -> str:
        return f"Site(start={self.start!r}, budget={self.budget})"

    def connect(self, host: Callable[[Any], Visit | str]) -> "Site":
        self._ask = host
        return self

    def visit(self, node: Hashable) -> Visit:
        """Visit `start`, or a neighbour of someone whom you have visited.

        Returns
        -------
        neighbours : tuple
        trait : int
            1 if this person has the trait, and 0 if not.
        """
        if node not in self._visited:
            assert self._ask
            found = self._ask(plain(node))
            if isinstance(found, str):
                raise ValueError(found)
            self._visited[node] = found
        return self._visited[node]


class Host:
    """Answers the visits of one survey, and keeps its rules. A refusal is a string."""

    def __init__(
        self,
        neighbours: Mapping[Any, Sequence[Any]],
        trait: Mapping[Any, int],
        start: Hashable,
        budget: int,
    ) -> None:
        self._neighbours, self._trait = neighbours, trait
        self._start, self._budget = start, budget
        self._visited: set[Hashable] = set()
        self._known = {start}

    def site(self) -> Site:
        """What the student's function is given. It knows nothing until it is connected."""
        return Site(self._start, self._budget)

    def __call__(self, node: Any) -> Visit | str:
        if not isinstance(node, int | str) or node not in self._known:
            return (
                f"You may visit only the start and neighbours that you have seen, not {node!r:.80}."
            )
        if node not in self._visited and len(self._visited) >= self._budget:
            return f"You have visited {self._budget} different people, and so spent your budget."
        neighbours = tuple(self._neighbours[node])
        self._visited.add(node)
        self._known.update(neighbours)
        return neighbours, int(self._trait[node])
