"""A widget as a student meets it, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests import browser

page, lab = browser.page, browser.lab

RANDOM_GRAPHS = "02_random_graphs"


def output(lab):
    return lab.cell("def draw_degrees").locator(".jp-OutputArea")


def expect_one_figure(lab, words):
    image = output(lab).locator("img:visible")
    expect(image).to_have_count(1)
    expect(image).to_have_attribute("alt", re.compile(re.escape(words)))
    assert image.evaluate("image => image.decode().then(() => image.naturalWidth)") > 200
    return image.get_attribute("src")


def start_widget(lab):
    lab.run(lab.cell("from netcourse import"))
    lab.run(lab.cell("def draw_degrees"))
    sliders = output(lab).get_by_role("slider")
    expect(sliders).to_have_count(3)
    return sliders.all()


def test_moving_a_slider_changes_the_figure(lab):
    lab.open(RANDOM_GRAPHS)
    _, p, _ = start_widget(lab)
    before = expect_one_figure(lab, "40 nodes at p = 0.15")
    p.press("ArrowRight")
    assert expect_one_figure(lab, "40 nodes at p = 0.16") != before


@pytest.mark.full
def test_a_reopened_notebook_still_has_its_figure(lab, page):
    lab.open(RANDOM_GRAPHS)
    nodes, _, _ = start_widget(lab)
    expect_one_figure(lab, "40 nodes")
    with page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url):
        page.keyboard.press("ControlOrMeta+S")

    # The page is reloaded while the kernel lives on.
    lab.open(RANDOM_GRAPHS)
    nodes.press("ArrowRight")
    expect_one_figure(lab, "45 nodes")

    # The next day, with a new kernel.
    page.goto("about:blank")
    for session in page.request.get(f"{lab.url}api/sessions?token={lab.token}").json():
        assert page.request.delete(f"{lab.url}api/sessions/{session['id']}?token={lab.token}").ok
    lab.open(RANDOM_GRAPHS)
    expect_one_figure(lab, "40 nodes")
    expect(output(lab).get_by_text("Run this cell in JupyterLab")).to_be_visible()
    expect(output(lab).locator(".jp-OutputArea-child:visible")).to_have_count(1)

    nodes, _, _ = start_widget(lab)
    nodes.press("ArrowLeft")
    expect_one_figure(lab, "35 nodes")


@pytest.mark.full
def test_after_a_restart_the_controls_give_way_to_a_note(lab, page):
    lab.open(RANDOM_GRAPHS)
    start_widget(lab)
    lab.choose("Kernel", "Restart Kernel…")
    page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(output(lab).get_by_text("Run this cell in JupyterLab")).to_be_visible()
    expect(output(lab).locator("[role=slider]:visible")).to_have_count(0)
    expect_one_figure(lab, "40 nodes")
    start_widget(lab)
    expect_one_figure(lab, "40 nodes")
