"""What a class is graded with besides its notebook: data files, hidden tests and private judges."""

import functools
from dataclasses import dataclass, field
from pathlib import Path

from netcourse import cells
from netcourse.checks.registry import Exercise, exercises_in
from netcourse.course import Course, CourseError


@dataclass(frozen=True)
class Scheme:
    files: dict[str, Path] = field(default_factory=dict)  # by their names beside the notebook
    hidden: dict[str, str] = field(default_factory=dict)  # the whole text of each such test cell
    judges_file: Path | None = None

    @classmethod
    def public(cls, course: Course, name: str) -> "Scheme":
        return cls(course.notebooks.data_files(name))

    @classmethod
    def whole(cls, course: Course, name: str) -> "Scheme":
        def tests(path: Path) -> dict[str, str]:
            found = filter(cells.is_test, cells.read_notebook(path).cells)
            return {cells.exercise_name(cell): cell.source for cell in found}

        shown, full = tests(course.released(name)), tests(course.solutions.notebook(name))
        hidden = {test: text for test, text in full.items() if text != shown.get(test, text)}
        file = course.private_judges(name)
        return cls(course.notebooks.data_files(name), hidden, file if file.is_file() else None)

    @property
    def judges(self) -> dict[str, Exercise]:
        return private_judges(self.judges_file) if self.judges_file else {}

    def content(self) -> list[bytes]:
        paths = [*self.files.values(), *filter(None, [self.judges_file])]
        return [repr((list(self.files), self.hidden)).encode(), *map(Path.read_bytes, paths)]


def private_judges(path: Path) -> dict[str, Exercise]:
    return _judges_in(path, path.read_bytes()) if path.is_file() else {}


@functools.cache
def _judges_in(path: Path, _content: bytes) -> dict[str, Exercise]:
    try:
        return exercises_in(path)
    except Exception as error:
        raise CourseError(f"{path} could not be run: {type(error).__name__}: {error}") from error
