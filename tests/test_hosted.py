"""The hosted edition, in an environment that has Colab's versions of the packages."""

import functools
import http.server
import json
import os
import shutil
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient

from netcourse import cells
from netcourse.grading.rebuilding import is_own, rebuild
from netcourse.versions import Lesson
from tests.courses import REAL, SAMPLING, cell_of, code, load, netcourse

CLASSES = REAL.to_publish([])
MOVE_EVERY_SLIDER = """
import gc as _gc
from helpers.plotting.widgets import Explorer as _Explorer
for _found in [_o for _o in _gc.get_objects() if isinstance(_o, _Explorer)]:
    for _slider in [_c for _c in _found.controls.values() if hasattr(_c, "step")][:1]:
        _before = _found.image.value
        _slider.value = _slider.min if _slider.value > _slider.min else _slider.max
        assert "<img" in _found.image.value != _before
"""


def as_colab_saves_it(notebook):
    for cell in notebook.cells:
        cell.metadata["id"] = cell.pop("id")[::-1]
    return nbformat.from_dict(notebook | {"metadata": {"colab": {}}, "nbformat_minor": 0})


def test_the_first_cell_is_not_the_students_and_the_wheel_holds_no_more_than_it_should(tmp_path):
    assert netcourse(REAL, "build", 5, "--hosted", "--to", tmp_path).exit_code == 0
    notebook, (wheel,) = nbformat.read(tmp_path / f"{SAMPLING}.ipynb", 4), tmp_path.glob("*.whl")
    assert notebook.cells[0].source.endswith(f"%pip install --quiet {wheel.name}")
    assert not any(
        map(is_own, rebuild(Lesson.read(REAL, SAMPLING), as_colab_saves_it(notebook)).cells)
    )
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        needs = archive.read(next(name for name in names if name.endswith("METADATA"))).decode()
    assert {Path(name).stem for name in names if name.endswith(".ipynb")} == {
        SAMPLING,
        "your_network",
    }
    assert "Dist: igraph" in needs and "Dist: jupyterlab" not in needs
    refused = netcourse(
        REAL, "build", "--hosted", "--to", tmp_path / "b", "--address", "https://a;b"
    )
    assert "not the plain address" in refused.output


@pytest.fixture(scope="module")
def colab(tmp_path_factory):
    """A folder that holds an environment and the edition, which a loopback server serves."""
    python = os.environ.get("NETCOURSE_PYTHON_313") or shutil.which("python3.13")
    if not python or sys.platform != "linux":
        pytest.skip("This needs Linux, and python3.13 on PATH or in NETCOURSE_PYTHON_313.")
    root = tmp_path_factory.mktemp("colab")
    uv, env = [sys.executable, "-m", "uv", "--quiet", "--no-config"], ["--python", root / "env"]
    subprocess.run([*uv, "venv", "--python", python, root / "env"], check=True)
    subprocess.run(
        [*uv, "pip", "install", *env, "-r", Path(__file__).with_name("colab.txt")], check=True
    )
    # Last, so that it takes the name from python-louvain.
    subprocess.run([*uv, "pip", "install", *env, "--no-deps", "community==1.0.0b1"], check=True)
    (root / "kernels/python3").mkdir(parents=True)
    launch = [str(root / "env/bin/python"), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec = {"argv": launch, "display_name": "Colab", "language": "python"}
    (root / "kernels/python3/kernel.json").write_text(json.dumps(spec))

    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=root / "site")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        address = f"http://127.0.0.1:{server.server_port}"
        netcourse(REAL, "build", "--hosted", "--to", root / "site", "--address", address)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield root
        server.shutdown()


def installed(colab):
    return {path.name for path in colab.glob("env/lib/*/site-packages/*.dist-info")}


@pytest.mark.full
@pytest.mark.parametrize("name", CLASSES)
def test_a_class_installs_itself_replaces_nothing_and_runs(colab, name, tmp_path):
    notebook, before = nbformat.read(colab / f"site/{name}.ipynb", 4), installed(colab)
    for solved in filter(cells.is_answer, load(REAL.solutions, name).cells):
        cell_of(notebook, solved.id).source = solved.source
    notebook.cells.insert(-2, code(MOVE_EVERY_SLIDER))
    kernels = KernelSpecManager(kernel_dirs=[str(colab / "kernels")], ensure_native_kernel=False)
    manager = AsyncKernelManager(
        kernel_spec_manager=kernels, transport="ipc", ip=str(tmp_path / "k")
    )
    NotebookClient(notebook, km=manager, timeout=600).execute(cwd=tmp_path, cleanup_kc=True)

    assert before <= installed(colab)
    outputs = [output for cell in notebook.cells[1:] for output in cell.get("outputs", [])]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    checks = list(filter(cells.is_check, notebook.cells))
    points = sum(cells.marks(cell)["points"] for cell in checks)
    assert sum(float(cell.outputs[0].data["text/plain"]) for cell in checks) == points
    assert f" {points} of {points} points" in notebook.cells[-1].outputs[0].data["text/plain"]
