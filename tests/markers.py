"""A marker at their page, in a browser."""

from tests.courses import netcourse


def open_page(page, course, name, marker):
    page.goto((course.root / f"marking/{name}-{marker}.html").as_uri())


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def saved(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the file").click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def run(course, *words):
    outcome = netcourse(course, *words)
    assert outcome.exit_code == 0, outcome.output
    return outcome.output
