"""What an exam's notebook calls: a check of form alone, and a network for each student."""

import random
import unicodedata
from collections.abc import Callable, Iterable
from itertools import combinations
from typing import Any

import networkx as nx

from netcourse.checks import expectations
from netcourse.checks.diagnosis import Wrong
from netcourse.checks.notebook import tell_validate
from netcourse.checks.plain import plain
from netcourse.checks.registry import look_up
from netcourse.checks.result import Result
from netcourse.checks.running import Request, run

_FORMS: dict[str, Callable[[Any], object]] = {
    "number": expectations.as_number,
    "list": expectations.as_sequence,
    "array": expectations.as_array,
    "set": expectations.as_set,
    "dictionary": expectations.as_mapping,
    "graph": expectations.as_graph,
}


class FormResult(Result):
    def __repr__(self) -> str:
        # It does not know the cell's points, and nbgrader gives them all for any other text.
        return self._headline if self.passed else "0.0"

    @property
    def _headline(self) -> str:
        return "The form is right. Grading decides if the answer is." if self.passed else "Not yet"


def check_form(answer: Any, form: str, *example: Any) -> Result:
    """Confirm that `answer` is a "number", "list", "array", "set", "dictionary" or "graph".

    With `example`, the answer is a function, and it is its result on those arguments that counts.
    """
    read, hint = look_up(_FORMS, form, "form"), ""
    try:
        if example:
            reply = run(answer, Request(example, {}, [None], ()))
            expectations.expect(not reply.problem, reply.problem)
        else:
            expectations.expect(answer is not None, "Not answered yet: the value is None.")
        read(reply.values[0] if example else plain(answer))
    except Wrong as wrong:
        hint = str(wrong)
    return tell_validate(FormResult("The answer", 1, hint))


def own_network(student_id: str, question: str, n: int = 60) -> nx.Graph:
    """A connected network with hubs and three groups, the same for one id on every machine.

    Capitals, accents and spaces in the id make no difference. Each `question` gives another.
    """
    # `random()` is the one generator whose stream Python promises never to change.
    draw = random.Random(f"{question} {letters_of(student_id)}").random
    weights = [1 / (0.15 + draw()) for _ in range(n)]
    groups = [int(3 * draw()) for _ in range(n)]
    G = nx.empty_graph(n)
    G.add_edges_from((node, int(node * draw())) for node in range(1, n))
    for u, v in combinations(G, 2):
        if n * draw() < weights[u] * weights[v] * (1.5 if groups[u] == groups[v] else 0.15):
            G.add_edge(u, v)
    return G


def letters_of(name: object) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", str(name)).casefold()))


def is_one_of(typed: str, identities: Iterable[str]) -> bool:
    """Canvas writes Zoë Ruiz as ruizzoë, so the words of a name may be turned round."""
    own = letters_of(typed)
    known = [letters_of(part) for name in identities for part in (name, name.partition("@")[0])]
    return any(
        own == name != "" or own.isalpha() and len(own) == len(name) and own in name * 2
        for name in known
    )
