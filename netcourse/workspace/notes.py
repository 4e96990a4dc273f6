"""The cells that we add to a lesson, which grading must not take for the student's."""

import difflib
import os
import re

from nbformat import NotebookNode, v4

from netcourse.versions import UNKNOWN_LINE

_CONTEXT = 30  # characters on each side of a change within a line
_BOTH = "Above is the lesson's cell, and below is yours. Delete yours if it is not needed."
_NEW_START = "The starting text of the next cell has changed. It is now:"
_CHANGES = "The correction took out the lines marked -, and put in those marked +."
_INSTALL = "# Run this cell first in each new session. It installs the course."
_UPLOAD = "# In each new session, upload the file that is named below, and run this cell first."
_INSTALLING = re.compile(
    rf"({re.escape(_INSTALL)}|{re.escape(_UPLOAD)})(\n%pip install.*)?(\n!netcourse files.*)?"
)
_SENTENCES = "|".join(map(re.escape, [_BOTH, _NEW_START]))
_NOTE = re.compile(
    rf"\*\*Updated\.\*\* ({_SENTENCES})( {re.escape(_CHANGES)})?(\n\n````.*?\n````)?", re.DOTALL
)


def new_starting_text(source: str) -> NotebookNode:
    return v4.new_markdown_cell(f"**Updated.** {_NEW_START}\n\n````\n{source}\n````")


def both_versions(old: str, new: str) -> NotebookNode:
    """`old` is the text from which the lesson's cell has changed."""
    changes, before, after = [], old.splitlines(), new.splitlines()
    for kind, i, j, k, m in difflib.SequenceMatcher(None, before, after, False).get_opcodes():
        gone, come = [line for line in before[i:j] if line != UNKNOWN_LINE], after[k:m]
        if kind == "equal":
            continue
        if len(gone) == len(come) == 1:
            gone, come = _around_the_change(gone[0], come[0]), _around_the_change(come[0], gone[0])
        changes += [f"- {line}" for line in gone if line] + [f"+ {line}" for line in come if line]
    listing = "\n".join([f" {_CHANGES}\n\n````diff", *changes, "````"]) if changes else ""
    return v4.new_markdown_cell(f"**Updated.** {_BOTH}{listing}")


def installing(wheel: str, with_files_of: str | None) -> NotebookNode:
    """The first cell of a hosted notebook. `wheel` is an address, or an uploaded file's name."""
    lines = [_INSTALL if "/" in wheel else _UPLOAD, f"%pip install --quiet {wheel}"]
    lines += [f"!netcourse files {with_files_of}"] if with_files_of else []
    return v4.new_code_cell("\n".join(lines), id="install")


def without_notes(text: str) -> str:
    return _INSTALLING.sub("", _NOTE.sub("", text))


def _around_the_change(line: str, other: str) -> list[str]:
    same_start = len(os.path.commonprefix([line, other]))
    same_end = len(os.path.commonprefix([line[same_start:][::-1], other[same_start:][::-1]]))
    start, end = max(same_start - _CONTEXT, 0), min(len(line) - same_end + _CONTEXT, len(line))
    return ["…" * (start > 0) + line[start:end] + "…" * (end < len(line))]
