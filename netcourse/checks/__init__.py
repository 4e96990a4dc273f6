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
from netcourse.checks.fieldwork import Measure, Step, fieldwork
from netcourse.checks.judging import Answer
from netcourse.checks.plain import PlainGraph
from netcourse.checks.quizzes import add_quiz, right, wrong
from netcourse.checks.registry import exercise
from netcourse.checks.sites import Host, Site

__all__ = [
    "ROUNDED",
    "Answer",
    "Host",
    "Measure",
    "PlainGraph",
    "Site",
    "Step",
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
    "fieldwork",
    "right",
    "wrong",
]
