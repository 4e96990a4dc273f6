"""Random honest edits to a solved notebook of any class cost no mark and hide no prose."""

import copy
import random

import pytest
from nbformat import v4

from netcourse import cells
from netcourse.grading.rebuilding import is_own, rebuild
from netcourse.versions import Lesson, Version
from netcourse.workspace.merge import merge
from tests.courses import REAL, code, load
from tests.marking import FAILING_LINES, scored

CLASSES = [name for name in REAL.solutions.classes() if name < "30"]


class Student:
    """Each method but `work` is one kind of edit."""

    def __init__(self, name, seed):
        self.rng, self.lesson = random.Random(f"{name} {seed}"), Lesson.read(REAL, name)
        self.notebook, self.sentences = copy.deepcopy(self.lesson.notebook), []
        for cell, solved in zip(self.cells, load(REAL.solutions, name).cells):
            cell.source = solved.source if cells.is_answer(cell) else cell.source
        self.functions = [cells.grade_id(cell) for cell in self.cells if cells.is_answer(cell)]

    @property
    def cells(self):
        return self.notebook.cells

    def work(self, n_edits):
        edits = [self.fail, self.move, self.split, self.duplicate, self.forget, self.rebind]
        for edit in self.rng.choices([*edits, self.write, self.write, self.update], k=n_edits):
            edit()
        return rebuild(self.lesson, self.notebook)

    def _cell(self):
        """An answer half of the time, since that is where an edit could do harm."""
        answers = [c for c in self.cells if any(cells.defines(c, f) for f in self.functions)]
        return self.rng.choice(self.rng.choice([answers, self.cells]))

    def _place(self):
        return self.rng.randrange(len(self.cells) + 1)

    def _remove(self, cell):
        self.cells[:] = [other for other in self.cells if other is not cell]

    def fail(self):
        cell, line = self._cell(), self.rng.choice(FAILING_LINES)
        if cell.cell_type == "code":
            cell.source = "\n".join(self.rng.sample([line, cell.source], 2))
        else:
            self.cells.insert(self._place(), code(line))

    def move(self):
        self._remove(cell := self._cell())
        self.cells.insert(self._place(), cell)

    def split(self):
        cell = self._cell()
        lines = cell.source.split("\n")
        gaps = [i for i in range(1, len(lines)) if not lines[i - 1] and lines[i][:1].isalpha()]
        if gaps:
            at, twin = self.rng.choice(gaps), self._twin(cell)
            cell.source, twin.source = "\n".join(lines[:at]), "\n".join(lines[at:])

    def duplicate(self):
        self._twin(self._cell())

    def _twin(self, cell):
        twin = copy.deepcopy(cell)
        twin.id = f"twin-{self.rng.getrandbits(32)}"
        self.cells.insert(next(i for i, c in enumerate(self.cells) if c is cell) + 1, twin)
        return twin

    def forget(self):
        for cell in self.cells if self.rng.random() < 0.5 else [self._cell()]:
            cell.update(metadata={}, id=f"new-{self.rng.getrandbits(32)}")

    def rebind(self):
        name = self.rng.choice([*self.functions, "np", "sum"])
        self.cells.insert(self._place(), code(self.rng.choice([f"{name} = 0.5", f"del {name}"])))

    def write(self):
        self.sentences.append(f"This is part {len(self.sentences)} of what I have to say.")
        sentence, cell = self.sentences[-1], self.rng.choice(self.cells)
        if self.rng.random() < 0.5:
            cell.source += f"\n\n{'# ' * (cell.cell_type == 'code')}{sentence}"
        else:
            make = self.rng.choice([v4.new_markdown_cell, v4.new_raw_cell, v4.new_code_cell])
            self.cells.insert(self._place(), make(sentence))

    def update(self):
        """The lesson is corrected, and half of the students take the correction."""
        old, new = self.lesson.notebook, copy.deepcopy(self.lesson.notebook)
        for cell in self.rng.sample([c for c in new.cells if not cells.is_written(c)], 12):
            mark = "# " * (cell.cell_type == "code")
            if not cells.is_check(cell):
                cell.source += f"\n\n{mark}Here the lesson has been corrected, {self.rng.random()}."
        self.lesson = Lesson(new, [*self.lesson.versions, Version.of(old)])
        if self.rng.random() < 0.5:
            self.notebook = merge(old, new, self.notebook)[0]


def assert_prose_is_seen(student, rebuilt):
    (written,) = filter(cells.is_written, rebuilt.cells)
    assert all(sentence in written.source for sentence in student.sentences)
    assert is_own(written) == bool(student.sentences), written.source
    assert "has been corrected" not in written.source


@pytest.mark.parametrize("name", CLASSES)
def test_prose_always_reaches_the_marker_and_the_lessons_never_does(name):
    for seed in range(12):
        student = Student(name, seed)
        assert_prose_is_seen(student, student.work(n_edits=seed + 1))


@pytest.mark.parametrize(
    ("name", "seed"),
    [
        pytest.param(name, seed, marks=[pytest.mark.full] * bool(seed or place % 4))
        for place, name in enumerate(CLASSES)
        for seed in range(3)
    ],
)
def test_right_functions_keep_their_marks(name, seed):
    student = Student(name, seed)
    rebuilt = student.work(n_edits=25)
    assert_prose_is_seen(student, rebuilt)
    assert not [str(result) for result in scored(rebuilt).results.values() if not result.passed]
