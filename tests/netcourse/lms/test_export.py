"""From a download to the report and the CSVs, through the commands."""

import csv
import zipfile

import pytest
from nbformat import v4

from netcourse.grading.records import Records
from netcourse.lms.roster import Roster
from tests.courses import CCDF, KS, TINY, WRONG_KS, answered, grades, make_course, netcourse


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = make_course(tmp_path_factory.mktemp("course"))
    assert "has not been graded" in netcourse(course, "export", 42, "--to", "canvas").output
    right = {"complementary_cdf": CCDF, "ks_distance": KS}
    sent = {
        "Zoë Ruiz_7_assignsubmission_file": right,
        "=SUM(1,2)_8_assignsubmission_file": right | {"ks_distance": WRONG_KS},
        "Wrote_9_assignsubmission_file": right | {"why": "Because."},
    }
    download = course.root / "download.zip"
    with zipfile.ZipFile(download, "w") as archive:
        for folder, answers in sent.items():
            archive.writestr(f"{folder}/{TINY}.ipynb", v4.writes(answered(course, **answers)))
        archive.writestr("Paper_10_assignsubmission_file/scan.pdf", "%PDF")
        archive.writestr("leeann_LATE_55_901_x.ipynb", v4.writes(answered(course)))
    done = netcourse(course, "grade", 42, "--from", download)
    assert done.exit_code == 0, done.output
    return course


def exported(course, system):
    done = netcourse(course, "export", 42, "--to", system)
    assert done.exit_code == 0, done.output
    path = course.root / "exports" / f"{TINY}-{system}.csv"
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file)), done.output


def test_everyone_has_a_row_and_the_report_has_the_hints(course):
    scores = {row["student_id"]: row["score"] for row in grades(course)}
    expected = {"Zoë_Ruiz": "3.0", "SUM_1_2": "1.0", "Wrote": "3.0", "leeann-55": "0.0"}
    assert scores == expected | {"Paper": ""}
    page = (course.root / "reports" / f"{TINY}.html").read_text(encoding="utf-8")
    for text in ["4 of 5", "<td>3 of 4", "<td>2 of 4", "Not written yet", "holds no .ipynb"]:
        assert text in page


def test_canvas(course):
    table, said = exported(course, "canvas")
    assert "not marked yet: 1 of 5" in said and "could not be read: 1 of 5" in said
    assert table == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", TINY],
        ["Points Possible", "", "", "", "", "6"],
        ["'=SUM(1,2)", "", "", "SUM_1_2", "", "1"],
        ["Zoë Ruiz", "", "", "Zoë_Ruiz", "", "3"],
        ["leeann", "55", "", "", "", "0"],
    ]


def test_moodle_has_a_mark_made_by_hand_without_a_regrade(course):
    def mark(points):
        with Records(course).gradebook() as book:
            book.find_grade("why", TINY, TINY, "Wrote").manual_score = points
            book.db.commit()

    mark(2.5)
    table, said = exported(course, "moodle")
    mark(None)
    assert table == [
        ["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"],
        ["Participant 8", "'=SUM(1,2)", "1", "6", ""],
        ["Participant 9", "Wrote", "5.5", "6", ""],
        ["Participant 7", "Zoë Ruiz", "3", "6", ""],
    ]
    assert "by hand: leeann-55" in said


def test_moodle_without_a_zip_goes_by_username(course, monkeypatch):
    roster = Roster(course)
    for student in roster.students.values():
        student.moodle.clear()
    monkeypatch.setattr("netcourse.lms.export.Roster", lambda *_: roster)
    table, _ = exported(course, "moodle")
    assert table[0] == ["Username", "Full name", TINY, "Email address"] and len(table) == 4
    assert ["Zoë_Ruiz", "Zoë Ruiz", "3", ""] in table


def test_feedback_goes_back_under_the_names_that_each_system_reads(course):
    def returned(system, *words):
        said = netcourse(course, "return", 42, "--to", system, *words).output
        if ".zip" not in said:
            return {}
        with zipfile.ZipFile(said.splitlines()[-1].removeprefix("Wrote ")) as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}

    pages = returned("moodle")
    ending = f"_assignsubmission_file_{TINY}-feedback.html"
    assert set(pages) == {f"Zoë Ruiz_7{ending}", f"SUM_8{ending}"}
    assert "3 of 6 points" in pages[f"Zoë Ruiz_7{ending}"]
    assert returned("moodle") == {} and returned("moodle", "--all") == pages
    assert len(list(course.root.glob("exports/*moodle*.zip"))) == 2

    ((name, notebook),) = returned("canvas").items()
    assert [part for part in name.split("_") if part.isdigit()] == ["55", "901"]
    assert "The work was reported late." in v4.reads(notebook).cells[0].outputs[0].data["text/html"]


def test_a_name_alone_gives_no_total_for_the_term(course):
    (course.root / "term.toml").write_text("groups.all = { weight = 1, classes = [42] }")
    said = netcourse(course, "export", "term", "--to", "moodle").output
    assert "is one student's: 4 of 5" in said
