"""`netcourse build --to`: a course of chosen classes that is fit to give to students."""

from collections.abc import Iterator
from pathlib import Path

from netcourse import cells
from netcourse.authoring.build import build
from netcourse.checks.registry import find_exercise
from netcourse.course import FILE_LIST, PACKAGE, PROJECT, Course, CourseError
from netcourse.versions import history_file
from netcourse.workspace.lab import write_new

# Only what is listed is copied, so a private file of a new kind stays private.
_PATTERNS = [
    "helpers/**/*.py",
    "netcourse/**/*.py",
    "netcourse/grading/templates/*",
    "data/*/*.tsv",
    "data/*/*.tsv.gz",
]
_FILES = [
    ".gitattributes",
    ".gitignore",
    "LICENSE.md",
    "conftest.py",
    "data/README.md",
    "docs/your-network.md",
    "environment.yml",
    f"project/{PROJECT}.ipynb",
    "pyproject.toml",
    "requirements.txt",
    "course.py",  # last, so that a copy which was cut short does not start
]
# The instructor's own settings may hold a database's password.
_CONFIG = '"""Marks this folder as a course for `netcourse`."""\n'
_README = """\
# Network science

With Python 3.11 or newer, run this in the folder that holds this file:

```sh
python course.py
```

The first run installs what the course needs into `.venv`. Every run opens JupyterLab on `work/`,
your own copy of the classes. Write there, and leave `notebooks/` as it is.

{classes}

`work/project/your_network.ipynb` is ungraded, and takes a network of your own through the course.
[A guide](docs/your-network.md) says which files it reads.

Each class ends with a cell that shows the score that grading will give. Run it and save the
notebook before you hand it in.

When you are given a newer copy of this folder, stop JupyterLab, move your `work` folder into the
new copy, and run this there. It carries your answers and your own cells into the corrected
lessons, and keeps your old files in `work/before-update/`.

```sh
python course.py update
```

See [LICENSE.md](LICENSE.md) for the terms, and [data/README.md](data/README.md) for the networks.
"""


def write_student_copy(course: Course, names: list[str], target: Path) -> None:
    source = _checkout(course)
    require_unused(target, [course.root, source])
    if stale := build(course, names, write=False):
        raise CourseError(f"notebooks/{stale[0]} is stale. Run `netcourse build` first.")

    lessons = {f"notebooks/{n}/{n}.ipynb": course.notebooks.notebook(n) for n in names}
    listing = "\n".join(f"- [{path.stem}]({link})" for link, path in lessons.items())
    files = {
        "README.md": _README.format(classes=listing).encode(),
        course.config_file.name: _CONFIG.encode(),
        **{link: path.read_bytes() for link, path in lessons.items()},
        **{
            f"notebooks/{name}/{file}": (course.notebooks.path / name / file).read_bytes()
            for name in names
            if (data := course.notebooks.data_files(name))
            for file in (FILE_LIST, *data)
        },
        **{name: (source / name).read_bytes() for name in _shared(source, [*lessons.values()])},
    }
    for name, owner in [*((name, course) for name in names), (PROJECT, Course(source))]:
        if (history := history_file(owner, name)).exists():
            write_new(history_file(Course(target), name), history.read_bytes())
    for name, content in files.items():
        write_new(target / name, content)


def _checkout(course: Course) -> Path:
    for root in (course.root, PACKAGE.parent):
        if all((root / name).is_file() for name in _FILES):
            return root
    raise CourseError(f"--to needs a whole checkout of the course, with {', '.join(_FILES)}.")


def require_unused(target: Path, roots: list[Path]) -> None:
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise CourseError(f"{target} is in use, and nothing is overwritten. Name a new folder.")
    for root in roots:
        for part in (
            "data",
            "helpers",
            "netcourse",
            "notebooks",
            "private",
            "project",
            "solutions",
        ):
            if target.resolve().is_relative_to(root / part):
                raise CourseError(f"{root / part} belongs to the course. Name a folder outside it.")


def _shared(source: Path, lessons: list[Path]) -> Iterator[str]:
    """The code and the data, without the checks and quizzes of the other classes."""
    wanted = {f"c{lesson.stem}" for lesson in lessons}
    for lesson in lessons:
        for cell in filter(cells.is_check, cells.read_notebook(lesson).cells):
            judge = find_exercise(cells.exercise_name(cell)).judge
            wanted.add(judge.__module__.rpartition(".")[2])
    others = {p for p in source.glob("netcourse/exercises/c[0-9]*.py") if p.stem not in wanted}
    for pattern in _PATTERNS:
        for path in sorted(set(source.glob(pattern)) - others):
            name = path.relative_to(source)
            if not any(part.startswith(".") for part in name.parts):  # such as editors' backups
                yield name.as_posix()
    yield from _FILES
