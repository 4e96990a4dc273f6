"""The versions of a lesson, which tell the lesson's own text, past or present, from a student's.

`build` lists them in notebooks/.versions/. A version holds a digest of each line and none of the
text, so a draft that gave an answer away does not travel with the course.
"""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode

from netcourse import cells
from netcourse.course import FILE_LIST, Course, CourseError

# Keys of a notebook's metadata. The number counts up from 1.
CLASS, ID, NUMBER = "netcourse_class", "netcourse_version", "netcourse_revision"
DATA = "netcourse_data"  # a digest of the files that come with the notebook, if any do
UNKNOWN_LINE = "\0"


def digest(text: str, length: int = 8) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:length]


def _lines(source: str) -> list[str]:
    return [line.rstrip() for line in source.strip().splitlines()]


def _digests(source: str) -> str:
    return " ".join(map(digest, _lines(source)))


def number_of(notebook: NotebookNode) -> int:
    """The version number that a notebook bears, or 0."""
    number = notebook.metadata.get(NUMBER)
    return number if isinstance(number, int) else 0


class Outline(NamedTuple):
    """A cell without its text."""

    id: str
    cell_type: str
    marks: dict[str, object]
    lines: str  # their digests


@dataclass(frozen=True)
class Version:
    id: str
    number: int
    cells: tuple[Outline, ...]

    @classmethod
    def of(cls, notebook: NotebookNode) -> "Version":
        kept = ("grade_id", "grade", "solution", "points")
        outlines = tuple(
            Outline(
                cell.get("id", ""),
                cell.cell_type,
                {key: value for key, value in cells.marks(cell).items() if key in kept},
                _digests(cell.source),
            )
            for cell in notebook.cells
        )
        content = json.dumps(outlines, sort_keys=True) + str(notebook.metadata.get(DATA, ""))
        return cls(digest(content, 16), number_of(notebook), outlines)

    @cached_property
    def lines(self) -> frozenset[str]:
        return frozenset(line for cell in self.cells for line in cell.lines.split())

    def restored(self, sources: Iterable[NotebookNode]) -> NotebookNode:
        """This version as a notebook, from the text that it shares with `sources`."""
        whole = {_digests(cell.source): cell for notebook in sources for cell in notebook.cells}
        lines = {digest(line): line for cell in whole.values() for line in _lines(cell.source)}

        def cell(outline: Outline) -> dict[str, object]:
            parts = [lines.get(line, UNKNOWN_LINE) for line in outline.lines.split()]
            metadata = {"nbgrader": outline.marks} if outline.marks else {}
            own = {"id": outline.id, "cell_type": outline.cell_type, "metadata": metadata}
            return dict(whole.get(outline.lines, {"source": "\n".join(parts)})) | own

        return nbformat.from_dict({"cells": list(map(cell, self.cells)), "metadata": {}})


class Lesson:
    """A released notebook, and the versions before it."""

    def __init__(
        self, notebook: NotebookNode, earlier: Sequence[Version] = (), files: Iterable[str] = ()
    ) -> None:
        self.files = {FILE_LIST, *files}  # the names of those that come with it
        self.notebook, self.version = notebook, Version.of(notebook)
        self.versions = [*earlier, self.version]
        self._cells = {(c.id, c.lines) for version in self.versions for c in version.cells}
        self._texts = {lines for _, lines in self._cells}
        self._lines = frozenset().union(*(version.lines for version in self.versions))
        self._present_text = "\n".join(cell.source for cell in notebook.cells)

    @classmethod
    def read(cls, course: Course, name: str) -> "Lesson":
        return cls(
            cells.read_notebook(course.released(name)),
            read_history(course, name),
            course.notebooks.data_files(name),
        )

    def had_cell(self, source: str, cell_id: str | None = None) -> bool:
        """Was this ever the text of that cell, or of any cell?"""
        lines = _digests(source)
        return (cell_id, lines) in self._cells if cell_id else lines in self._texts

    def has_text(self, text: str) -> bool:
        return text.strip() in self._present_text

    def had_line(self, line: str) -> bool:
        return not self._lines.isdisjoint([digest(line.rstrip()), digest(line.strip())])


def history_file(course: Course, name: str) -> Path:
    return course.notebooks.path / ".versions" / f"{name}.jsonl"


def read_history(course: Course, name: str) -> list[Version]:
    path = history_file(course, name)
    try:
        entries = map(json.loads, path.read_bytes().splitlines() if path.exists() else [])
        return [Version(id_, n, tuple(Outline(*c) for c in found)) for n, id_, found in entries]
    except (ValueError, TypeError) as error:
        raise CourseError(f"{path} is damaged ({error}). Restore it from git.") from None


def history_text(versions: Sequence[Version]) -> str:
    entries = ([version.number, version.id, version.cells] for version in versions)
    return "".join(json.dumps(entry, separators=(",", ":")) + "\n" for entry in entries)
