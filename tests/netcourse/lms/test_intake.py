import re
import stat
import unicodedata
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from netcourse.course import Course, CourseError
from netcourse.grading.records import Records
from netcourse.lms import sources
from netcourse.lms.intake import take_in
from netcourse.lms.names import safe_name
from netcourse.lms.roster import Roster
from tests.courses import REAL

ONE, TWO = "01_one", "02_two"


class Desk:
    """A course with no lessons, which is all that taking in needs."""

    def __init__(self, folder):
        self.folder, self.course, self.said = folder, Course(folder / "course"), []
        self.course.root.mkdir()
        self.course.config_file.write_bytes(REAL.config_file.read_bytes())

    def zip(self, files, method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(self.folder / "download.zip", "w", method) as archive:
            for path, text in files.items():
                archive.writestr(path, text)
        return self.folder / "download.zip"

    def take(self, source, name=ONE, people=None):
        sheet = self.folder / "worksheet.csv"
        lines = [f"Participant {number},{rest}" for number, rest in (people or {}).items()]
        sheet.write_text("\n".join(["\ufeffIdentifier,Full name,Email address", *lines]), "utf-8")
        source = self.zip(source) if isinstance(source, dict) else source
        take_in(Records(self.course), name, source, self.said.append, sheet if people else None)

    def files(self, top="submitted"):
        folder = self.course.root / top
        paths = filter(lambda path: path.is_file(), folder.rglob("*"))
        return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}

    def owners(self, name=ONE):
        found = self.files().items()
        return {text: path.split("/")[0] for path, text in found if f"/{name}/" in path}


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


def moodle(name, number):
    return f"{name}_{number}_assignsubmission_file/work.ipynb"


def test_a_folder_of_folders_and_loose_files(desk):
    inbox = desk.folder / "inbox"
    for path in [
        "ann/deep/x.ipynb",
        "ann/.ipynb_checkpoints/x.ipynb",
        unicodedata.normalize("NFD", "Zoë Ruiz.ipynb"),
        f"bo_{ONE}.ipynb",
        "=1+1.pdf",
        f"cy/{ONE}/timestamp.txt",
        "README.md",
    ]:
        (inbox / path).parent.mkdir(parents=True, exist_ok=True)
        (inbox / path).write_text("x")
    (inbox / "empty").mkdir()
    (inbox / "link.ipynb").symlink_to(inbox / "README.md")
    if not (inbox / "link.ipynb").is_symlink():
        pytest.skip("This system makes no links.")
    desk.take(inbox)
    assert set(desk.files()) == {
        f"ann/{ONE}/deep/x.ipynb",
        f"Zoë_Ruiz/{ONE}/{ONE}.ipynb",
        f"bo/{ONE}/{ONE}.ipynb",
        f"1_1/{ONE}/1_1.pdf",
        f"cy/{ONE}/timestamp.txt",
    }
    assert all((desk.course.root / "submitted" / s / ONE).is_dir() for s in ("empty", "link"))
    assert Roster(desk.course).students["1_1"].name == "=1+1"
    assert sum(line.startswith("Left out") for line in desk.said) == 2


def test_a_zipped_folder_is_not_one_student(desk):
    desk.take({"week/ann.ipynb": "a", "week/bo/x.ipynb": "b", "__MACOSX/week/._ann.ipynb": "?"})
    assert desk.owners() == {"a": "ann", "b": "bo"}


def test_a_plain_name_keeps_its_id_and_lookalikes_stay_apart(desk):
    desk.take({"Ann Lee.ipynb": "a", "=Ann Lee.ipynb": "b", "Bo.ipynb": "c", "bo.ipynb": "d"})
    desk.take({"ann lee/x.ipynb": "a", "=Ann Lee.ipynb": "b", "bo.ipynb": "d"}, TWO)
    assert len({student.casefold() for student in desk.owners().values()}) == 4
    assert desk.owners(TWO) == {text: desk.owners()[text] for text in "abd"}


