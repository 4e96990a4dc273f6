"""Where a course keeps its files, and which class a name or a number means."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
PROJECT = "your_network"  # the one notebook that is not a class
FILE_LIST = "files.txt"
COURSE_VARIABLE = "NETCOURSE_COURSE"  # tells a kernel which course started it


class CourseError(Exception):
    """Something that the user can put right. The command line shows just the message."""


@dataclass(frozen=True)
class Shelf:
    """A folder with one folder a class, each holding a notebook of the same name."""

    path: Path

    def classes(self) -> list[str]:
        return sorted(folder.name for folder in self.path.glob("[0-9]*") if folder.is_dir())

    def notebook(self, name: str) -> Path:
        return self.path / ("project" if name == PROJECT else name) / f"{name}.ipynb"

    def data_files(self, name: str) -> dict[str, Path]:
        """The files that the class brings, by their names in its files.txt."""
        listing = self.notebook(name).with_name(FILE_LIST)
        lines = listing.read_text(encoding="utf-8-sig").splitlines() if listing.is_file() else []
        names = [line.strip().replace("\\", "/") for line in lines if line.strip()]
        return {file: listing.parent / file for file in names}

    def find(self, wanted: str) -> str:
        """The class with this folder name or number."""
        names, key = self.classes(), Path(wanted).name
        numbered = [name for name in names if name.split("_")[0].lstrip("0") == key.lstrip("0")]
        if key in names:
            return key
        if len(numbered) == 1:
            return numbered[0]
        count = "more than one" if numbered else "no"
        listing = ", ".join(numbered or names) or "none"
        raise CourseError(f"There is {count} class {wanted!r} in {self.path}. Classes: {listing}.")

    def select(self, wanted: Sequence[str]) -> list[str]:
        """The classes asked for, or all of them."""
        names = sorted({self.find(name) for name in wanted}) or self.classes()
        if not names:
            raise CourseError(f"There are no classes in {self.path}.")
        return names


@dataclass(frozen=True)
class Course:
    root: Path

    @property
    def config_file(self) -> Path:
        return self.root / "nbgrader_config.py"

    @property
    def solutions(self) -> Shelf:
        return Shelf(self.root / "solutions")

    @property
    def notebooks(self) -> Shelf:
        return Shelf(self.root / "notebooks")

    def private_judges(self, name: str) -> Path:
        """Not beside the notebook, where nbgrader would hand it out."""
        return self.root / "private" / f"{name}.py"

    def is_exam(self, name: str) -> bool:
        return self.private_judges(name).is_file()

    def to_publish(self, wanted: Sequence[str]) -> list[str]:
        """The classes asked for, or all but the exams, which go out only by name."""
        return [name for name in self.solutions.select(wanted) if wanted or not self.is_exam(name)]

    def released(self, name: str) -> Path:
        """The students' notebook of a class, or the project."""
        return Shelf(self.root if name == PROJECT else self.notebooks.path).notebook(name)

    def notebook_names(self, wanted: Sequence[str] = ()) -> list[str]:
        """The classes asked for, or all of them and the project."""
        has_project = not wanted and self.released(PROJECT).is_file()
        return self.notebooks.select(wanted) + [PROJECT] * has_project

    def exists(self) -> bool:
        has_classes = self.solutions.path.is_dir() or self.notebooks.path.is_dir()
        return has_classes and self.config_file.is_file()


def find_course(folder: Path | None) -> Course:
    """The course in `folder`, or in the current folder."""
    course = Course((folder or Path.cwd()).resolve())
    if not course.exists():
        raise CourseError(
            f"{course.root} is not a course folder, which holds nbgrader_config.py, solutions/ "
            "and notebooks/. Change to that folder, or name it with --course."
        )
    return course


def installed_course() -> Course:
    """A wheel keeps notebooks/ inside the package, and a checkout keeps it beside the package."""
    return Course(PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent)


def course_for_students(folder: Path | None) -> Course:
    """As `find_course`, but outside a course folder it is the installed course."""
    return find_course(folder) if folder or Course(Path.cwd()).exists() else installed_course()


def replace_text(path: Path, text: str) -> None:
    """Write a file so that no reader, and no crash, ever finds half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_text(text, encoding="utf-8", newline="\n")
    partial.replace(path)
