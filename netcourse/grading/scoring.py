"""Score a rebuilt notebook. `netcourse check`, `netcourse grade` and nbgrader all come here."""

import hmac
import json
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from nbformat import NotebookNode

from netcourse import cells
from netcourse.checks.result import Result
from netcourse.course import Course, CourseError
from netcourse.grading.rebuilding import is_own, rebuild
from netcourse.grading.run_through import RunThrough
from netcourse.grading.scheme import Scheme
from netcourse.matching import class_of
from netcourse.sandbox import containment
from netcourse.sandbox.client import BrokenInstallation, fork_server
from netcourse.sandbox.outputs import Output
from netcourse.sandbox.session import Limits, Session
from netcourse.versions import Lesson

PUBLIC_KEY = b"netcourse check"
DEFAULT_LIMITS = Limits()
_ONLY_HIDDEN = "Your answer passes what you could see, but not all that grading tries."


@dataclass(frozen=True)
class Scores:
    results: dict[str, Result]  # by test
    errors: dict[str, str]  # by cell id
    outputs: dict[str, list[Output]]  # by cell id, where a marker will look at them
    before_hidden: dict[str, str]  # for each test with a hidden part, the hint of its visible part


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
    return list(rehearse(notebook, course, Scheme.public(course, name)).values())


def score_solution(course: Course, name: str) -> list[Result]:
    """Score a class's own solution with its hidden tests and private judges."""
    solution = rebuild(
        Lesson.read(course, name), cells.read_notebook(course.solutions.notebook(name))
    )
    return list(rehearse(solution, course, Scheme.whole(course, name)).values())


def rehearse(notebook: NotebookNode, course: Course, scheme: Scheme) -> dict[str, Result]:
    """Score a rebuilt notebook for its own author, as grading will for the instructor."""

    def scored(private: list[Path] | None) -> dict[str, Result]:
        with fork_server(warm_up_cells(notebook), private) as address:
            return score(notebook, PUBLIC_KEY, address, Limits(rehearsal=True), scheme).results

    # Contained where that works, since an answer may depend on what grading forbids.
    if not containment.why_unavailable():
        with suppress(BrokenInstallation):
            return scored([course.solutions.path])
    return scored(None)


def warm_up_cells(notebook: NotebookNode) -> list[str]:
    """The lesson's own code, to run once before any student's."""
    return [cell.source for cell in notebook.cells if cells.is_setup(cell)]


def secret_seed(notebook: NotebookNode, key: bytes) -> int:
    """The same in a regrade, and unrelated to the seed of any submission with other code."""
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code" and is_own(cell)]
    return int.from_bytes(hmac.digest(key, json.dumps(code).encode(), "sha256"))


def score(
    notebook: NotebookNode,
    key: bytes,
    address: str | None,
    limits: Limits = DEFAULT_LIMITS,
    scheme: Scheme | None = None,
) -> Scores:
    """`address` is that of a `fork_server`."""
    scheme, seed = scheme or Scheme(), secret_seed(notebook, key)
    setup = next((cell.source for cell in notebook.cells if cells.is_setup(cell)), "")
    new_session = partial(Session, setup, scheme.files, address, limits)
    # As in nbgrader, an ordinary test and a cell that is marked by hand may rest on any other.
    shown = any(map(cells.shows_its_work, notebook.cells)) and not limits.rehearsal
    everything = shown or any(cells.is_test(c) and not cells.is_check(c) for c in notebook.cells)
    with closing(new_session()) as session:
        run = RunThrough(notebook, session, seed)
        results = run.verdicts(run.tests, everything, shown)
        if run.may_lack_a_name and not everything:
            session.start_afresh()
            results |= run.verdicts(run.may_lack_a_name, everything=True)

    # A worker that has seen anything private gives nothing to the student but a score.
    private = {n: results[n].hint for n in run.tests if n in scheme.hidden or n in scheme.judges}
    if private:
        with closing(new_session()) as sealed:
            found = RunThrough(notebook, sealed, seed, scheme).verdicts([*private], everything=True)
        results |= {name: _sealed(results[name], found[name]) for name in private}
    errors = {cell_id: error for cell_id, error in session.errors.items() if error}
    return Scores({name: results[name] for name in run.tests}, errors, session.outputs, private)


def _sealed(visible: Result, whole: Result) -> Result:
    hint = "" if whole.passed else visible.hint or _ONLY_HIDDEN
    withheld = "" if whole.passed else f"{whole.hint}\n{whole.case}".strip()
    return replace(
        visible, hint=hint, earned=whole.earned, withheld=withheld, identity=whole.identity
    )
