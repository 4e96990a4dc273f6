"""Three weeks for 120 students on Canvas, against a count kept apart. -s shows the times."""

import csv
import random
import re
import shutil
import subprocess
import sys
import time
import zipfile
from fractions import Fraction

import pytest
from nbformat import v4

from netcourse import cells
from tests.browser import page  # noqa: F401
from tests.courses import REAL, answered, cell_of, load, make_course, save
from tests.markers import open_page, press, saved

WEEKS = ["01_describing_networks", "02_random_graphs", "40_midterm"]
STUDENTS, EXCUSED, EXTENDED, REWRITES = range(1, 121), 7, 10, 21
TERM = f"""late_penalty = 10
reported_late_days = 1
extensions.02 = {{ "student-{EXTENDED}" = 1 }}
excused.01 = ["student-{EXCUSED}"]
groups.classes = {{ weight = 60, classes = [1, 2], drop_lowest = 1 }}
groups.exams = {{ weight = 40, classes = [40] }}
"""


class Term:
    def __init__(self, root, page):  # noqa: F811
        shutil.copytree(REAL.root / "private", root / "private")
        self.course, self.page, self.rng = make_course(root, WEEKS[0]), page, random.Random(1)
        for name in WEEKS[1:]:
            save(load(REAL.solutions, name), self.course.solutions.notebook(name))
        (root / "term.toml").write_text(TERM)
        self.run("build")
        self.work = {}  # by class and student: the exercises solved, and the essay's worth

    def run(self, *words):
        start, command = time.perf_counter(), [sys.executable, "-m", "netcourse", *map(str, words)]
        done = subprocess.run(command, cwd=self.course.root, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr
        print(f"{time.perf_counter() - start:6.1f} s  {words[0]}")
        return done.stdout

    def hand_in(self, name, students, attachment):
        lesson = load(self.course.solutions, name)
        checks = [c for c in lesson.cells if cells.is_check(c) or cells.is_form_check(c)]
        # The exam's other questions depend on a typed id, and are left blank.
        functions = [c for c in checks if "def " in cell_of(lesson, cells.exercise_name(c)).source]
        essay = next(filter(cells.is_written, lesson.cells)).id
        with zipfile.ZipFile(self.course.root / "in.zip", "w") as archive:
            for student in students:
                solved = [cells.exercise_name(c) for c in functions[: self.rng.randrange(4)]]
                worth = self.rng.randrange(4)
                self.work[name, student] = solved, worth
                answers = {cell: cell_of(lesson, cell).source for cell in solved}
                answers[essay] = f"Draft {attachment} of this essay is worth {worth}."
                file = f"student{'_LATE' * (student % 10 == 0)}_{student}_{attachment}_work.ipynb"
                archive.writestr(file, v4.writes(answered(self.course, name, **answers)))
        self.run("grade", name, "--from", "in.zip")

    def mark_and_return(self, name):
        files = []
        for marker in re.findall(r"-(\w+)\.html", self.run("mark", name, "first", "second")):
            open_page(self.page, self.course, name, marker)
            for text in self.page.locator("article > div:first-child > p").all_inner_texts():
                press(self.page, " ".join(["0", *"123"[: int(text[-2])], "j"]))
            files.append(saved(self.page, self.course.root))
        self.run("marks", *files)
        path = self.run("return", name, "--to", "canvas").splitlines()[-1].removeprefix("Wrote ")
        with zipfile.ZipFile(path) as archive:
            return {int(file.split("_")[1]) for file in archive.namelist()}

    def share(self, name, student):
        marks = {c.id: cells.marks(c) for c in load(self.course.solutions, name).cells}
        solved, worth = self.work.get((name, student), ([], 0))
        earned = sum(marks[f"check_{exercise}"]["points"] for exercise in solved) + worth
        is_late = student % 10 == 0 and (name, student) != (WEEKS[1], EXTENDED)
        most = sum(mark.get("points", 0) for mark in marks.values())
        return Fraction(earned) / Fraction(most) * (Fraction(9, 10) if is_late else 1)


@pytest.mark.full
def test_the_totals_equal_an_independent_count(page, tmp_path):  # noqa: F811
    term, (first, second, exam) = Term(tmp_path, page), WEEKS
    for week, name in enumerate(WEEKS):
        present = {student for student in STUDENTS if student % 17 != week}
        term.hand_in(name, sorted(present), 100 + week)
        assert term.mark_and_return(name) == present - ({EXCUSED} if name == first else set())

    term.hand_in(first, [REWRITES], 200)
    assert term.mark_and_return(first) == {REWRITES}

    corrected = load(term.course.solutions, exam)
    test = [*filter(cells.is_form_check, corrected.cells)][-1]
    test.metadata.nbgrader.points += 2
    judges = term.course.root / f"private/{exam}.py"
    decorator = rf"points=\d+(?=.*\)\ndef {cells.exercise_name(test)}\b)"
    judges.write_text(
        re.sub(decorator, f"points={cells.marks(test)['points']}", judges.read_text())
    )
    save(corrected, term.course.solutions.notebook(exam))
    term.run("build", exam)
    term.run("grade", exam)
    assert "Next: netcourse return 40" in term.run("status")
    term.run("return", exam, "--to", "canvas")
    print(said := term.run("status"))
    assert "Nothing is waiting" in said

    term.run("export", "term", "--to", "canvas")
    with (tmp_path / "exports/Term_total-canvas.csv").open() as file:
        totals = {int(line[1]): float(line[-1]) for line in list(csv.reader(file))[2:]}
    assert totals.keys() == set(STUDENTS)
    for student in STUDENTS:
        best = max(term.share(first, student) * (student != EXCUSED), term.share(second, student))
        expected = 60 * best + 40 * term.share(exam, student)
        assert totals[student] == pytest.approx(float(expected), abs=0.00501)
