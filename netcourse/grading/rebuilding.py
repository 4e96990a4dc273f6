"""Rebuild a submission from the released notebook and the text of the student's own cells.

Nothing else of the submission survives: no outputs, no tags and no metadata. So points and tests
are always the released ones, whatever was deleted, copied or edited.
"""

import copy
import re
from collections import defaultdict

from nbformat import NotebookNode, v4

from netcourse import cells
from netcourse.grading.prose import own_prose
from netcourse.matching import match_cells, resemblance
from netcourse.versions import Lesson
from netcourse.workspace.notes import without_notes

_OWN, _EARLIER = "netcourse_own", "netcourse_earlier"


def is_own(cell: NotebookNode) -> bool:
    """Did the student add or edit this cell of a rebuilt notebook?"""
    return _OWN in cell.metadata


def is_added(cell: NotebookNode) -> bool:
    return cell.id.startswith("added-")


def earlier_code(cell: NotebookNode) -> list[str]:
    """What the student's version of the lesson had in this place, and the present one has not."""
    return cell.metadata.get(_EARLIER, [])


def rebuild(lesson: Lesson, submitted: NotebookNode) -> NotebookNode:
    """The student's cells in the student's order, with every missing released cell put back."""
    if not resemblance(lesson.notebook, submitted):
        raise cells.Unreadable("the notebook holds none of this class's exercises")
    notebook = copy.deepcopy(lesson.notebook)
    released, matches = notebook.cells, match_cells(notebook, submitted)
    # Text belongs to a written answer if it is in, or follows, that cell or its question.
    written = [index for index, cell in enumerate(released) if cells.is_written(cell)]
    answer_near = {index - 1: index for index in written} | {index: index for index in written}
    showing = {index for index, cell in enumerate(released) if cells.shows_its_work(cell)}
    passages: dict[int | None, list[str]] = defaultdict(list)
    for_other_markers: list[str] = []  # in or below a task, or code that is marked by hand

    notebook.cells, index = [], -1
    for position, theirs in enumerate(submitted.cells):
        index = matches.get(position, index)
        ours = released[index] if position in matches else None
        notebook.cells += [ours] if ours else []
        prose = shown_prose(theirs, lesson)
        if ours and cells.is_written(ours) and not prose:  # whatever it holds is the answer
            prose = shown_prose(NotebookNode(theirs, cell_type="markdown"), lesson)
        if prose and index in showing and (ours or index not in answer_near):
            for_other_markers.append(prose)
        elif prose:
            passages[answer_near.get(index)].append(prose)
        if theirs.cell_type == "code" or ours and cells.is_answer(ours):
            if not (ours and cells.is_written(ours)):
                _place_code(notebook, ours, theirs, lesson, position)
        elif prose and index not in answer_near:
            notebook.cells.append(_added(v4.new_markdown_cell(), position, prose))

    for index in sorted(set(range(len(released))) - set(matches.values())):
        after = notebook.cells.index(released[index - 1]) + 1 if index else 0
        notebook.cells.insert(after, released[index])
    for index in written:
        if passages[index]:
            _fill(released[index], "\n\n".join(passages[index]))
        elif any(passages[other] for other in written):
            _fill(released[index], "*Nothing is written here. See the other answers.*")
    is_blank = not any(is_own(released[index]) for index in written)
    strays = passages[None] + (for_other_markers if is_blank else [])
    add_to_written_answers(notebook, "elsewhere in the notebook", strays)
    return notebook


def shown_prose(cell: NotebookNode, lesson: Lesson) -> str:
    """The student's words in a submitted cell, as Markdown that is safe to show."""
    return inert(own_prose(cell, lesson), cell.get("attachments"))


def add_to_written_answers(notebook: NotebookNode, place: str, passages: list[str]) -> None:
    """Put text from another place before the marker, who alone can tell if it is the answer."""
    for cell in filter(cells.is_written, notebook.cells if passages else []):
        found = f"*Found {inert(place)}:*"
        _fill(cell, "\n\n".join([*[cell.source, "---"] * is_own(cell), found, *passages]))


def _place_code(
    notebook: NotebookNode,
    ours: NotebookNode | None,
    theirs: NotebookNode,
    lesson: Lesson,
    position: int,
) -> None:
    text, is_answer = theirs.source, bool(ours and cells.is_answer(ours))
    if ours and text.strip() == ours.source.strip():
        return
    if lesson.had_cell(text, ours.id if ours and is_answer else None):
        if notebook.cells and not is_answer and not lesson.has_text(text):
            notebook.cells[-1].metadata.setdefault(_EARLIER, []).append(text)
    elif ours and ours.cell_type == "code" and (is_answer or not cells.marks(ours)):
        _fill(ours, text)
    elif without_notes(text).strip():
        # A locked cell that was edited stays, as an added cell after the released one.
        notebook.cells.append(_added(v4.new_code_cell(), position, text))


def _added(cell: NotebookNode, position: int, text: str) -> NotebookNode:
    cell.id = f"added-{position}"
    return _fill(cell, text)


def _fill(cell: NotebookNode, text: str) -> NotebookNode:
    cell.source = text.encode(errors="replace").decode()
    cell.metadata[_OWN] = True
    return cell


def inert(markdown: str, attachments: object = None) -> str:
    """Markdown with no HTML and no disguised link: Formgrader and feedback would run scripts."""
    # A space undoes a tag or a link, and unlike an escape it does no harm to a formula or to code.
    markdown = re.sub(r"<(?=[A-Za-z/!?])|\](?=[(:])|\\(?=href)", r"\g<0> ", markdown)
    for name, bundle in attachments.items() if isinstance(attachments, dict) else ():
        for kind in ("image/png", "image/jpeg"):
            if isinstance(bundle, dict) and kind in bundle:
                picture = f"data:{kind};base64,{re.sub('[^A-Za-z0-9+/=]', '', str(bundle[kind]))}"
                markdown = markdown.replace(f"] (attachment:{name})", f"]({picture})")
    return markdown
