"""Make the student notebooks from the solutions, with nbgrader."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode, ValidationError, v4

from netcourse import cells, versions
from netcourse.authoring import numbering
from netcourse.checks.registry import find_exercise
from netcourse.converters import GenerateAssignment, load_config
from netcourse.course import PROJECT, Course, CourseError, Shelf, replace_text


def student_version(course: Course, name: str) -> str:
    """The text of a class's student notebook, or of the project."""
    if name == PROJECT:
        return _stamped(course, name, course.released(name))
    source = course.solutions.notebook(name)
    try:
        faults = list(_faults(cells.read_notebook(source)))
    except cells.Unreadable as error:
        faults = [str(error)]
    faults += [
        f"nbgrader would hand {path.name} to the students; move it out of the class's folder"
        for path in _strays(source.parent, {source})
    ]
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


def _is_released(course: Course, name: str, text: str) -> bool:
    path = course.released(name)
    return path.is_file() and path.read_bytes() == text.encode()


def build(course: Course, names: list[str], write: bool = True) -> list[str]:
    """Return the classes that were stale. Nothing is written unless all of them can be built."""
    texts = {name: student_version(course, name) for name in names}
    stale = [name for name in names if not _is_released(course, name, texts[name])]
    if write:
        for name, text in texts.items():
            history = numbering.history_with(course, name, v4.reads(text))
            if history != versions.read_history(course, name):
                replace_text(versions.history_file(course, name), versions.history_text(history))
            if name in stale:
                replace_text(course.released(name), text)
    return stale


def leftovers(course: Course) -> list[Path]:
    """Files in notebooks/ that no solution accounts for."""
    expected = {course.notebooks.notebook(name) for name in course.solutions.classes()}
    return _strays(course.notebooks.path, expected)


def _strays(folder: Path, expected: set[Path]) -> list[Path]:
    harmless = {".ipynb_checkpoints", ".versions", "__pycache__", ".DS_Store"}
    return sorted(
        path
        for path in set(folder.rglob("*")) - expected
        if path.is_file() and harmless.isdisjoint(path.relative_to(folder).parts)
    )


def _faults(notebook: NotebookNode) -> Iterator[str]:
    ids = Counter(cell.get("id") for cell in notebook.cells)
    if None in ids or len(ids) < len(notebook.cells):
        yield "every cell needs an id of its own, or builds would differ from run to run"
        return
    if sum(map(cells.is_setup, notebook.cells)) != 1:
        yield "there must be exactly one cell with the grade_id `setup`"
    answers = {cells.grade_id(cell) for cell in notebook.cells if cells.is_answer(cell)}
    for cell in notebook.cells:
        if cell.get("outputs") or cell.get("execution_count"):
            yield f"cell {cell.id} has outputs; clear them all and save"
        if cells.is_answer(cell) and "BEGIN SOLUTION" not in cell.source:
            yield f"answer cell {cell.id} has no ### BEGIN SOLUTION and ### END SOLUTION"
        if cells.is_check(cell):
            yield from (f"test cell {cell.id} {fault}" for fault in _check_faults(cell, answers))


def _check_faults(cell: NotebookNode, answers: set[str]) -> Iterator[str]:
    name = cells.exercise_name(cell)
    try:
        points = find_exercise(name).points
    except ValueError as error:
        yield f"needs the grade_id check_<exercise>. {error}"
        return
    if cells.marks(cell).get("points") != points:
        yield f"gives {cells.marks(cell).get('points')} points, but the exercise gives {points}"
    # A formatter may have wrapped the call.
    if "".join(cell.source.split()).replace(",)", ")") != f'check("{name}",{name})':
        yield f'must hold only check("{name}", {name})'
    if name not in answers:
        yield f"has no answer cell with the grade_id {name}"
