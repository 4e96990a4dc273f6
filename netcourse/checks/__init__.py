"""The engine behind `check`. These are the names that an exercise's author needs."""

from netcourse.checks.diagnosis import Wrong, compare
from netcourse.checks.expectations import (
    ROUNDED,
    as_array,
    as_graph,
    as_mapping,
    as_number,
    as_parts,
    as_sequence,
    as_set,
    expect,
    expect_close,
    expect_equal,
)
from netcourse.checks.judging import Answer
from netcourse.checks.plain import PlainGraph
from netcourse.checks.quizzes import add_quiz, right, wrong
from netcourse.checks.registry import exercise

__all__ = [
    "ROUNDED",
    "Answer",
    "PlainGraph",
    "Wrong",
    "add_quiz",
    "as_array",
    "as_graph",
    "as_mapping",
    "as_number",
    "as_parts",
    "as_sequence",
    "as_set",
    "compare",
    "exercise",
    "expect",
    "expect_close",
    "expect_equal",
    "right",
    "wrong",
]
