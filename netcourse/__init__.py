"""The course's machinery: checks, quizzes, building and grading."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from netcourse.checks.bench import bench
    from netcourse.checks.exams import check_form, own_network
    from netcourse.checks.fieldwork import practice
    from netcourse.checks.notebook import check, solved
    from netcourse.checks.quizzes import quiz
    from netcourse.grading.total import total

__all__ = ["bench", "check", "check_form", "own_network", "practice", "quiz", "solved", "total"]
_HOMES = {
    "check_form": "checks.exams",
    "own_network": "checks.exams",
    "bench": "checks.bench",
    "practice": "checks.fieldwork",
    "check": "checks.notebook",
    "quiz": "checks.quizzes",
    "solved": "checks.notebook",
    "total": "grading.total",
}


def __getattr__(name: str) -> Any:
    """Import the engine on first use, so that the command line starts at once."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"netcourse.{_HOMES[name]}"), name)
