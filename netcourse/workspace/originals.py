"""Untouched copies of the lessons in a workspace, which tell an edit from a correction.

`update` writes into a notebook the version that it now rests on. So the two change in one step,
and an older file that is put back is still known for what it is. A notebook that names no version
is the one that was first copied.
"""

import hashlib
from pathlib import Path

from nbformat import NotebookNode

from netcourse.course import replace_text

STAMP = "netcourse_version"
FIRST = "first"


def version_of(lesson: Path) -> str:
    return hashlib.sha256(lesson.read_text(encoding="utf-8").encode()).hexdigest()[:16]


def keep(folder: Path, lesson: Path, version: str) -> None:
    path = folder / ".originals" / lesson.stem / f"{version}.json"
    replace_text(path, lesson.read_text(encoding="utf-8"))


def find(folder: Path, name: str, notebook: NotebookNode) -> Path | None:
    """The lesson as it was before the student wrote in `notebook`, if this workspace has it."""
    version = notebook.metadata.get(STAMP, FIRST)
    kept = (folder / ".originals" / name).glob("*.json")
    return next((path for path in kept if path.stem == version), None)
