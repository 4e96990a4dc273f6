"""Score a rebuilt notebook. `netcourse check`, `netcourse grade` and nbgrader all come here."""

import hmac
import json
import re
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from nbformat import NotebookNode

from netcourse import cells
from netcourse.checks.judging import judge
from netcourse.checks.registry import find_exercise
from netcourse.checks.result import Result
from netcourse.course import Course, CourseError
from netcourse.grading.rebuilding import earlier_code, is_own, rebuild
from netcourse.matching import class_of
from netcourse.sandbox import containment
from netcourse.sandbox.client import fork_server
from netcourse.sandbox.session import Limits, Session
from netcourse.versions import Lesson

PUBLIC_KEY = b"netcourse check"
DEFAULT_LIMITS = Limits()
_NO_FILES = "Grading has your notebook alone: no other file of yours, and no network."
_ADVICE = {
    ModuleNotFoundError.__name__: "Grading has the course's packages, and no module of your own.",
    FileNotFoundError.__name__: _NO_FILES,
    PermissionError.__name__: _NO_FILES,
    EOFError.__name__: "In grading, nobody answers a prompt.",
}


@dataclass(frozen=True)
class Scores:
    results: dict[str, Result]  # by exercise
    errors: dict[str, str]  # by cell id


def score_file(path: Path, course: Course) -> list[Result]:
    """Score a notebook of any class, whatever it is called, without the instructor's key."""
    try:
        submitted = cells.read_notebook(path)
        name = class_of(submitted, course)
        if name is None:
            known = ", ".join(known.partition("_")[0] for known in course.notebooks.select([]))
            raise cells.Unreadable(
                f"it holds no exercise of the classes in this copy of the course ({known}). "
                "For a later class, take in the later hand-out"
            )
        notebook = rebuild(Lesson.read(course, name), submitted)
    except cells.Unreadable as error:
        raise CourseError(f"Cannot check {path}: {error}.") from None
    return list(rehearse(notebook, course).values())


def rehearse(notebook: NotebookNode, course: Course) -> dict[str, Result]:
    """Score a rebuilt notebook on a student's machine, as grading will on the instructor's."""
    # Contained where that is possible, since an answer may depend on what grading forbids.
    private = None if containment.why_unavailable() else [course.solutions.path]
    with fork_server(warm_up_cells(notebook), private) as address:
        return score(notebook, PUBLIC_KEY, address, Limits(rehearsal=True)).results


def warm_up_cells(notebook: NotebookNode, demonstrations: bool = False) -> list[str]:
    """The lesson's own code, to run once before any student's."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code" and not is_own(cell)]
    wanted = (lambda cell: not cells.is_total(cell)) if demonstrations else cells.is_setup
    return [cell.source for cell in code if wanted(cell)]


def secret_seed(notebook: NotebookNode, key: bytes) -> int:
    """The same in a regrade, and unrelated to the seed of any submission with other code."""
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code" and is_own(cell)]
    return int.from_bytes(hmac.digest(key, json.dumps(code).encode(), "sha256"))


def score(
    notebook: NotebookNode, key: bytes, address: str | None, limits: Limits = DEFAULT_LIMITS
) -> Scores:
    """`address` is that of a `fork_server`."""
    setup = next(filter(cells.is_setup, notebook.cells))
    with closing(Session(setup, address, limits)) as session:
        judging = _Judging(notebook, session, secret_seed(notebook, key))
        results = judging.go_through(judging.exercises, everything=False)
        if doubtful := judging.may_lack_a_name:
            session.start_afresh()
            results |= judging.go_through(doubtful, everything=True)
    errors = {cell_id: error for cell_id, error in session.errors.items() if error}
    return Scores({name: results[name] for name in judging.exercises}, errors)


def _running_order(notebook: NotebookNode) -> list[NotebookNode]:
    """An untouched stub goes first if it could overwrite the student's function."""
    own = list(filter(is_own, notebook.cells))

    def is_superseded(cell: NotebookNode) -> bool:
        is_stub = cells.is_answer(cell) and not is_own(cell)
        return is_stub and any(cells.defines(other, cells.grade_id(cell)) for other in own)

    return sorted(notebook.cells, key=is_superseded, reverse=True)


