import functools
import re
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat import v4
from playwright.sync_api import expect

from netcourse.book import destination, glossary, lessons
from netcourse.course import CourseError
from tests.browser import page  # noqa: F401
from tests.courses import REAL, TINY, code, load, make_course, netcourse, save, tiny_lesson

SECRETS = ["union1d", "BEGIN SOLUTION", "Rubric", "rubric", "hubs lose", "Passed,"]
PROSE = """# 42. Tiny

**How small can a class be?**

Count first. The **wingspan** $w_i$ of a node is the number of feathers that its neighbours have."""
SHOW = """from tqdm import tqdm
import sys
from helpers import plotting
from netcourse import solved

def draw(p):
    plotting.figure("A line").plot([0, p])
    plotting.show(f"A line <rises> to {p}.")

for _ in tqdm(range(3), "wait" + "ing", leave=False, file=sys.stdout, disable=False):
    pass
print("Counted", 6 * 7)
if solved(ks_distance):
    plotting.explore(draw, p=[1, 2])"""
QUIZ = """from netcourse.checks.quizzes import Quiz, right
Quiz("Is $x < 1$ in `$HOME$`?", (right("Yes", "It is."),))"""


def course_with(root, *more):
    course, lesson = make_course(root), tiny_lesson()
    lesson.cells = [v4.new_markdown_cell(PROSE), *lesson.cells, *map(code, more)]
    save(lesson, course.solutions.notebook(TINY))
    return course


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {p.relative_to(folder).as_posix(): p.read_text("utf-8", "ignore") for p in found}


def test_a_book_has_the_lesson_and_none_of_its_answers(tmp_path):
    course = course_with(tmp_path, SHOW, QUIZ)
    outcome = netcourse(course, "book")
    assert outcome.exit_code == 0, outcome.output
    assert not re.search("WARNING|ERROR", outcome.output), outcome.output

    site = files(tmp_path / "book")
    lesson = site[f"{TINY}.html"]
    assert "YOUR CODE HERE" in lesson and "<pre><span></span>Counted 42\n</pre>" in lesson
    assert re.search(rf'alt="A line &lt;rises&gt; to 1\."[^>]*src="figures/{TINY}-1.png"', lesson)
    assert f"figures/{TINY}-1.png" in site
    assert "widget-view" not in lesson and "waiting" not in lesson
    assert r'<span class="math">\(x &lt; 1\)</span> in <code>$HOME$</code>' in lesson
    assert '<dfn id="term-wingspan">' in lesson
    assert f'href="{TINY}.html#term-wingspan"' in site["glossary.html"]
    assert "number of feathers" in site["glossary.html"] and "wingspan" in site["searchindex.js"]
    assert "How small can a class be?" in site["index.html"]
    assert 'id="helpers.sampling.snowball_sampling"' in site["helpers/sampling.html"]

    assert not [name for name in site if name.endswith((".ipynb", ".py", ".doctree"))]
    for name, text in site.items():
        # The theme and the reference have headings of the class "rubric".
        if not name.startswith("_static/"):
            text = text.replace('class="rubric"', "")
            assert not [secret for secret in SECRETS if secret in text], name
        if name.endswith(".html"):
            assert not re.search(r'<(script|link|img)[^>]*(src|href)="(https?:)?//', text), name


def test_solutions_are_shown_when_asked_for(tmp_path):
    ((_, notebook),) = lessons.pages(course_with(tmp_path), [TINY], solutions=True)
    text = v4.writes(notebook)
    assert all(secret in text for secret in ["union1d", "Model answer", "hubs lose", "Passed,"])


def test_a_class_that_fails_gives_no_book(tmp_path):
    outcome = netcourse(course_with(tmp_path, "1 / 0"), "book")
    assert outcome.exit_code == 1 and "ZeroDivisionError" in outcome.output
    assert not (tmp_path / "book").exists()


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "myst_nb", None)
    outcome = netcourse(REAL, "book")
    assert outcome.exit_code == 1 and 'pip install -e ".[book]"' in outcome.output


@pytest.mark.parametrize(("to", "why"), [(".", "is in use"), ("notebooks/new", "belongs to")])
def test_a_folder_that_is_not_a_book_is_refused_at_once(tmp_path, to, why):
    course = make_course(tmp_path)
    before = files(tmp_path)
    outcome = netcourse(course, "book", "--to", tmp_path / to)
    assert outcome.exit_code == 1 and why in outcome.output and "Running" not in outcome.output
    assert files(tmp_path) == before


