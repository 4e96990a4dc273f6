"""Untouched copies of the lessons in a workspace. They add to the versions that a course lists."""

from contextlib import suppress
from pathlib import Path

from nbformat import NotebookNode

from netcourse import cells
from netcourse.course import replace_text
from netcourse.versions import Version


def keep(folder: Path, lesson: Path) -> None:
    version = Version.of(cells.read_notebook(lesson))
    path = folder / ".originals" / lesson.stem / f"{version.id}.json"
    replace_text(path, lesson.read_text(encoding="utf-8"))


def read(folder: Path, name: str) -> list[NotebookNode]:
    """Oldest first."""
    found, paths = [], (folder / ".originals" / name).glob("*.json")
    for path in sorted(paths, key=lambda path: path.stat().st_mtime_ns):
        with suppress(cells.Unreadable):
            found.append(cells.read_notebook(path))
    return found