def test_canvas_ids_outlast_lateness_and_a_change_of_name(desk):
    desk.take(
        {
            f"leeann_11_901_{ONE}.ipynb": "a",
            "leeann_LATE_12_902_hw_3_4_x.ipynb": "b",
            "ruizzoë_13_text.html": "c",
        }
    )
    desk.take({"kimann_LATE_11_950_x.ipynb": "a", "leeann_12_951_x.ipynb": "b"}, TWO)
    assert desk.owners() == {"a": "leeann-11", "b": "leeann-12", "c": "ruizzoë-13"}
    assert desk.owners(TWO) == {"a": "leeann-11", "b": "leeann-12"}


@pytest.mark.parametrize("name", ["शर्माप्रिया", "สมศักดิ์", "ọ̀ṣúnadé"])
def test_a_canvas_name_may_have_combining_marks(desk, name):
    desk.take({f"{name}_11_901_x.ipynb": "a", "leeann_12_902_x.ipynb": "b"})
    assert desk.owners() == {"a": f"{unicodedata.normalize('NFC', name)}-11", "b": "leeann-12"}


def test_moodle_ids_outlast_participant_numbers_in_each_layout(desk):
    desk.take({moodle("Ann Lee", 1): "a", "Bo_2_assignsubmission_onlinetext_/t.html": "b"})
    desk.take({"Ann Lee_2_assignsubmission_file_x.ipynb": "a", moodle("Bo", 1): "b"}, TWO)
    assert desk.owners() == desk.owners(TWO) == {"a": "Ann_Lee", "b": "Bo"}
    assert Roster(desk.course).students["Bo"].moodle == {ONE: "2", TWO: "1"}


def test_the_worksheet_follows_namesakes_from_week_to_week(desk):
    first, second = "Ann Lee,a@example.org", "Ann Lee,b@example.org"
    desk.take({moodle("Ann Lee", 1): "a", moodle("Ann Lee", 2): "b"}, ONE, {1: first, 2: second})
    week = {moodle("Ann Lee", 8): "b", moodle("Ann Lee", 9): "a"}
    with pytest.raises(CourseError, match="--worksheet"):
        desk.take(week, TWO)
    with pytest.raises(CourseError, match="not in the worksheet"):
        desk.take(week, TWO, {1: first, 2: second})
    desk.take(week, TWO, {8: second, 9: first})
    assert desk.owners() == desk.owners(TWO) == {"a": "Ann_Lee-1", "b": "Ann_Lee-2"}


def test_namesakes_are_never_merged_or_guessed_without_a_worksheet(desk):
    desk.take({moodle("Ann Lee", 1): "a"})
    desk.take({moodle("Ann Lee", 2): "b"})
    desk.take({moodle("Ann Lee", 7): "c"}, TWO)
    assert desk.owners() | desk.owners(TWO) == {"a": "Ann_Lee", "b": "Ann_Lee-2", "c": "Ann_Lee-7"}
    assert sum("--worksheet" in line for line in desk.said) == 2


def test_every_version_is_kept_and_an_old_download_undoes_nothing(desk):
    for text in ["first", "first", "second", "third", "first"]:
        desk.take({moodle("Bo", 1): text})
    desk.take({"Bo_1_assignsubmission_file/": ""})
    assert desk.files() == {f"Bo/{ONE}/work.ipynb": "third"}
    assert desk.files("superseded") == {
        f"Bo/{ONE}/1/work.ipynb": "first",
        f"Bo/{ONE}/2/work.ipynb": "second",
    }


def test_odd_files_all_arrive_and_none_sets_the_time_or_is_a_link(desk):
    link = zipfile.ZipInfo("Bo_1_assignsubmission_file/link.ipynb")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    names = ["a b.ipynb", "a_b.ipynb", "A_B.ipynb", "d", "d/e", "timestamp.txt", "x" * 300]
    desk.take({f"Bo_1_assignsubmission_file/{name}": name for name in names} | {link: "target"})
    assert sorted(desk.files().values()) == sorted(names)
    assert f"Bo/{ONE}/timestamp.txt" not in desk.files()


