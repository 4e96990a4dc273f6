"""Make version_1.tar.xz: what students and an instructor stored with commit eb0a850.

Run it in a checkout of that commit: python make_version_1.py ARCHIVE
"""

import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

import nbformat
from nbgrader.api import Gradebook

CLASS, WRITTEN = "05_node_and_edge_sampling", "written_protein_survey"


def netcourse(root, *words):
    command = [sys.executable, "-m", "netcourse", *map(str, words), "--course", str(root)]
    subprocess.run(command, check=True)


def worked(name, essay, **sources):
    """The student notebook with every exercise solved, but for those in `sources`."""
    notebook = nbformat.read(f"notebooks/{name}/{name}.ipynb", 4)
    solution = nbformat.read(f"solutions/{name}/{name}.ipynb", 4)
    for cell, solved in zip(notebook.cells, solution.cells):
        if cell.metadata.get("nbgrader", {}).get("solution"):
            answer = solved.source if cell.cell_type == "code" else essay or cell.source
            cell.source = sources.get(cell.id, answer)
    return notebook


def take_in(root, files):
    with zipfile.ZipFile(root / "sent.zip", "w") as archive:
        for file_name, notebook in files.items():
            archive.writestr(file_name, nbformat.writes(notebook))
    netcourse(root, "grade", CLASS, "--from", root / "sent.zip")
    (root / "sent.zip").unlink()


def grade(root):
    wrong = "def ks_distance(first, second):\n    return 0.5"
    take_in(root, {"one_11_101_work.ipynb": worked(CLASS, "A first try.")})
    take_in(
        root,
        {
            "one_11_102_work.ipynb": worked(CLASS, "Hubs lose their neighbours."),
            "two_12_103_work.ipynb": worked(CLASS, "Only the tail survives.", ks_distance=wrong),
            "three_13_104_work.ipynb": worked(CLASS, "Not marked so far."),
            "four_14_105_work.ipynb": worked(CLASS, ""),
        },
    )
    with Gradebook(f"sqlite:///{root / 'gradebook.db'}", "netcourse") as book:
        book.find_grade(WRITTEN, CLASS, CLASS, "one-11").manual_score = 2.5
        book.find_comment(WRITTEN, CLASS, CLASS, "one-11").manual_comment = "Say why."
        book.find_grade(WRITTEN, CLASS, CLASS, "two-12").manual_score = 1
        book.find_grade(WRITTEN, CLASS, CLASS, "two-12").extra_credit = 0.5
        book.find_grade("check_ks_distance", CLASS, CLASS, "two-12").manual_score = 1
        book.find_comment("ks_distance", CLASS, CLASS, "two-12").manual_comment = "Nearly."
        book.db.commit()
    netcourse(root, "grade", CLASS)


def work(root):
    (root / "work").mkdir()
    netcourse(root, "update", root / "work")
    for path in (root / "work").glob("[0-9]*/*.ipynb"):
        nbformat.write(worked(path.stem, f"My answer in class {path.stem[:2]}."), path)


def anonymous(member):
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


with tempfile.TemporaryDirectory() as scratch, tarfile.open(sys.argv[1], "w:xz") as stored:
    course = Path(scratch)
    for folder in ("solutions", "notebooks", "project"):
        shutil.copytree(folder, course / folder)
    shutil.copy("nbgrader_config.py", course)
    grade(course)
    work(course)
    for kept in (
        *("work", "gradebook.db", "submitted", "superseded", "roster.json", ".grading-seed"),
        *(".verdicts", "autograded", "grades.csv", "nbgrader_config.py"),
    ):
        stored.add(course / kept, kept, filter=anonymous)
