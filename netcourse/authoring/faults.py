"""What makes a class's source unfit to build."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from nbformat import NotebookNode

from netcourse import cells
from netcourse.checks.registry import Exercise, find_exercise
from netcourse.course import FILE_LIST, Course
from netcourse.grading.scheme import private_judges

MAX_DATA_MB = 100


def faults_of(course: Course, name: str) -> Iterator[str]:
    yield from _file_faults(course, name)
    try:
        notebook = cells.read_notebook(course.solutions.notebook(name))
    except cells.Unreadable as error:
        yield str(error)
    else:
        yield from _cell_faults(notebook, private_judges(course.private_judges(name)))


def strays(folder: Path, expected: set[Path]) -> list[Path]:
    harmless = {".ipynb_checkpoints", ".versions", "__pycache__", ".DS_Store"}
    return sorted(
        path
        for path in set(folder.rglob("*")) - expected
        if path.is_file() and harmless.isdisjoint(path.relative_to(folder).parts)
    )


def _file_faults(course: Course, name: str) -> Iterator[str]:
    source, files = course.solutions.notebook(name), course.solutions.data_files(name)
    for path in strays(source.parent, {source, source.with_name(FILE_LIST), *files.values()}):
        yield (
            f"nbgrader would hand {path.name} to the students; move it out of the class's folder, "
            f"or name it in {FILE_LIST} there if they should have it"
        )
    for file, path in files.items():
        if not path.is_file() or not path.resolve().is_relative_to(source.parent.resolve()):
            yield f"{FILE_LIST} names {file}, which is not a file in the class's folder"
        elif ".." in Path(file).parts or Path(file).is_absolute():
            yield f"{FILE_LIST} names {file}; give its path from the class's folder"
        elif path.suffix.lower() == ".ipynb" or b"BEGIN SOLUTION" in path.read_bytes():
            yield f"{FILE_LIST} names {file}, which may hold solutions"
    if sum(path.stat().st_size for path in files.values() if path.is_file()) > MAX_DATA_MB * 10**6:
        yield f"the files in {FILE_LIST} add up to more than {MAX_DATA_MB} MB"


def _cell_faults(notebook: NotebookNode, private: Mapping[str, Exercise]) -> Iterator[str]:
    ids = Counter(cell.get("id") for cell in notebook.cells)
    if None in ids or len(ids) < len(notebook.cells):
        yield "every cell needs an id of its own, or builds would differ from run to run"
        return
    if not any(map(cells.grade_id, notebook.cells)):
        yield "no cell has a grade_id; `netcourse new` writes a class to start from"
    tests = list(filter(cells.is_test, notebook.cells))
    if any(map(cells.is_check, tests)) and not any(map(cells.is_setup, notebook.cells)):
        yield "a class with checks needs a cell with the grade_id `setup`, to import `check`"
    answers = {cells.grade_id(cell): cell for cell in notebook.cells if cells.is_answer(cell)}
    for cell in notebook.cells:
        if cell.get("outputs") or cell.get("execution_count"):
            yield f"cell {cell.id} has outputs; clear them all and save"
    for test in tests:
        yield from (
            f"test cell {test.id} {fault}" for fault in _test_faults(test, answers, private)
        )
    judged = {cells.exercise_name(test) for test in tests if cells.is_form_check(test)}
    for name in sorted(private.keys() - judged):
        yield f"the private judge {name} has no test cell check_{name} that calls check_form"


def _test_faults(
    cell: NotebookNode, answers: Mapping[str, NotebookNode], private: Mapping[str, Exercise]
) -> Iterator[str]:
    name = cells.exercise_name(cell)
    if cells.is_form_check(cell) and name not in private:
        yield f"calls check_form, but the class's file in private/ has no judge called {name}"
        return
    if not cells.is_form_check(cell) and not cells.is_check(cell):
        if re.search(r"(?<![\w.])check\(\s*[\"']", cell.source):
            yield "calls check among other code; give that call a test cell of its own"
        return
    try:
        points = (private[name] if cells.is_form_check(cell) else find_exercise(name)).points
    except ValueError as error:
        yield f"needs the grade_id check_<exercise>. {error}"
        return
    if cells.marks(cell).get("points") != points:
        yield f"gives {cells.marks(cell).get('points')} points, but the exercise gives {points}"
    call = "".join(cell.source.split()).replace(",)", ")")  # a formatter may have wrapped it
    if cells.is_check(cell) and call != f'check("{name}",{name})':
        yield f'must hold only check("{name}", {name})'
    if name not in answers:
        yield f"has no answer cell with the grade_id {name}"
    elif "def " in answers[name].source and "BEGIN SOLUTION" not in answers[name].source:
        yield "is for an answer that has no ### BEGIN SOLUTION and ### END SOLUTION"
