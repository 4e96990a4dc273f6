"""Fixtures for tests in a real browser: `page` is Chromium, and `lab` is `netcourse lab`."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect, sync_playwright

from netcourse.course import Shelf

PATIENCE = 120  # seconds; a busy machine may be compiling the samplers
expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def page():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None and not (os.environ.get("CI") and sys.platform == "linux"):
        pytest.skip("There is no chromium on PATH.")
    assert program, "CI needs chromium on PATH."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        page = browser.new_page(viewport={"width": 1280, "height": 1000})
        page.set_default_timeout(PATIENCE * 1000)
        # Formgrader's pages ask the internet for MathJax.
        page.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: route.abort())
        yield page
        browser.close()


@contextmanager
def jupyter_server(words, folder, home):
    """Run `python -m WORDS` in `folder` on a free loopback port, and give its URL and token."""
    # All cells stay in the page, so that a test can find those that are out of view.
    settings = home / "config/lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    environment = os.environ | {
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
    }
    options = [
        "--no-browser",
        "--ip=127.0.0.1",
        "--port=0",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    command, log = [sys.executable, "-m", *words, *options], home / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while "is running at" not in log.read_text():
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        info = json.loads(next((home / "runtime").glob("jpserver-*.json")).read_text())
        yield info["url"], info["token"]
    finally:
        server.terminate()
        try:
            server.wait(30)
        finally:
            server.kill()


@dataclass
class Lab:
    page: Page
    url: str
    token: str
    work: Shelf

    def open(self, name):
        self.page.goto(f"{self.url}lab/tree/{name}/{name}.ipynb?token={self.token}")
        self.wait_until_idle()

    def wait_until_idle(self):
        expect(self.page.locator("#jp-main-statusbar")).to_contain_text("| Idle")
        expect(self.page.locator(".jp-InputPrompt", has_text="[*]")).to_have_count(0)

    def cell(self, text):
        """The first code cell whose source holds `text`."""
        editor = self.page.locator(".cm-content", has_text=text)
        return self.page.locator(".jp-CodeCell", has=editor).first

    def run(self, cell, source=None):
        """Run a cell, after typing `source` over its text if that is given."""
        cell.locator(".cm-content").click()
        if source:
            self.page.keyboard.press("ControlOrMeta+A")
            self.page.keyboard.insert_text(source)
        self.page.keyboard.press("Shift+Enter")

    def choose(self, menu, item):
        self.page.get_by_role("menuitem", name=menu, exact=True).click()
        self.page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()


@pytest.fixture
def lab(page, tmp_path, monkeypatch):
    """As on a student's machine: no environment is activated, and "python3" is another kernel."""
    spec = tmp_path / "other/kernels/python3/kernel.json"
    spec.parent.mkdir(parents=True)
    spec.write_text(json.dumps({"argv": ["no-such-python"], "display_name": "Other"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "other"))
    folders = os.environ["PATH"].split(os.pathsep)
    inactive = [folder for folder in folders if Path(folder) != Path(sys.executable).parent]
    monkeypatch.setenv("PATH", os.pathsep.join(inactive))
    with jupyter_server(["netcourse", "lab"], tmp_path, tmp_path / "home") as (url, token):
        yield Lab(page, url, token, Shelf(tmp_path / "work"))
