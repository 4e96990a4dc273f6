"""Put a later hand-out in the place of the one that a student has. Their work is not touched."""

import json
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import Any

from netcourse.course import Course, CourseError
from netcourse.staging import Staging

STAMP = "handout.json"  # when a hand-out was made, and its files
MAX_MB = 500
_NEVER_WRITTEN = {"work", ".venv", ".git", ".."}


def is_handout(path: Path) -> bool:
    return path.suffix.lower() == ".zip" or (path / STAMP).is_file()


def take_in(course: Course, source: Path) -> None:
    """`source` is the zip, or the folder into which a browser has unpacked it."""
    if course.solutions.path.exists() or not (course.root / STAMP).exists():
        raise CourseError(f"{course.root} is not a hand-out, so it cannot take in a later one.")
    present = json.loads((course.root / STAMP).read_bytes())
    try:
        if source.is_dir():
            _replace(course, present, source)
        else:
            with zipfile.ZipFile(source) as archive:
                if sum(entry.file_size for entry in archive.infolist()) > MAX_MB * 10**6:
                    raise CourseError(f"{source} holds more than {MAX_MB} MB.")
                stamps = [name for name in archive.namelist() if name.split("/")[-1] == STAMP]
                _replace(course, present, zipfile.Path(archive, stamps[0].removesuffix(STAMP)))
    except (zipfile.BadZipFile, zlib.error, LookupError, ValueError):
        raise CourseError(
            f"{source} is damaged, or is not a hand-out. Nothing has changed."
        ) from None


def _replace(course: Course, present: dict[str, Any], top: Path | zipfile.Path) -> None:
    later = json.loads((top / STAMP).read_bytes())
    if later["made"] < present["made"]:
        raise CourseError("That hand-out is older than yours. Nothing has changed.")
    with Staging() as staged:
        for name in [*later["files"], STAMP]:
            parts = PurePosixPath(name.casefold()).parts
            if _NEVER_WRITTEN.intersection(parts) or not _is_inside(course.root, name):
                raise CourseError(f"The hand-out would write to {name}. Nothing has changed.")
            staged.write(course.root / name, (top / name).read_bytes())
        # Code that has left the course goes. A class that this hand-out does not name stays.
        for name in set(present["files"]) - set(later["files"]):
            if name.startswith(("helpers/", "netcourse/")) and "/exercises/" not in name:
                staged.delete(course.root / name)
        staged.commit()


def _is_inside(root: Path, name: str) -> bool:
    return "\\" not in name and (root / name).resolve().is_relative_to(root)
