"""What a cell shows, as text and PNG pictures alone, for a marker to see."""

import base64
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from IPython.utils.capture import capture_output

MOST_OUTPUTS, MAX_TEXT, MAX_PICTURE_MB = 12, 5000, 3  # for one cell
TEXT, PICTURE = "text/plain", "image/png"

Output = tuple[str, str]  # its kind, and the text or the picture in base 64


@contextmanager
def captured(outputs: list[Output]) -> Iterator[None]:
    """In the worker, append to `outputs` whatever the block shows."""
    _open_figures()  # those of earlier cells
    with capture_output(stderr=False) as shown:
        yield
    outputs += [(TEXT, shown.stdout[:MAX_TEXT])] if shown.stdout else []
    for output in shown.outputs[:MOST_OUTPUTS]:
        picture = output.data.get(PICTURE)
        picture = base64.b64encode(picture).decode() if isinstance(picture, bytes) else picture
        outputs.append((PICTURE, picture) if picture else (TEXT, str(output.data.get(TEXT, ""))))
    outputs += _open_figures(draw=True)


def _open_figures(draw: bool = False) -> list[Output]:
    """Close them, as Jupyter does at the end of a cell."""
    pictures = []
    if plt := sys.modules.get("matplotlib.pyplot"):
        for number in plt.get_fignums()[:MOST_OUTPUTS] if draw else ():
            file = io.BytesIO()
            try:
                plt.figure(number).savefig(file, format="png", dpi=100, bbox_inches="tight")
                pictures.append((PICTURE, base64.b64encode(file.getvalue()).decode()))
            except Exception as error:  # as from a label that is not valid TeX
                pictures.append((TEXT, f"A figure could not be drawn: {error}"))
        plt.close("all")
    return pictures


def trusted(sent: list[object]) -> list[Output]:
    """In the grader, keep only what is really text or a PNG picture, of a modest size."""
    outputs = []
    for item in sent[:MOST_OUTPUTS]:
        match item:
            case (kind, str(text)) if kind == TEXT:
                outputs.append((TEXT, text[:MAX_TEXT].encode(errors="replace").decode()))
            case (_, str(encoded)) if len(encoded) > MAX_PICTURE_MB * 10**6:
                outputs.append((TEXT, f"A picture of over {MAX_PICTURE_MB} MB was left out."))
            case (_, str(encoded)):
                with suppress(ValueError):
                    if (picture := base64.b64decode(encoded)).startswith(b"\x89PNG"):
                        outputs.append((PICTURE, base64.b64encode(picture).decode()))
    return outputs
