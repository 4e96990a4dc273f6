"""The two steps that nbgrader_config.py puts into nbgrader's autograding."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, v4
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import NbGraderPreprocessor
from traitlets import Bool
from traitlets.config import Config

from netcourse import cells
from netcourse.course import Course
from netcourse.grading.scoring import Scores, score, warm_up_cells
from netcourse.grading.submissions import find_submission
from netcourse.sandbox.client import BrokenInstallation, fork_server

KEY_LENGTH = 64


def grading_key(course: Course) -> bytes:
    """The course's random key, made on first use."""
    path = course.root / ".grading-seed"
    with suppress(FileExistsError):
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        with os.fdopen(descriptor, "w") as file:
            file.write(secrets.token_hex(KEY_LENGTH // 2))
    key = path.read_bytes().strip()
    if len(key) < KEY_LENGTH:
        raise BrokenInstallation(f"{path} is damaged. Delete it, and a new key will be made.")
    return key


class _CoursePreprocessor(NbGraderPreprocessor):
    @property
    def course(self) -> Course:
        return Course(Path(CourseDirectory(config=self.config).root))


class RebuildSubmission(_CoursePreprocessor):
    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        released = self.course.notebooks.notebook(resources["nbgrader"]["assignment"])
        # The answers may be in a copy beside the notebook that nbgrader has read.
        folder = Path(resources["metadata"]["path"])
        return find_submission(folder, cells.read_notebook(released)).notebook, resources


class JudgeExercises(_CoursePreprocessor):
    """Give each test cell the output that `check` would show, from which nbgrader reads a score."""

    uncontained = Bool(False, help="Run submissions with your own permissions.").tag(config=True)

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        with fork_server(warm_up_cells(nb), private_folders(self.config)) as address:
            return with_verdicts(nb, score(nb, grading_key(self.course), address)), resources


def private_folders(config: Config) -> list[Path] | None:
    """What a submission must not see, even inside a library's folder. None if uncontained."""
    if config.JudgeExercises.get("uncontained"):
        return None
    folders = CourseDirectory(config=config)
    steps = [folders.source_directory, folders.submitted_directory, folders.autograded_directory]
    steps += [folders.feedback_directory, config.Exchange.get("root", ""), tempfile.gettempdir()]
    return [Path(folders.root, step) for step in ["", *steps]]


def with_verdicts(notebook: NotebookNode, scores: Scores) -> NotebookNode:
    for cell in notebook.cells:
        if cells.is_check(cell):
            result = scores.results[cells.exercise_name(cell)]
            data = {"text/plain": repr(result), "text/html": result._repr_html_()}
            cell.outputs = [v4.new_output("execute_result", data, metadata={"hint": result.hint})]
        elif error := scores.errors.get(cell.id):
            name, _, value = error.partition(": ")
            cell.outputs = [
                v4.new_output("error", ename=name, evalue=value, traceback=error.splitlines())
            ]
    return notebook
