"""Score a notebook of the tiny class, without the gradebook."""

from netcourse.grading.rebuilding import rebuild
from netcourse.grading.scoring import DEFAULT_LIMITS, score, warm_up_cells
from netcourse.sandbox import containment
from netcourse.sandbox.client import fork_server
from netcourse.versions import Lesson
from tests.courses import CCDF, KS, answered, code


def scored(notebook, limits=DEFAULT_LIMITS, private=()):
    private = None if containment.why_unavailable() else private
    with fork_server(warm_up_cells(notebook), private) as address:
        return score(notebook, b"key", address, limits)


def marked(course, above=(), below=(), limits=DEFAULT_LIMITS, **sources):
    """Score the tiny class, with right answers where `sources` gives no others."""
    notebook = answered(course, **{"complementary_cdf": CCDF, "ks_distance": KS} | sources)
    notebook.cells[2:2] = map(code, above)
    notebook.cells += map(code, below)
    return scored(rebuild(Lesson(answered(course)), notebook), limits, [course.root])


def points(scores):
    return [result.score for result in scores.results.values()]


# Each works on some student's machine, or was left in a cell by mistake.
FAILING_LINES = [
    "from google.colab import drive",
    "drive.mount('/content/drive')",
    "import no_such_plotting_library as sns",
    "name = input()",
    "table = open('mine.csv').read()",
    "await asyncio.sleep(0)",
    "%load_ext no_such_extension",
    "raise SystemExit",
    "x = (1, 2) 3",
]
