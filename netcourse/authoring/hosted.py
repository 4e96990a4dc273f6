"""`netcourse build --hosted`: notebooks that install the course themselves, as Colab needs."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from nbformat import v4

from netcourse.authoring.handout import handout_files, require_unused
from netcourse.course import PROJECT, Course, CourseError
from netcourse.versions import digest
from netcourse.workspace import notes
from netcourse.workspace.lab import write_new

# A host has its own server and kernel, and nothing is graded there.
_NOT_NEEDED = "hatchling|ipykernel|jupyterlab|latex2mathml|nbgrader|rapidfuzz|sqlalchemy"


def write_hosted(course: Course, names: list[str], target: Path, address: str | None) -> Path:
    """Write the notebooks and their wheel, and return the wheel's path."""
    if address and not re.fullmatch(r"https?://[\w.~/:%@+-]+", address):
        raise CourseError(
            f"{address!r} is not the plain address of a folder, such as https://example.org/networks."
        )
    require_unused(target, [course.root])
    files = handout_files(course, names)
    wheel_name, wheel = _wheel(files)
    source = f"{address.rstrip('/')}/{wheel_name}" if address else wheel_name
    for name in [*names, PROJECT]:
        notebook = v4.reads(files[Course(Path()).released(name).as_posix()].decode())
        has_files = bool(course.notebooks.data_files(name))
        notebook.cells.insert(0, notes.installing(source, name if has_files else None))
        write_new(target / f"{name}.ipynb", (v4.writes(notebook) + "\n").encode())
    write_new(target / wheel_name, wheel)
    return target / wheel_name


def _wheel(files: dict[str, bytes]) -> tuple[str, bytes]:
    project = re.sub(rf'(?m)^    "({_NOT_NEEDED})\b.*\n', "", files["pyproject.toml"].decode())
    # pip leaves a version alone if it has it already, so other content needs another version.
    number = int(digest(repr(sorted(files.items())), 6), 16)
    project = re.sub(r'(?m)^(version = ".*)"', rf'\g<1>.post{number}"', project)
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in (files | {"pyproject.toml": project.encode()}).items():
            write_new(Path(scratch, name), content)
        command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel"]
        done = subprocess.run(command, cwd=scratch, capture_output=True, errors="replace")
        if done.returncode:
            raise CourseError(f"The wheel could not be built:\n{done.stderr}")
        (wheel,) = Path(scratch, "dist").iterdir()
        return wheel.name, wheel.read_bytes()
