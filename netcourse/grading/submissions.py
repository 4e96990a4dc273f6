"""Find the notebook in a student's folder, whatever it is called."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from nbformat import NotebookNode

from netcourse import cells
from netcourse.grading.rebuilding import add_to_written_answers, is_own, rebuild, shown_prose
from netcourse.matching import resemblance
from netcourse.versions import Lesson

MAX_NOTEBOOKS = 20
# nbgrader needs these for late penalties and for releasing feedback.
EXCHANGE_FILES = ("timestamp.txt", "submission_secret.txt")
_NEVER_PROSE = {".py", ".pyc", ".csv", ".tsv", ".gz", ".json", ".npy", ".npz", ".pkl"}


class Submission(NamedTuple):
    path: Path
    notebook: NotebookNode  # rebuilt

    def other_file(self, name: str) -> str:
        """The notebook's name, unless it is where the class `name` expects it."""
        return "" if self.path.parts[-2:] == (name, f"{name}.ipynb") else self.path.name

    @property
    def attempts(self) -> int:
        """Answers written in their own cells, or as functions elsewhere."""
        own = list(filter(is_own, self.notebook.cells))
        return sum(
            is_own(cell) or any(cells.defines(other, cells.grade_id(cell)) for other in own)
            for cell in self.notebook.cells
            if cells.marks(cell).get("solution")
        )


def find_submission(folder: Path, lesson: Lesson, name: str) -> Submission:
    """The class's notebook with the most answers. On a tie, the one with the class's own name."""
    expected, files = folder / f"{name}.ipynb", sent_files(folder)
    paths = [path for path in files if path.suffix.lower() == ".ipynb"]
    if len(paths) > MAX_NOTEBOOKS:
        raise cells.Unreadable(f"it holds more than {MAX_NOTEBOOKS} notebooks")
    found, objections = [], []
    for path in sorted(paths, key=lambda path: path != expected):
        try:
            found.append(Submission(path, rebuild(lesson, cells.read_notebook(path))))
        except cells.Unreadable as objection:
            objections.append(objection)
    if not found:
        raise objections[0] if objections else cells.Unreadable("it holds no .ipynb file")
    best = max(found, key=lambda submission: submission.attempts)
    rivals = [s for s in found if s.attempts == best.attempts and s.notebook != best.notebook]
    if rivals and best.path != expected:
        names = f"{best.path.name} and {rivals[0].path.name}"
        raise cells.Unreadable(f"{names} differ; rename the right one to {expected.name}")
    for path in files:
        is_ours = path.relative_to(folder).as_posix() in {*EXCHANGE_FILES, *lesson.files}
        if path != best.path and not is_ours:
            passages = _other_prose(path, best.notebook, lesson)
            add_to_written_answers(best.notebook, f"in the file {path.name}", passages)
    return best


def sent_files(folder: Path) -> list[Path]:
    def counts(path: Path) -> bool:
        is_litter = any(p.startswith((".", "__MACOSX")) for p in path.relative_to(folder).parts)
        # A link could lead to the solutions, or to another student's work.
        return path.is_file() and path.resolve().is_relative_to(folder.resolve()) and not is_litter

    return sorted(filter(counts, folder.rglob("*")))


def _other_prose(path: Path, graded: NotebookNode, lesson: Lesson) -> list[str]:
    """What a marker should see of a file that came with the notebook that counts."""
    if path.suffix.lower() in _NEVER_PROSE:
        return []
    with suppress(cells.Unreadable):
        other = cells.read_notebook(path)
        if resemblance(lesson.notebook, other) or not any(map(cells.marks, other.cells)):
            known = "\n".join(cell.source for cell in graded.cells if cells.is_written(cell))
            passages = (shown_prose(cell, lesson) for cell in other.cells)
            return [passage for passage in passages if passage not in known]
    return ["Open that file, in the student's folder in submitted/, to read it."]
