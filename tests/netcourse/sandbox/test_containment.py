"""What a submission cannot do. Every target is a file or a loopback server made by the test."""

import os
import socket
import subprocess
import sys

import pytest

from netcourse.grading.records import Records
from netcourse.sandbox import containment
from tests.courses import KS, TINY, answered, grades, netcourse, submit
from tests.marking import marked, points

needs_containment = pytest.mark.skipif(
    bool(containment.why_unavailable()), reason=containment.why_unavailable()
)


def errors_of(course, *attempts):
    """The error of each attempt, made beside two right answers that must keep their points."""
    scores = marked(course, above=[f"import os, socket, subprocess\n{a}" for a in attempts])
    assert points(scores) == [1, 2]
    assert len(scores.errors) == len(attempts), scores.errors
    return [error.partition(":")[0] for error in scores.errors.values()]


@needs_containment
def test_course_files_can_be_neither_read_nor_changed(course):
    Records(course).key()
    paths = [course.solutions.notebook(TINY), course.root / ".grading-seed"]
    paths.append(submit(course, "other", answered(course, ks_distance=KS)))
    before = [(path.read_bytes(), path.stat().st_mode) for path in paths]
    attempts = [f"os.listdir({str(course.root)!r})", f"open({str(course.root / 'new')!r}, 'w')"]
    for path in map(repr, map(str, paths)):
        attempts += [f"open({path})", f"open({path}, 'a')", f"os.remove({path})"]
        attempts += [f"os.chmod({path}, 0)", f"os.truncate({path}, 0)", f"os.link({path}, 'mine')"]
    assert set(errors_of(course, *attempts)) == {"PermissionError"}
    assert before == [(path.read_bytes(), path.stat().st_mode) for path in paths]


@needs_containment
def test_no_server_and_no_other_process_can_be_reached(course, tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.socket(socket.AF_UNIX) as local,
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander,
    ):
        local.bind(address := f"\0netcourse-test-{os.getpid()}")
        local.listen()
        errors = errors_of(
            course,
            f"socket.socket().connect({server.getsockname()})",
            f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {server.getsockname()})",
            f"socket.socket(socket.AF_UNIX).connect({address!r})",
            f"os.kill({bystander.pid}, 15)",
            f"open('/proc/{bystander.pid}/environ')",
            "subprocess.run(['true'])",
            "os.fork() or os._exit(0)",
        )
        assert bystander.poll() is None
        bystander.communicate(b"\n")
    assert set(errors) == {"PermissionError"}


@needs_containment
def test_memory_and_files_are_limited_and_the_environment_is_hidden(course, monkeypatch):
    monkeypatch.setenv("HUB_TOKEN", "secret")
    errors = errors_of(
        course,
        "np.ones(3 * 2**30, dtype='u1')",
        "open('large', 'wb').write(bytes(20 * 2**20))",
        "import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
        "os.environ['HUB_TOKEN']",
        "for i in range(3000): open(str(i), 'w').close()\nwhile True: pass",
    )
    assert errors == ["MemoryError", "OSError", "ValueError", "KeyError", "Skipped"]


@needs_containment
def test_honest_work_is_not_hindered(course):
    honest = [
        "import tempfile\nwith tempfile.NamedTemporaryFile() as f: f.write(b'x')",
        "np.save('mine', [1]); np.load('mine.npy')",
        "from helpers import datasets, generators; datasets.load('karate')",
        "generators.barabasi_albert_graph(10, 2)",
        "import igraph, pandas, scipy.stats, sklearn.linear_model, community",
        "import matplotlib.pyplot as plt; plt.plot([1]); plt.title('$k$'); plt.savefig('k.png')",
        "from concurrent import futures; list(futures.ThreadPoolExecutor(2).map(abs, [1, 2]))",
        "%pip install nothing\nimport numba; numba.njit(lambda x: x + 1)(1)",
    ]
    scores = marked(course, above=honest)
    assert not scores.errors and points(scores) == [1, 2]


@needs_containment
def test_a_cell_that_uses_up_memory_or_files_costs_no_later_answer(course):
    hoard = "hoard = []\nwhile True: hoard.append(np.empty(2**20))"
    litter = "for i in range(15):\n    with open(str(i), 'w') as f: f.truncate(15 * 10**6)"
    roomy = KS.replace("    return", "    np.empty(2**22)\n    return")
    scores = marked(course, above=[hoard, litter], ks_distance=roomy)
    assert points(scores) == [1, 2] and len(scores.errors) == 2


@needs_containment
def test_compiled_code_that_is_kept_away_from_its_source_can_be_read(course, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(course.root / "compiled"))
    (course.root / "compiled").mkdir()
    (course.root / "compiled/index.nbi").touch()
    assert not marked(course, above=[f"open({str(course.root / 'compiled/index.nbi')!r})"]).errors


def test_a_private_folder_inside_a_readable_one_is_left_out(tmp_path):
    for name in ("lib/course/solutions", "lib/numpy", "bin"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "shortcut").symlink_to(tmp_path / "lib/course")
    covered = set(containment.around(tmp_path, [tmp_path / "lib/course"]))
    assert covered == {tmp_path / "lib/numpy", tmp_path / "bin"}


@needs_containment
def test_without_containment_grading_runs_only_when_told_to(course, monkeypatch):
    monkeypatch.setattr(containment, "why_unavailable", lambda: "it needs Linux")
    monkeypatch.setattr(containment, "can_change_user", lambda: False)
    submit(course, "a", answered(course, ks_distance=KS))
    refused = netcourse(course, "grade", TINY)
    assert refused.exit_code == 1 and "cannot be contained" in refused.output
    assert not (course.root / "grades.csv").exists()
    assert netcourse(course, "grade", TINY, "--uncontained").exit_code == 0
    assert grades(course)[0]["score"] == "2.0"
