"""Make the student notebooks from the solutions, with nbgrader."""

import tempfile
from collections.abc import Container
from pathlib import Path

from nbformat import ValidationError, v4

from netcourse import cells, versions
from netcourse.authoring import numbering
from netcourse.authoring.faults import faults_of, strays
from netcourse.converters import GenerateAssignment, load_config
from netcourse.course import FILE_LIST, PROJECT, Course, CourseError, Shelf
from netcourse.staging import Staging


def student_version(course: Course, name: str) -> str:
    """The text of a class's student notebook, or of the project."""
    if name == PROJECT:
        return _stamped(course, name, course.released(name))
    source = course.solutions.notebook(name)
    faults = list(faults_of(course, name))
    if faults:
        raise CourseError("\n  ".join([f"Cannot build {source}:", *faults]))

    config = load_config(course)
    config.GenerateAssignment.no_database = True
    config.SaveCells.enabled = False
    # nbgrader empties its release folder before it starts, so it never gets the real one.
    with tempfile.TemporaryDirectory() as scratch:
        config.CourseDirectory.release_directory = scratch
        try:
            GenerateAssignment(config).convert(name)
        except (RuntimeError, ValidationError) as error:
            raise CourseError(f"Cannot build {source}:\n  {error}") from None
        return _stamped(course, name, Shelf(Path(scratch)).notebook(name))


def _stamped(course: Course, name: str, path: Path) -> str:
    notebook = cells.read_notebook(path)
    numbering.stamp(course, name, notebook)
    return v4.writes(notebook) + "\n"


def _released_files(course: Course, name: str) -> dict[Path, bytes]:
    """All that the class should have in notebooks/."""
    path, files = course.released(name), {}
    files[path] = student_version(course, name).encode()
    if data := course.solutions.data_files(name):
        files[path.with_name(FILE_LIST)] = "".join(f"{file}\n" for file in data).encode()
    return files | {path.parent / file: source.read_bytes() for file, source in data.items()}


def _withdrawn_files(course: Course, name: str, wanted: Container[Path]) -> list[Path]:
    listed = [
        *course.notebooks.data_files(name).values(),
        course.released(name).with_name(FILE_LIST),
    ]
    return [path for path in listed if path.is_file() and path not in wanted]


def build(course: Course, names: list[str], write: bool = True) -> list[str]:
    """Return the classes that were stale. Nothing is written unless all of them can be built."""
    stale = []
    with Staging() as staged:
        for name in names:
            files = _released_files(course, name)
            withdrawn = _withdrawn_files(course, name, files)
            if withdrawn or not all(p.is_file() and p.read_bytes() == files[p] for p in files):
                stale.append(name)
            if write:
                notebook = v4.reads(files[course.released(name)].decode())
                history = versions.history_text(numbering.history_with(course, name, notebook))
                staged.write(versions.history_file(course, name), history)
                staged.delete(*withdrawn)
                for path, content in files.items():
                    staged.write(path, content)
        staged.commit()
    return stale


def leftovers(course: Course) -> list[Path]:
    """Files in notebooks/ that no solution accounts for."""
    expected = set()
    for name in course.solutions.classes():
        path = course.released(name)
        expected |= {path, path.with_name(FILE_LIST), *course.notebooks.data_files(name).values()}
    return strays(course.notebooks.path, expected)
