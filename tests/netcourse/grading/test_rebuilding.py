import copy
import re

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbconvert.filters import markdown2html
from nbformat import v4

from netcourse import cells
from netcourse.grading.rebuilding import is_own, rebuild
from netcourse.versions import Lesson
from tests.courses import KS, WRONG_KS, cell_of, code, tiny_lesson

RELEASED = tiny_lesson()


def own_text(notebook):
    return [cell.source for cell in notebook.cells if is_own(cell)]


@given(st.lists(st.tuples(st.sampled_from(RELEASED.cells), st.booleans(), st.booleans())))
def test_deleting_copying_moving_and_editing_cells_leaves_each_released_one_once(picks):
    submitted = v4.new_notebook(cells=[code(KS)])
    for number, (original, edited, stripped) in enumerate(picks):
        cell = copy.deepcopy(original)
        cell.source += f"\n# edit {number}" if edited else ""
        cell.update({"metadata": {}, "id": f"new-{number}"} if stripped else {})
        submitted.cells.append(cell)
    rebuilt = rebuild(Lesson(RELEASED), submitted)

    nbformat.validate(rebuilt)
    assert sum(bool(cells.marks(cell)) for cell in rebuilt.cells) == 6
    for original in RELEASED.cells:
        assert cells.marks(cell_of(rebuilt, original.id)) == cells.marks(original)
        if cells.marks(original).get("locked"):
            assert cell_of(rebuilt, original.id).source == original.source
    edited = [cell for cell in submitted.cells if "# edit" in cell.source]
    own_code = [cell.source for cell in rebuilt.cells if is_own(cell) and cell.cell_type == "code"]
    edits = [cell.source for cell in edited if cell.cell_type == "code"]
    assert [text for text in own_code if "# edit" in text] == edits
    for cell in (cell for cell in edited if cell.cell_type == "markdown"):
        assert cell.source.splitlines()[-1] in cell_of(rebuilt, "why").source


def test_answers_are_found_without_ids_or_metadata():
    written = v4.new_markdown_cell("Because of the hubs.")
    last_check = code(cell_of(RELEASED, "check_ks_distance").source)
    rebuilt = rebuild(
        Lesson(RELEASED), v4.new_notebook(cells=[code(WRONG_KS), last_check, written])
    )
    assert cell_of(rebuilt, "ks_distance").source == WRONG_KS
    assert cell_of(rebuilt, "why").source == written.source


def test_outputs_and_tags_are_dropped():
    submitted = tiny_lesson()
    cell = cell_of(submitted, "check_ks_distance")
    cell.metadata.tags = ["skip-execution"]
    cell.outputs = [v4.new_output("execute_result", {"text/plain": "2.0"})]
    assert rebuild(Lesson(RELEASED), submitted) == RELEASED


def test_a_students_markdown_keeps_its_pictures_and_holds_no_html():
    submitted = tiny_lesson()
    cell = cell_of(submitted, "why")
    cell.source = "<b>$a<b$</b> ![](attachment:a.png) ![](attachment:gone.png)"
    cell.attachments = {"a.png": {"image/png": "AAAA"}}
    assert own_text(rebuild(Lesson(RELEASED), submitted)) == [
        "< b>$a< b$< /b> ![](data:image/png;base64,AAAA) ![] (attachment:gone.png)"
    ]


@pytest.mark.parametrize(
    "text",
    [
        "[a](javascript:f())",
        "[a](java&#115;cript:f())",
        "[a][b]\n\n[b]: java&#115;cript:f()",
        "[a](data:text/html,x)",
        "![a](/formgrader/api/status)",
        "![a](attachment:a.png)",
        "<javascript:f()>",
    ],
)
def test_a_students_markdown_neither_hides_a_link_nor_loads_a_picture(text):
    submitted = tiny_lesson()
    cell_of(submitted, "why").source = text
    cell_of(submitted, "why").attachments = {"a.png": {"image/png": "A)[a](javascript:f()"}}
    page = markdown2html(*own_text(rebuild(Lesson(RELEASED), submitted)))
    assert not re.search('href=|src="(?!data:image/png;base64,)', page)


def test_another_classes_notebook_is_refused():
    other = v4.new_notebook(cells=[cell_of(RELEASED, "setup"), code("def modularity(): ...")])
    with pytest.raises(cells.Unreadable, match="none of this class's exercises"):
        rebuild(Lesson(RELEASED), other)
