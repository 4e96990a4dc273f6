"""`netcourse grade`: take every submission to one class through nbgrader.

Judging and feedback run on all cores. Only this process writes to the gradebook.
"""

import shutil
import tempfile
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, closing
from functools import partial
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from netcourse import cells
from netcourse.authoring.build import build
from netcourse.converters import Autograde, GenerateFeedback, load_config
from netcourse.course import Course, CourseError, Shelf
from netcourse.grading import preprocessors
from netcourse.grading.gradebook import Records
from netcourse.grading.parallel import Job, in_processes
from netcourse.grading.rebuilding import rebuild
from netcourse.grading.registering import register
from netcourse.grading.scoring import score, warm_up_cells
from netcourse.grading.verdicts import Verdicts
from netcourse.sandbox.client import BrokenInstallation, fork_server

# From this many submissions on, it pays to run the demonstrations once, for what they compile.
LARGE_BATCH = 10
# nbgrader needs these for late penalties and for releasing feedback.
_EXCHANGE_FILES = ("timestamp.txt", "submission_secret.txt")


def grade_class(
    course: Course,
    name: str,
    report: Callable[[str], object],
    uncontained: bool = False,
    again: bool = False,
) -> None:
    records = Records(course)
    students = records.submitters(name)
    if not students:
        place = records.submitted / "<student>" / name
        raise CourseError(f"There is nothing to grade. Put each student's notebook in {place}.")
    if build(course, [name], write=False):
        raise CourseError(f"notebooks/{name} is stale. Run `netcourse build {name}` first.")
    with records.gradebook() as book:
        register(course, name, book)

    batch = _Batch(course, name, records, again)
    entered: set[str] = set()
    without_feedback: list[str] = []
    with ExitStack() as stack:
        unjudged = sum(map(batch.needs_judging, students))
        address = (
            stack.enter_context(batch.fork_server(unjudged, uncontained)) if unjudged else None
        )
        if unjudged:
            batch.require_solution_to_pass(address)
        jobs: deque[Job] = deque((s, partial(batch.judged, s, address)) for s in students)
        done = 0
        for student, outcome in stack.enter_context(closing(in_processes(jobs))):
            if isinstance(outcome, NotebookNode):
                outcome = batch.enter(student, outcome)
                if outcome is None:
                    entered.add(student)
                    jobs.appendleft((student, partial(batch.write_feedback, student)))
                    continue
            if isinstance(outcome, Exception) and student in entered:
                without_feedback.append(f"{student} ({_cause(outcome)})")
            elif isinstance(outcome, Exception):
                batch.give_up_on(student, outcome)
            done += 1
            report(f"[{done}/{len(students)}] {records.row(student, name)}")

    records.write_csv()
    problems = []
    if failed := ", ".join(student for student, _ in records.failures):
        problems.append(f"Grading failed for {failed}. The others are in grades.csv.")
    if failed := ", ".join(without_feedback):
        problems.append(f"No feedback page could be made for {failed}. The scores stand.")
    if problems:
        raise CourseError("\n".join(problems))


def _cause(error: Exception) -> str:
    return f"{type(error).__name__}: {error}".splitlines()[0]


class _Batch:
    def __init__(self, course: Course, name: str, records: Records, again: bool) -> None:
        self._course, self._name, self._records = course, name, records
        self._released = cells.read_notebook(course.notebooks.notebook(name))
        self._key = preprocessors.grading_key(course)
        folder = course.root / ".verdicts" / name
        if again and folder.exists():
            shutil.rmtree(folder)
        self._verdicts = Verdicts(folder, self._key)

    def needs_judging(self, student: str) -> bool:
        try:
            notebook = self._records.submission(student, self._name).notebook
        except cells.Unreadable:
            return False
        return self._verdicts.recall(student, notebook) is None

    def fork_server(
        self, n_submissions: int, uncontained: bool
    ) -> AbstractContextManager[str | None]:
        config = load_config(self._course)
        private = None if uncontained else preprocessors.private_folders(config)
        return fork_server(warm_up_cells(self._released, n_submissions >= LARGE_BATCH), private)

    def require_solution_to_pass(self, address: str | None) -> None:
        solution = cells.read_notebook(self._course.solutions.notebook(self._name))
        scores = score(rebuild(self._released, solution), self._key, address)
        if failed := [str(result) for result in scores.results.values() if not result.passed]:
            raise BrokenInstallation(
                f"The class's own solution fails here, so nothing can be scored.\n{failed[0]}"
            )

    def judged(self, student: str, address: str | None) -> NotebookNode:
        notebook = self._records.submission(student, self._name).notebook
        scores = self._verdicts.recall(student, notebook)
        if scores is None:
            scores = score(notebook, self._key, address)
            self._verdicts.keep(student, notebook, scores)
        return preprocessors.with_verdicts(notebook, scores)

    def enter(self, student: str, notebook: NotebookNode) -> Exception | None:
        """Hand the judged notebook to nbgrader, as if it were all that the student had sent."""
        config = load_config(self._course)
        for steps in ("sanitize_preprocessors", "autograde_preprocessors"):
            ours = preprocessors.__name__
            config.Autograde[steps] = [s for s in config.Autograde[steps] if ours not in str(s)]
        with tempfile.TemporaryDirectory() as staging:
            config.CourseDirectory.submitted_directory = staging
            path = Shelf(Path(staging, student)).notebook(self._name)
            path.parent.mkdir(parents=True)
            path.write_text(nbformat.v4.writes(notebook), encoding="utf-8")
            folder = self._records.submitted / student / self._name
            try:
                for file in map(folder.joinpath, _EXCHANGE_FILES):
                    if file.is_file() and not file.is_symlink():
                        shutil.copy(file, path.parent)
                Autograde(config).convert(self._name, [student])
            except Exception as error:  # one submission must not stop the others
                return error
        return None

    def write_feedback(self, student: str) -> None:
        GenerateFeedback(load_config(self._course)).convert(self._name, [student])

    def give_up_on(self, student: str, error: Exception) -> None:
        if isinstance(error, BrokenInstallation):
            raise error
        if not isinstance(error, cells.Unreadable):
            self._records.failures[student, self._name] = _cause(error)
        self._records.withdraw_score(student, self._name)
