"""A student's text on the pages that grading makes, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests import browser
from tests.courses import TINY, WRONG_KS, answered, code, netcourse, submit

page = browser.page

MARKUP = "<img id=mine src=x onerror='window.ran=1'><script>window.ran=1</script>"
LINKS = """[one](javascript:window.ran=1) [two](java&#115;cript:window.ran=1) [three][r]
![picture](mine.png)

[r]: java&#115;cript:window.ran=1"""


@pytest.mark.full
def test_feedback_shows_hints_and_a_students_text_is_inert(course, page):
    notebook = answered(
        course,
        complementary_cdf=f'def complementary_cdf(degrees):\n    raise ValueError("{MARKUP}")',
        ks_distance=WRONG_KS,
        why=f"{MARKUP}\n\n# {MARKUP}\n\n```mermaid\n{MARKUP}\n```\n\n${MARKUP}$\n\n{LINKS}",
    )
    notebook.cells[2:2] = [code(f'raise KeyError("{MARKUP}")'), code(f"%%html\n{MARKUP}")]
    submit(course, "a", notebook)
    assert netcourse(course, "grade", TINY).exit_code == 0

    page.goto((course.root / f"feedback/a/{TINY}/{TINY}.html").as_uri())
    hints = page.locator(".netcourse-failed")
    expect(hints.last).to_be_visible()
    expect(hints.last).to_contain_text("The distance should be")
    expect(hints.first).to_contain_text(MARKUP)
    expect(page.locator(".output_error")).to_contain_text(MARKUP)
    expect(page.locator("section#why")).to_contain_text("[two]")
    assert page.evaluate("window.ran") is None
    assert page.locator("body :is(#mine, img, script, a[href]:not([href^='#']))").count() == 0
