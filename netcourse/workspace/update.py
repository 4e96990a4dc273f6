"""`netcourse update`: put a corrected lesson in the place of a student's notebook."""

import itertools
import os
from pathlib import Path
from typing import NamedTuple

from nbformat import v4

from netcourse import cells
from netcourse.course import Course, CourseError, Shelf, replace_text
from netcourse.matching import resemblance
from netcourse.workspace import originals
from netcourse.workspace.merge import merge, same_cells


class Update(NamedTuple):
    old_file: Path
    remarks: list[str]


def outdated_classes(course: Course, folder: Path) -> list[str]:
    """The classes in `folder` that are known to rest on another version than the course's."""
    outdated = []
    for name in course.notebooks.classes():
        try:
            mine = cells.read_notebook(Shelf(folder).notebook(name))
        except cells.Unreadable:
            continue
        if _differs(originals.find(folder, name, mine), course.notebooks.notebook(name)):
            outdated.append(name)
    return outdated


def update_class(course: Course, folder: Path, name: str) -> Update | None:
    """None if the class is up to date. The notebook is replaced last, and in one step."""
    path, lesson = Shelf(folder).notebook(name), course.notebooks.notebook(name)
    content = path.read_bytes()
    mine, new = cells.read_notebook(path), cells.read_notebook(lesson)
    original = originals.find(folder, name, mine)
    if original and not _differs(original, lesson):
        return None
    old = cells.read_notebook(original) if original else None
    if not resemblance(old or new, mine):
        raise cells.Unreadable("the notebook holds none of this class's exercises")
    merged, remarks = merge(old, new, mine)
    if old is None and same_cells(merged, mine) and originals.STAMP not in mine.metadata:
        originals.keep(folder, lesson, originals.FIRST)
        return None
    if old is None:
        remarks.insert(0, f"{folder} has no original of this class, so all your cells were kept.")

    version = merged.metadata[originals.STAMP] = originals.version_of(lesson)
    originals.keep(folder, lesson, version)
    old_file = _set_aside(content, folder, name)
    if path.read_bytes() != content:
        raise CourseError("the notebook was saved just now; close it and try again")
    # Escaped, since half of a surrogate pair, which a browser can save, has no UTF-8 form.
    replace_text(path, v4.writes(merged, ensure_ascii=True) + "\n")
    return Update(old_file, remarks)


def _differs(original: Path | None, lesson: Path) -> bool:
    return original is not None and originals.version_of(original) != originals.version_of(lesson)


def _set_aside(content: bytes, folder: Path, name: str) -> Path:
    # Not in the class's folder: that is handed in whole, and the old file might be graded.
    shelf = folder / "before-update"
    shelf.mkdir(exist_ok=True)
    paths = (shelf / f"{name}.{number}.ipynb" for number in itertools.count(1))
    path = next(path for path in paths if not path.exists())
    with path.open("xb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    return path
