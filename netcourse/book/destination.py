"""The folder that the book goes into. Only files that an earlier book listed are ever removed."""

import shutil
from pathlib import Path

from netcourse.authoring.handout import require_unused
from netcourse.course import Course, CourseError, replace_text

_LIST = ".netcourse-book"


def require_usable(target: Path, course: Course) -> None:
    if not (target / _LIST).is_file():
        require_unused(target, [course.root])


def replace_book(site: Path, target: Path) -> None:
    listing = target / _LIST
    listed = set(listing.read_text(encoding="utf-8").splitlines()) if listing.exists() else set()
    present, new = _files(target), _files(site)
    if clashes := (present - listed) & new:
        raise CourseError(f"{target / min(clashes)} is not from an earlier book. Move it away.")

    # Both books are listed until the end, so that a run which is cut short can be run again.
    replace_text(listing, "\n".join(sorted(listed | new)))
    for name in present & listed:
        (target / name).unlink()
    shutil.copytree(site, target, dirs_exist_ok=True)
    replace_text(listing, "\n".join(sorted(new)))


def _files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