class _Judging:
    def __init__(self, notebook: NotebookNode, session: Session, seed: int) -> None:
        self._cells, self._session, self._seed = _running_order(notebook), session, seed
        self._checks = {
            cells.exercise_name(cell): at
            for at, cell in enumerate(self._cells)
            if cells.is_check(cell)
        }
        self.exercises = list(self._checks)
        # Those that failed for want of a name which a skipped or later cell may define.
        self.may_lack_a_name: list[str] = []

    def go_through(self, names: list[str], everything: bool) -> dict[str, Result]:
        """Run the cells in order, and judge each function at every chance until it passes.

        With `everything`, the lesson's demonstrations run too, those of its earlier versions
        included, and the last chance comes after the student's failed cells have run once more.
        """
        chances = {name: self._chances(name) for name in names}
        last = len(self._cells) if everything else max(map(max, chances.values()), default=0)
        results: dict[str, Result] = {}
        for at, cell in enumerate(self._cells[: last + 1]):
            for number, source in enumerate(earlier_code(cell) if everything else []):
                self._session.run_cell(NotebookNode(id=f"earlier-{at}-{number}", source=source))
            if self._runs(cell, everything):
                self._session.run_cell(cell)
            for name in names:
                if at in chances[name] and not results.get(name):
                    results[name] = self._judge(name, at)
            if all(results.get(name) for name in names):
                return results
        if everything:
            for cell in filter(is_own, self._cells):
                if self._session.errors.get(cell.id):
                    self._session.run_cell(cell)
            results |= {name: self._judge(name, last) for name in names if not results[name]}
        self.may_lack_a_name = [name for name in self.may_lack_a_name if not results.get(name)]
        return results

    def _runs(self, cell: NotebookNode, everything: bool) -> bool:
        if cell.cell_type != "code" or cells.is_setup(cell) or cells.is_check(cell):
            return False
        return is_own(cell) or cells.is_answer(cell) or everything and not cells.is_total(cell)

    def _chances(self, name: str) -> set[int]:
        """The test cell, each later definition, and each of the student's own calls of `check`."""
        call = re.compile(rf"""\bcheck\(\s*["']{name}["']""")
        calls = [at for at, c in enumerate(self._cells) if is_own(c) and call.search(c.source)]
        test = self._checks[name]
        return {test, *calls, *(at for at in self._definitions(name) if at > test)}

    def _definitions(self, name: str) -> list[int]:
        return [
            at
            for at, cell in enumerate(self._cells)
            if cells.grade_id(cell) == name or (is_own(cell) and cells.defines(cell, name))
        ]

    def _judge(self, name: str, at: int) -> Result:
        result = judge(find_exercise(name), partial(self._session.run_answer, name), self._seed)
        if result.passed:
            return result
        cause = self._session.explain(name)
        if name not in self.may_lack_a_name and self._could_supply(cause.values, at):
            self.may_lack_a_name.append(name)
        if cause.problem:
            before = [f"Your function needs a line that failed.\n{cause.problem}"]
        elif result.error == NameError.__name__ and (error := self._error_in_definition(name)):
            before = [f"Its cell did not finish. {error}"]
        else:
            before = []
        advice = [_ADVICE[error] for error in [cause.error or result.error] if error in _ADVICE]
        lines = [*before, *advice, result.hint] if before else [result.hint, *advice]
        return replace(result, hint="\n".join(lines))

    def _could_supply(self, missing: list[str], at: int) -> bool:
        """Does a cell that has not run by `at` mention one of these names?"""
        texts = [text for cell in self._cells for text in earlier_code(cell)]
        for place, cell in enumerate(self._cells):
            if self._runs(cell, True) and (place > at or not self._runs(cell, False)):
                texts.append(cell.source)
        words = set(re.findall(r"\w+|import \*", "\n".join(texts)))
        return any(name in words or "import *" in words for name in map(str, missing))

    def _error_in_definition(self, name: str) -> str:
        errors = [self._session.errors.get(self._cells[at].id) for at in self._definitions(name)]
        return errors[-1] or "" if errors else ""
