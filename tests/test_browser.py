"""The course as a student and an instructor meet it, in Chromium."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

from netcourse import cells
from netcourse.course import Shelf
from netcourse.grading.records import Records
from tests import browser
from tests.courses import (
    CCDF,
    KS,
    REAL,
    SAMPLING,
    TINY,
    answered,
    grades,
    load,
    make_course,
    netcourse,
    save,
    submit,
)

page, lab = browser.page, browser.lab

FIXED_SIZE = """def sample_subgraph_random_nodes(G, p, seed=None):
    rng = np.random.default_rng(seed)
    return G.subgraph(rng.choice(list(G), round(p * len(G)), replace=False).tolist())"""
COIN_FLIPS = """def sample_subgraph_random_nodes(G, p, seed=None):
    rng = np.random.default_rng(seed)
    return G.subgraph([node for node in G if rng.random() < p])"""
KS_WITH_A_MODULE = "from mine import largest\n" + KS.replace("max(", "largest(")


def test_a_student_gets_a_hint_then_a_pass_and_sees_every_figure(lab, page, tmp_path):
    assert page.request.get(f"{lab.url}api/contents").status == 403
    lab.open(SAMPLING)
    expect(page.get_by_role("menuitem", name="Nbgrader")).to_have_count(0)

    lab.run(lab.cell("from netcourse import check"))
    answer = lab.cell("def sample_subgraph_random_nodes")
    check = lab.cell('check("sample_subgraph_random_nodes"')
    for source, state, text in (
        (FIXED_SIZE, "failed", "Each node needs its own coin flip."),
        (COIN_FLIPS, "passed", "Passed, 2 of 2 points"),
    ):
        lab.run(answer, source)
        lab.run(check)
        expect(check.locator(f".netcourse-{state}")).to_contain_text(text)
        check.evaluate("cell => cell.scrollIntoView({block: 'center'})")
        page.screenshot(path=tmp_path / f"{state}.png")

    lab.choose("Run", "Run All Cells")
    code = [cell for cell in load(REAL.notebooks, SAMPLING).cells if cell.cell_type == "code"]
    prompts = page.locator(".jp-CodeCell .jp-InputPrompt")
    expect(prompts.filter(has_text=re.compile(r"\[\d+\]"))).to_have_count(len(code))
    lab.wait_until_idle()
    expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)

    # Each cell that draws shows a picture, unless it waits for an exercise that is not solved.
    drawing = [index for index, cell in enumerate(code) if "plotting.show(" in cell.source]
    outputs = [page.locator(".jp-CodeCell").nth(i).locator(".jp-OutputArea") for i in drawing]
    shown = [output for output in outputs if "Run this cell again" not in output.inner_text()]
    assert len(shown) >= 4
    for number, output in enumerate(shown):
        image = output.locator("img").first
        expect(image).to_be_visible()
        expect(image).to_have_attribute("alt", re.compile(r"\w"))
        assert image.evaluate("image => image.naturalWidth") > 200
        image.screenshot(path=tmp_path / f"figure-{number}.png")


@pytest.mark.full
def test_the_validate_button_shows_the_hints(lab, page, tmp_path):
    notebook = answered(
        REAL,
        SAMPLING,
        sample_subgraph_random_nodes=FIXED_SIZE,
        ks_distance=KS_WITH_A_MODULE,
        complementary_cdf=CCDF,
    )
    save(notebook, lab.work.notebook(SAMPLING))
    (lab.work.path / SAMPLING / "mine.py").write_text("largest = max")
    lab.open(SAMPLING)
    page.locator(".validate-button").click()
    dialog = page.locator(".jp-Dialog")
    expect(dialog).to_contain_text("Each node needs its own coin flip.")
    expect(dialog).to_contain_text("No module named 'mine'")
    page.screenshot(path=tmp_path / "validate.png")
    assert dialog.inner_text().count("Not yet") == sum(map(cells.is_check, notebook.cells)) - 1


@pytest.mark.full
def test_formgrader_autogrades_and_its_marks_reach_the_csv(page, tmp_path):
    course = make_course(tmp_path / "course")
    submit(course, "first", answered(course))
    netcourse(course, "grade", TINY)
    submit(course, "second", answered(course, ks_distance=KS, why="Hubs lose neighbours."))

    words = ["jupyterlab", "--allow-root"]
    with browser.jupyter_server(words, course.root, tmp_path / "home") as (url, token):
        page.goto(f"{url}lab?token={token}")  # Formgrader relies on JupyterLab's cookies
        page.goto(f"{url}formgrader/manage_submissions/{TINY}")
        row = page.locator("tr", has_text="second")
        row.locator(".autograde a").click()
        expect(page.locator("#success-modal")).to_be_visible()
        expect(row).to_contain_text("2 / 6")

        api = f"{url}formgrader/api/submitted_notebooks/{TINY}/{TINY}?token={token}"
        (entry,) = (e for e in page.request.get(api).json() if e["student"] == "second")
        page.goto(f"{url}formgrader/submissions/{entry['id']}/")
        expect(page.locator(".netcourse-passed")).to_be_visible()
        page.wait_for_load_state("networkidle")
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.locator("input#why").fill("3")
            page.keyboard.press("Tab")
        page.screenshot(path=tmp_path / "formgrader.png")

    netcourse(course, "grade", TINY)
    assert [(row["score"], row["status"]) for row in grades(course)][1] == ("5.0", "graded")


def test_the_total_follows_the_screen_and_knows_what_grading_lacks(lab, page, tmp_path):
    (lab.work.path / SAMPLING / "mine.py").write_text("def largest(gaps):\n    return max(gaps)")
    lab.open(SAMPLING)
    total = lab.cell("from netcourse import total")
    lab.run(lab.cell("from netcourse import check"))
    lab.run(lab.cell("def sample_subgraph_random_nodes"), COIN_FLIPS)
    lab.run(lab.cell("def ks_distance"), KS_WITH_A_MODULE)
    lab.run(check := lab.cell('check("ks_distance"'))
    expect(check.locator(".netcourse-passed")).to_be_visible()
    lab.run(total)
    for text in ("will give 2 of 16 points", "No module named 'mine'", "Save before you hand"):
        expect(total).to_contain_text(text)
    total.screenshot(path=tmp_path / "total.png")

    with page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url):
        page.keyboard.press("ControlOrMeta+S")
    lab.run(total)
    expect(total).to_contain_text("as it was last saved")
    lab.run(lab.cell("quiz("), command := f"!netcourse check {SAMPLING}.ipynb")
    expect(lab.cell(command)).to_contain_text("Total: 2 of 16 points")


@pytest.mark.full
def test_from_a_hand_out_to_an_exported_grade(page, tmp_path, monkeypatch):
    course, handout = make_course(tmp_path / "course", SAMPLING), tmp_path / "week 5"
    assert netcourse(course, "build", "--to", handout).exit_code == 0
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", str(handout))
        with browser.jupyter_server(["netcourse", "lab"], handout, tmp_path / "student") as server:
            lab = browser.Lab(page, *server, Shelf(handout / "work"))
            lab.open(SAMPLING)
            lab.run(lab.cell("def sample_subgraph_random_nodes"), f"import seaborn\n{COIN_FLIPS}")
            lab.run(lab.cell('quiz("05.shape'), "# Hubs lose most of their neighbours.")
            with page.expect_response(lambda r: r.request.method == "PUT"):
                page.keyboard.press("ControlOrMeta+S")
            lab.run(total := lab.cell("from netcourse import total"))
            expect(total).to_contain_text("will give 2 of 16 points")

    def hand_in(notebook):
        with zipfile.ZipFile(tmp_path / "sent.zip", "w") as archive:
            archive.writestr("ruiz_7_70_mine.ipynb", notebook)
        assert netcourse(course, "grade", 5, "--from", tmp_path / "sent.zip").exit_code == 0

    def mark(points, words):
        api = f"{url}formgrader/api/submitted_notebooks/{SAMPLING}/{SAMPLING}?token={token}"
        (entry,) = page.request.get(api).json()
        assert entry["needs_manual_grade"] and entry["last_name"] == "ruiz"
        page.goto(f"{url}formgrader/submissions/{entry['id']}/", wait_until="networkidle")
        expect(page.get_by_text(words).last).to_be_visible()
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.locator("input#written_protein_survey").fill(points)
            page.keyboard.press("Tab")
        page.screenshot(path=tmp_path / "marking.png")
        netcourse(course, "export", 5, "--to", "canvas")
        return (course.root / f"exports/{SAMPLING}-canvas.csv").read_text().splitlines()[-1]

    hand_in(saved := lab.work.notebook(SAMPLING).read_text("utf-8"))
    words = ["jupyterlab", "--allow-root"]
    with browser.jupyter_server(words, course.root, tmp_path / "marker") as (url, token):
        page.goto(f"{url}lab?token={token}")
        assert mark("1", "Found elsewhere in the notebook") == "ruiz,7,,,,3"
        hand_in(saved.replace("YOUR ANSWER HERE", "The tail keeps its exponent, $k^{-3}$."))
        assert mark("2.5", "The earlier one had 1 of 3") == "ruiz,7,,,,4.5"
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(Records(course).feedback("ruiz-7", SAMPLING).as_uri())
    expect(page.locator("header")).to_contain_text("4.5 of 19 points")
    page.screenshot(path=tmp_path / "feedback.png", full_page=True)
    page.locator("#notebook summary").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