def test_utf8_names_without_the_flag(desk):
    path = desk.zip({"ZoXX.ipynb": "a"})
    path.write_bytes(path.read_bytes().replace(b"XX", "ë".encode()))
    desk.take(path)
    assert desk.owners() == {"a": "Zoë"}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"../out.ipynb": ""}, "leads out"),
        ({"a\\..\\..\\out.ipynb": ""}, "leads out"),
        ({"/out.ipynb": ""}, "leads out"),
        ({"C:\\out.ipynb": ""}, "leads out"),
        ({"a/" * 12 + "x": ""}, "12 levels"),
        ({"x" * 401: ""}, "400 characters"),
        ({f"a/{n}": "" for n in range(10)}, "more than 10 files"),
        ({"big.ipynb": "0" * 1_000_001}, "larger than 1 MB"),
        ({f"{n}.ipynb": "0" * 900_000 for n in range(3)}, "add up to more than 2 MB"),
        ({f"{n}" + "x" * 60_000: "" for n in range(20)}, "list of files"),
        ({"anon_aB3xZ_55_x.ipynb": ""}, "anonymously"),
        ({moodle("Ann", 1): ""}, "Cannot tell who sent 'bo.ipynb'"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(desk, monkeypatch, files, cause):
    for limit, value in dict(ENTRIES=10, FILE_MB=1, TOTAL_MB=2, INDEX_MB=1).items():
        monkeypatch.setattr(sources, f"MAX_{limit}", value)
    with pytest.raises(CourseError, match=cause):
        desk.take({"bo.ipynb": "b"} | files)
    assert [path.name for path in desk.course.root.iterdir()] == ["nbgrader_config.py"]


def test_dates_do_not_pass_for_one_canvas_student(desk):
    with pytest.raises(CourseError, match="share the number 2030"):
        desk.take({"ann_2030_10_x.ipynb": "a", "bo_2030_10_x.ipynb": "b"})


def test_a_zip_damaged_halfway_replaces_nothing(desk):
    desk.take({"ann.ipynb": "old"})
    path = desk.zip({"ann.ipynb": "new", "bo.ipynb": "intact"}, zipfile.ZIP_STORED)
    path.write_bytes(path.read_bytes().replace(b"intact", b"broken"))
    with pytest.raises(CourseError, match="damaged"):
        desk.take(path)
    assert desk.owners() == {"old": "ann"}
    with pytest.raises(CourseError, match="overlaps"):
        desk.take(desk.course.root / "submitted")


@given(st.text() | st.sampled_from(["..", "NUL", "con.x", "=A1", "李" * 99, "a/../b"]))
def test_any_text_makes_a_safe_name(text):
    name = safe_name(text)
    assert 0 < len(name.encode()) < 100
    assert not re.search(r"""[\s\x00-\x1f/\\:*?"'<>|\[\]{}%#]|^[-.=+@]|\.$""", name)
    assert name.split(".")[0].upper() not in {"NUL", "CON"}


def test_lateness_belongs_to_the_work_that_counts(desk):
    def after(file, text):
        desk.take({file: text})
        student = Roster(desk.course).students["ann-5"]
        return student.late[ONE], student.attachments[ONE]

    assert after("ann_5_90_x.ipynb", "a") == (False, "90")
    assert after("ann_LATE_5_91_x.ipynb", "a") == (False, "91")
    assert after("ann_LATE_5_92_x.ipynb", "b") == (True, "92")
    assert after("ann_5_92_x.ipynb", "b") == (False, "92")  # Canvas has been given an extension


def test_moodles_worksheet_says_who_was_late(desk):
    status = "Submitted for grading - 2 days 1 hour late - "
    people = {1: f"Ann,a@example.org,{status}", 2: "Bo,b@example.org,Submitted for grading"}
    files = {f"{who}_assignsubmission_file/x.ipynb": "x" for who in ("Ann_1", "Bo_2")}
    desk.take(files, people=people)
    assert [student.late[ONE] for student in Roster(desk.course).students.values()] == [True, False]
