"""Rebuild a submission from the released notebook and the text of the student's own cells.

Nothing else of the submission survives: no outputs, no tags and no metadata. So points and tests
are always the released ones, whatever was deleted, copied or edited.
"""

import copy
import re

from nbformat import NotebookNode, v4

from netcourse import cells
from netcourse.matching import match_cells, resemblance


def is_own(cell: NotebookNode) -> bool:
    """Did the student add or edit this cell of a rebuilt notebook?"""
    return "netcourse_own" in cell.metadata


def rebuild(released: NotebookNode, submitted: NotebookNode) -> NotebookNode:
    """The student's cells in the student's order, with every missing released cell put back."""
    if not resemblance(released, submitted):
        raise cells.Unreadable("the notebook holds none of this class's exercises")
    notebook = copy.deepcopy(released)
    originals, matches = notebook.cells, match_cells(released, submitted)
    notebook.cells = []
    for position, theirs in enumerate(submitted.cells):
        ours = originals[matches[position]] if position in matches else None
        if ours is not None:
            notebook.cells.append(ours)
            if theirs.source.strip() == ours.source.strip():
                continue
            if not cells.marks(ours) or cells.marks(ours).get("solution"):
                _fill(ours, theirs)
                continue
        # A locked cell that was edited stays, as an added cell after the released one.
        added = v4.new_code_cell() if theirs.cell_type == "code" else v4.new_markdown_cell()
        added.id = f"added-{position}"
        notebook.cells.append(_fill(added, theirs))

    for index in sorted(set(range(len(originals))) - set(matches.values())):
        after = notebook.cells.index(originals[index - 1]) + 1 if index else 0
        notebook.cells.insert(after, originals[index])
    _adopt_written_answers(notebook)
    return notebook


def _fill(cell: NotebookNode, theirs: NotebookNode) -> NotebookNode:
    text = theirs.source.encode(errors="replace").decode()
    cell.source = text if cell.cell_type == "code" else _inert(text, theirs.get("attachments"))
    cell.metadata["netcourse_own"] = True
    return cell


def _inert(markdown: str, attachments: object) -> str:
    """Markdown with no HTML and no disguised link: Formgrader and feedback would run scripts."""
    # A space undoes a tag or a link, and unlike an escape it does no harm to a formula or to code.
    markdown = re.sub(r"<(?=[A-Za-z/!?])|\](?=[(:])|\\(?=href)", r"\g<0> ", markdown)
    for name, bundle in attachments.items() if isinstance(attachments, dict) else ():
        for kind in ("image/png", "image/jpeg"):
            if isinstance(bundle, dict) and kind in bundle:
                picture = f"data:{kind};base64,{re.sub('[^A-Za-z0-9+/=]', '', str(bundle[kind]))}"
                markdown = markdown.replace(f"] (attachment:{name})", f"]({picture})")
    return markdown


def _adopt_written_answers(notebook: NotebookNode) -> None:
    """Text added just below an untouched written answer is the answer, and must not score 0."""
    for cell, below in zip(notebook.cells, notebook.cells[1:]):
        is_added_text = below.cell_type == "markdown" and below.id.startswith("added-")
        if cells.is_written(cell) and not is_own(cell) and is_added_text and below.source.strip():
            _fill(cell, below)
            notebook.cells.remove(below)
