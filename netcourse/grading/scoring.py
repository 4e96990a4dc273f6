"""Score a rebuilt notebook. `netcourse check`, `netcourse grade` and nbgrader all come here."""

import hmac
import json
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from nbformat import NotebookNode

from netcourse import cells
from netcourse.checks.judging import judge
from netcourse.checks.registry import find_exercise
from netcourse.checks.result import Result
from netcourse.course import CourseError, Shelf
from netcourse.grading.rebuilding import is_own, rebuild
from netcourse.matching import resemblance
from netcourse.sandbox import containment
from netcourse.sandbox.client import fork_server
from netcourse.sandbox.session import Limits, Session

PUBLIC_KEY = b"netcourse check"
DEFAULT_LIMITS = Limits()


@dataclass(frozen=True)
class Scores:
    results: dict[str, Result]  # by exercise
    errors: dict[str, str]  # by cell id


def score_file(path: Path, released: Shelf) -> list[Result]:
    """Score a notebook of any class, whatever it is called, without the instructor's key."""
    names = released.select([])
    try:
        submitted = cells.read_notebook(path)
        candidates = [path.stem] if path.stem in names else names
        lessons = [cells.read_notebook(released.notebook(name)) for name in candidates]
        lesson = max(lessons, key=lambda nb: resemblance(nb, submitted))
        if len(lessons) > 1 and not resemblance(lesson, submitted):
            raise cells.Unreadable("it holds no exercise of any class")
        notebook = rebuild(lesson, submitted)
    except cells.Unreadable as error:
        raise CourseError(f"Cannot check {path}: {error}.") from None
    # Contained where that is possible, since an answer may depend on what grading forbids.
    private = None if containment.why_unavailable() else [released.path.parent / "solutions"]
    with fork_server(warm_up_cells(notebook), private) as address:
        return list(score(notebook, PUBLIC_KEY, address).results.values())


def warm_up_cells(notebook: NotebookNode, demonstrations: bool = False) -> list[str]:
    """The lesson's own code, to run once before any student's."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code" and not is_own(cell)]
    return [cell.source for cell in code if demonstrations or cells.is_setup(cell)]


def secret_seed(notebook: NotebookNode, key: bytes) -> int:
    """The same in a regrade, and unrelated to the seed of any submission with other code."""
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code" and is_own(cell)]
    return int.from_bytes(hmac.digest(key, json.dumps(code).encode(), "sha256"))


def score(
    notebook: NotebookNode, key: bytes, address: str | None, limits: Limits = DEFAULT_LIMITS
) -> Scores:
    """`address` is that of a `fork_server`."""
    code = _running_order(notebook)
    with closing(Session(next(filter(cells.is_setup, code)), address, limits)) as session:
        marking = _Marking(code, session, secret_seed(notebook, key))
        results = marking.go_through(marking.places, everything=False)

        # A right answer may use a name from a demonstration, or from a cell further down.
        doubtful = {
            n: at for n, at in marking.places.items() if marking.may_lack_a_name(results[n])
        }
        if doubtful:
            session.start_afresh()
            results |= marking.go_through(doubtful, everything=True)
    errors = {cell_id: error for cell_id, error in session.errors.items() if error}
    return Scores({name: marking.explained(results[name]) for name in marking.places}, errors)


def _running_order(notebook: NotebookNode) -> list[NotebookNode]:
    """The code cells. An untouched stub goes first if it could overwrite the student's function."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    own = list(filter(is_own, code))

    def is_superseded(cell: NotebookNode) -> bool:
        is_stub = cells.is_answer(cell) and not is_own(cell)
        return is_stub and any(cells.defines(other, cells.grade_id(cell)) for other in own)

    return sorted(code, key=is_superseded, reverse=True)


class _Marking:
    def __init__(self, code: list[NotebookNode], session: Session, seed: int) -> None:
        self._code, self._session, self._seed = code, session, seed
        # An exercise is judged at its test cell, or after its last definition if that is later.
        checks = {cells.exercise_name(c): i for i, c in enumerate(code) if cells.is_check(c)}
        self.places = {name: max([i, *self._definitions(name)]) for name, i in checks.items()}

    def go_through(self, places: dict[str, int], everything: bool) -> dict[str, Result]:
        """Run the cells in order until every exercise in `places` has its verdict.

        With `everything`, demonstrations run too, and an answer that still lacks a name is judged
        once more after the last cell.
        """
        results: dict[str, Result] = {}
        waiting = set(places)
        for index, cell in enumerate(self._code):
            if not waiting:
                break
            wanted = everything or is_own(cell) or cells.is_answer(cell)
            if wanted and not cells.is_setup(cell) and not cells.is_check(cell):
                self._session.run_cell(cell)
            for name in (name for name, place in places.items() if place == index):
                results[name] = self._judge(name)
                if not (everything and _raised_name_error(results[name])):
                    waiting.remove(name)
        return results | {name: self._judge(name) for name in sorted(waiting)}

    def may_lack_a_name(self, result: Result) -> bool:
        before = self._code[: self.places[result.name] + 1]
        in_a_cell = any(self._error(cell).startswith("NameError") for cell in before)
        unwritten = not any(is_own(self._code[i]) for i in self._definitions(result.name))
        return not result.passed and (_raised_name_error(result) or in_a_cell and not unwritten)

    def explained(self, result: Result) -> Result:
        """Add the error, if any, that stopped the cell which defines a failing function."""
        errors = [self._error(self._code[i]) for i in self._definitions(result.name)]
        if result.passed or not errors or not errors[-1]:
            return result
        return replace(result, hint=f"{result.hint}\nIts cell did not finish. {errors[-1]}")

    def _judge(self, name: str) -> Result:
        return judge(find_exercise(name), partial(self._session.run_answer, name), self._seed)

    def _error(self, cell: NotebookNode) -> str:
        return self._session.errors.get(cell.id, "")

    def _definitions(self, name: str) -> list[int]:
        return [
            index
            for index, cell in enumerate(self._code)
            if cells.grade_id(cell) == name or (is_own(cell) and cells.defines(cell, name))
        ]


def _raised_name_error(result: Result) -> bool:
    return "NameError" in result.hint
