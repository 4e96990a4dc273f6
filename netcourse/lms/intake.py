"""`netcourse grade --from`: copy submissions into submitted/, and keep those that they replace."""

import hashlib
import itertools
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from netcourse.course import Course, CourseError
from netcourse.grading.gradebook import Records
from netcourse.lms.layouts import by_sender
from netcourse.lms.names import safe_name, unused
from netcourse.lms.roster import Roster, read_worksheet
from netcourse.lms.sources import Entry, entries_of


def take_in(
    course: Course,
    name: str,
    source: Path,
    report: Callable[[str], object],
    worksheet: Path | None = None,
) -> None:
    """Nothing in submitted/ moves until all of `source` has been unpacked without a fault."""
    records, superseded = Records(course), course.root / "superseded"
    place, submitted = source.resolve(), records.submitted.resolve()
    if submitted.is_relative_to(place) or source.is_dir() and place.is_relative_to(submitted):
        raise CourseError(f"{source} overlaps {submitted}. Keep new submissions somewhere else.")
    roster = Roster(course, [path.name for path in submitted.glob("[!.]*/")])
    participants = read_worksheet(worksheet) if worksheet else {}

    with entries_of(source) as entries:
        sent, left_out = by_sender(entries, name, is_zip=not source.is_dir())
        if not sent:
            raise CourseError(f"There are no submissions in {source}.")
        ids = roster.identify(sent, name, participants, report)
        with tempfile.TemporaryDirectory(prefix=".incoming-", dir=course.root) as staging:
            for sender, files in sent.items():
                _unpack(files, Path(staging, ids[sender]))
            roster.save()
            taken = 0
            for student in ids.values():
                new, current = Path(staging, student), submitted / student / name
                if current.exists():
                    history = superseded / student / name
                    if _is_known(new, current, history, report):
                        continue
                    records.withdraw_score(student, name)  # it belongs to the earlier work
                    kept = _set_aside(current, history)
                    report(
                        f"{student} sent new work. The earlier is in {kept}; any marks that you "
                        "gave it by hand still count, so look at them again."
                    )
                current.parent.mkdir(parents=True, exist_ok=True)
                shutil.move(new, current)
                taken += 1
    for path in left_out:
        report(f"Left out {path!r}: it is a link, or no student's.")
    report(f"Submissions in {source}: {len(ids)}, of which {taken} new.")


def _unpack(files: list[Entry], folder: Path) -> None:
    folder.mkdir()
    paths = [(tuple(map(safe_name, file.parts[:-1])), file) for file in files]
    # A file gives way to a folder of the same name.
    taken = {part.casefold() for above, _ in paths for part in above}
    siblings: dict[str, set[str]] = {}
    for above, file in paths:
        here = siblings.setdefault("/".join(above).casefold(), set(taken))
        given = PurePosixPath(file.parts[-1])
        suffix = f".{safe_name(given.suffix)[:20]}" if given.suffix else ""
        target = folder.joinpath(*above, unused(safe_name(given.stem), here, suffix))
        here.add(target.name.casefold())
        target.parent.mkdir(parents=True, exist_ok=True)
        assert file.open
        with file.open() as reader, target.open("xb") as writer:
            shutil.copyfileobj(reader, writer)


def _is_known(new: Path, current: Path, history: Path, report: Callable[[str], object]) -> bool:
    """Taking in an old download again must not undo what has come in since."""
    contents = _contents(new)
    if not contents or contents == _contents(current):
        return True
    for earlier in history.glob("*/"):
        if contents == _contents(earlier):
            report(f"This is {earlier} again, so the later work in {current} still counts.")
            return True
    return False


def _contents(folder: Path) -> dict[Path, bytes]:
    digests = {}
    for path in filter(Path.is_file, folder.rglob("*")):
        with path.open("rb") as file:
            digests[path.relative_to(folder)] = hashlib.file_digest(file, "sha256").digest()
    return digests


def _set_aside(current: Path, history: Path) -> Path:
    history.mkdir(parents=True, exist_ok=True)
    kept = next(path for n in itertools.count(1) if not (path := history / str(n)).exists())
    shutil.move(current, kept)
    return kept
