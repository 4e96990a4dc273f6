"""The course's nbgrader configuration, and nbgrader's making of a student notebook."""

import logging
import os
from typing import Any

from nbgrader import converters
from nbgrader.converters.base import NbGraderException
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config, PyFileConfigLoader

from netcourse.course import Course

_SILENT = logging.Logger("netcourse", logging.CRITICAL)


def load_config(course: Course) -> Config:
    config = PyFileConfigLoader(course.config_file.name, path=str(course.root)).load_config()
    config.CourseDirectory.root = str(course.root)
    return config


class GenerateAssignment(converters.GenerateAssignment):
    """Works on the class that it is given, and raises where nbgrader would only log."""

    def __init__(self, config: Config) -> None:
        super().__init__(CourseDirectory(config=config), config=config, log=_SILENT, force=True)

    def convert(self, assignment: str) -> None:
        folder = self._format_source(assignment, ".")
        self.assignments = {folder: [os.path.join(folder, f"{assignment}.ipynb")]}
        self._error: Exception | None = None
        try:
            self.start()
        except NbGraderException as summary:
            raise (self._error or summary) from None

    def init_notebooks(self) -> None:
        """`convert` has listed them. nbgrader's own search reads a folder's name as a pattern."""

    def convert_single_notebook(self, *args: Any) -> None:
        try:
            super().convert_single_notebook(*args)
        except Exception as error:
            self._error = error
            raise
