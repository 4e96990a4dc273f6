"""Grade class 05 with `netcourse grade`, and with `nbgrader autograde` under its own defaults.

The words are the batch sizes. nbgrader runs only on a size that is written with a plus, as in
`30 100+ 300`, the default. Wall time counts, so the machine should be otherwise idle.
"""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import nbformat
import psutil
from nbgrader.api import Gradebook

from benchmarks.harness import ROOT, print_table
from netcourse import cells
from netcourse.course import Course, Shelf

CLASS = "05_node_and_edge_sampling"


def make_course(root: Path, n_students: int, stock: bool) -> None:
    """No two submissions are alike. Of the answers, 80% are right, 10% raise and 10% are blank."""
    for shelf in ("solutions", "notebooks"):
        shutil.copytree(ROOT / shelf / CLASS, root / shelf / CLASS)
    settings = Course(ROOT).config_file.read_text(encoding="utf-8")
    ours = "# These make nbgrader's commands"
    Course(root).config_file.write_text(settings.partition(ours)[0] if stock else settings)
    rng, solution = random.Random(1), cells.read_notebook(Course(ROOT).solutions.notebook(CLASS))
    for student in range(n_students):
        notebook = cells.read_notebook(Course(ROOT).notebooks.notebook(CLASS))
        for cell, solved in zip(notebook.cells, solution.cells):
            if cells.is_answer(cell):
                mistaken = solved.source.replace("### BEGIN SOLUTION", "[][0]")
                (text,) = rng.choices([solved.source, mistaken, cell.source], [8, 1, 1])
                cell.source = f"{text}\n# student {student}"
        # nbgrader would run the cell that shows the total, and so grade the notebook twice.
        notebook.cells = [cell for cell in notebook.cells if not cells.is_total(cell)]
        path = Shelf(root / "submitted" / f"s{student:03}").notebook(CLASS)
        path.parent.mkdir(parents=True)
        nbformat.write(notebook, path)


def measure(root: Path, *words: str) -> tuple[float, float]:
    """Wall seconds, and the peak megabytes of all processes, with shared pages counted once."""
    start, peak = time.perf_counter(), 0
    quiet = subprocess.DEVNULL
    with psutil.Popen([sys.executable, "-m", *words], cwd=root, stdout=quiet, stderr=quiet) as run:
        while run.poll() is None:
            try:
                family = [run, *run.children(recursive=True)]
                alive = [process for process in family if process.status() != psutil.STATUS_ZOMBIE]
                peak = max(peak, sum(process.memory_full_info().pss for process in alive))
            except psutil.Error:
                continue
            time.sleep(1)
    if run.returncode:
        raise RuntimeError(f"{' '.join(words)} failed.")
    return time.perf_counter() - start, peak / 1e6


def graded(n_students: int, stock: bool) -> tuple[float, float, dict[str, float]]:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        make_course(root, n_students, stock)
        if stock:
            measure(root, "nbgrader", "generate_assignment", CLASS, "--force")
        command = ("nbgrader", "autograde") if stock else ("netcourse", "grade")
        seconds, megabytes = measure(root, *command, CLASS)
        with Gradebook(f"sqlite:///{root / 'gradebook.db'}", "netcourse") as book:
            scores = {s.student.id: s.score for s in book.assignment_submissions(CLASS)}
    return seconds, megabytes, scores


def rows(words: Sequence[str]) -> Iterator[list[object]]:
    for word in words or ("30", "100+", "300"):
        seconds, megabytes, scores = graded(int(word.rstrip("+")), stock=False)
        comparison: list[object] = [""] * 4
        if word.endswith("+"):
            peer, peer_megabytes, peer_scores = graded(len(scores), stock=True)
            same = sum(scores[student] == score for student, score in peer_scores.items())
            comparison = [peer, peer_megabytes, peer / seconds, same]
        yield [len(scores), seconds, megabytes, *comparison]


def main(words: Sequence[str]) -> None:
    ours, theirs = ["`netcourse grade`, seconds", "MB"], ["`nbgrader autograde`, seconds", "MB"]
    print_table(["submissions", *ours, *theirs, "ratio (target 10)", "equal scores"], rows(words))
