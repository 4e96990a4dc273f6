"""A student's own copy of the classes, and JupyterLab on it."""

import json
import os
import sysconfig
import tempfile
from collections.abc import Sequence
from pathlib import Path

from netcourse import compiling
from netcourse.course import COURSE_VARIABLE, PROJECT, Course, CourseError, Shelf, installed_course
from netcourse.workspace import originals

_UNUSED_PLUGINS = [
    "@jupyter/nbgrader:assignment-list",
    "@jupyter/nbgrader:course-list",
    "@jupyter/nbgrader:create-assignment",
    "@jupyter/nbgrader:formgrader",
    "@jupyter/nbgrader:menu",
    "@jupyterlab/apputils-extension:announcements",
]
_UNUSED_SERVER_EXTENSIONS = [
    "nbgrader.server_extensions.assignment_list",
    "nbgrader.server_extensions.course_list",
    "nbgrader.server_extensions.formgrader",
]


def copy_classes(course: Course, folder: Path, wanted: Sequence[str] = ()) -> list[str]:
    """Copy into `folder` the classes and the project that it lacks. Return their names."""
    for owner in (course, installed_course()):
        for own in (owner.notebooks.path, owner.solutions.path, owner.released(PROJECT).parent):
            if folder.resolve().is_relative_to(own.resolve()):
                raise CourseError(
                    f"{own} belongs to the course, and an update would overwrite your "
                    "work there. Choose another folder, such as work."
                )
    copied = []
    for name in course.notebook_names(wanted):
        lesson, target = course.released(name), Shelf(folder).notebook(name)
        if not os.path.lexists(target):
            originals.keep(folder, lesson)
            write_new(target, lesson.read_bytes())
            copied.append(name)
        copy_data_files(course, name, target.parent)
    return copied


def copy_data_files(course: Course, name: str, folder: Path) -> None:
    for file, source in course.notebooks.data_files(name).items():
        if not os.path.lexists(folder / file):
            write_new(folder / file, source.read_bytes())


def write_new(path: Path, content: bytes) -> None:
    """Write a file, and fail rather than replace one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(content)


def open_lab(course: Course, folder: Path, options: Sequence[str]) -> None:
    """Serve JupyterLab until it is shut down. None of the user's Jupyter settings is changed."""
    with tempfile.TemporaryDirectory(prefix="netcourse-") as settings:
        _write_settings(Path(settings))
        # Through the environment, these also reach the kernel that the Validate button starts.
        os.environ[COURSE_VARIABLE] = str(course.root)
        _put_first("JUPYTER_PATH", settings)
        _put_first("JUPYTER_CONFIG_PATH", settings)
        _put_first("PATH", sysconfig.get_path("scripts"))

        from jupyterlab.labapp import LabApp

        compiling.in_background()
        LabApp.launch_instance([f"--ServerApp.root_dir={folder.resolve()}", *options])


def _write_settings(folder: Path) -> None:
    from ipykernel.kernelspec import write_kernel_spec

    write_kernel_spec(folder / "kernels" / "python3")
    extensions = dict.fromkeys(_UNUSED_SERVER_EXTENSIONS, False)
    files = {
        "labconfig/page_config.json": {"disabledExtensions": dict.fromkeys(_UNUSED_PLUGINS, True)},
        "jupyter_server_config.json": {
            "ServerApp": {"allow_root": True, "jpserver_extensions": extensions}
        },
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(json.dumps(content), encoding="utf-8")
    (folder / "nbgrader_config.py").touch()  # Validate complains if it finds none


def _put_first(variable: str, folder: str) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [folder, os.environ.get(variable)]))