def test_a_new_book_replaces_the_old_one_and_nothing_else(tmp_path):
    target = tmp_path / "book"

    def publish(file):
        site = tmp_path / f"site-{file}"
        site.mkdir()
        (site / file).write_text("built")
        destination.require_usable(target, REAL)
        destination.replace_book(site, target)

    publish("solved.html")
    (target / "CNAME").write_text("mine")
    publish("index.html")
    expected = {".netcourse-book": "index.html", "CNAME": "mine", "index.html": "built"}
    assert files(target) == expected
    with pytest.raises(CourseError, match="not from an earlier book"):
        publish("CNAME")
    assert files(target) == expected


def define(text):
    lesson = v4.new_notebook(cells=[v4.new_markdown_cell(text)])
    return glossary.mark_terms(TINY, lesson), lesson.cells[0].source


LONG = "A **hub** has $k = 2.5! N$ neighbours, as Lee et al. say, or far more than the others"


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (f"Before. {LONG}. After.", f"{LONG}."),
        (f"{LONG}:\n\n$$k > 9.$$\n\nAfter.", f"{LONG}:\n\n$$k > 9.$$"),
        (f"{LONG}:\n\n$$k > c,$$\n\nfor some c. After.", f"{LONG}:\n\n$$k > c,$$\n\nfor some c."),
        (f"- Before.\n- {LONG}.\n- After.", f"{LONG}."),
        ("Before. One is big. This is a **hub**. After.", "One is big. This is a **hub**."),
        ("Before. A **hub** stands out. It is big. After.", "A **hub** stands out. It is big."),
        ("| a | b |\n|---|---|\n| **hub** | a big node |", "**hub**: a big node."),
    ],
)
def test_a_term_is_quoted_with_what_defines_it(text, sentence):
    assert [(found.term, found.sentence) for found in define(text)[0]] == [("hub", sentence)]


def test_questions_headings_emphasis_and_code_are_no_terms():
    text = "**Why?**\n\n**Growth.** Use `a**b + c**d`, and **do not ever get this one wrong**."
    assert define(text) == ([], text)


@given(
    st.lists(st.sampled_from(["**hub**", "**Hub**", "a", ". ", "\n\n", "$x$", "\n- ", "$$y.$$"]))
)
def test_marking_adds_one_anchor_a_term_and_changes_nothing_else(words):
    text = " ".join(words)
    definitions, marked = define(text)
    assert re.sub(r"</?dfn[^>]*>", "", marked) == text
    assert len({found.anchor for found in definitions}) == text.lower().count("hub")


@pytest.fixture
def served(tmp_path):
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.mark.full
def test_the_book_in_a_browser(page, served, tmp_path):  # noqa: F811
    name = "06_estimating_from_samples"
    course = course_with(tmp_path / "course", QUIZ)
    save(load(REAL.solutions, name), course.solutions.notebook(name))
    assert netcourse(course, "book", "--to", tmp_path / "site").exit_code == 0
    requests, faults = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("response", lambda response: response.ok or faults.append(response.url))
    page.on("pageerror", lambda error: faults.append(error))

    page.goto(f"{served}search.html?q=Hajek")
    excerpt = page.locator(f'#search-results li:has(a[href^="{name}.html"]) .context').first
    expect(excerpt).not_to_contain_text(re.compile(r"Contents|\\"))
    page.goto(f"{served}search.html?q=recapture")
    page.locator(f'#search-results a[href^="{name}.html"]').first.click()
    quiz = page.locator(".netcourse-quiz").first
    expect(quiz.locator("details > div").first).to_be_hidden()
    quiz.locator("summary").first.click()
    expect(quiz.locator("details > div").first).to_be_visible()

    page.goto(f"{served}glossary.html")
    page.locator('dt:text-is("Hájek mean") + dd a').click()
    expect(page.locator("dfn:target")).to_be_in_viewport()

    page.set_viewport_size({"width": 360, "height": 740})
    for path in ["index", "helpers/sampling", name, TINY, "notation", "glossary"]:
        page.goto(f"{served}{path}.html")
        page.evaluate("MathJax.startup.promise.then(() => null)")
        formulas = page.locator(".math").count()
        assert formulas or path in ("index", "helpers/sampling")
        expect(page.locator(".math mjx-container")).to_have_count(formulas)
        assert page.locator("[data-mjx-error]").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
    page.goto(f"{served}{name}.html")
    page.locator("button.secondary-toggle:visible").click()
    page.locator("dialog[open] a:visible").nth(2).click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    page.locator("button.primary-toggle:visible").click()
    expect(page.get_by_role("link", name="6. Estimating from samples")).to_be_in_viewport()
    assert not faults and all(url.startswith(served) for url in requests)
