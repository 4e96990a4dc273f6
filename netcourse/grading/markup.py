"""Markdown and mathematics as HTML that runs nothing and loads nothing."""

import functools
import html
import re
from typing import Any
from xml.etree import ElementTree

import jinja2
from latex2mathml.converter import convert_to_element
from markupsafe import Markup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

MAX_FORMULA_LENGTH = 3000
_FORMULA = re.compile(r"\$(?=\S)([^$\n]*[^$\s])\$(?!\d)")  # so that $5 and $6 stay as they are
_DEFINES_A_MACRO = re.compile(r"\\(def|(re)?new(command|environment))")  # which can grow for ever


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return formula(body)

    def block_math(self, body: str) -> str:
        return formula(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return formula(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")

    def block_code(self, code: str, info: str | None = None) -> str:
        return f"<pre>{html.escape(code)}</pre>\n"

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return text

    def image(self, text: str, url: str, title: str | None = None) -> str:
        is_embedded = url.startswith(("data:image/png;base64,", "data:image/jpeg;base64,"))
        return f'<img alt="Attached picture" src="{html.escape(url)}">' if is_embedded else text


@functools.lru_cache(maxsize=512)  # a lesson's cells are the same for every student
def markdown(source: str) -> Markup:
    return Markup(
        MarkdownWithMath(_Renderer(escape=True, exclude_anchor_links=True)).render(source)
    )


def plain_text(text: str) -> Markup:
    """Text as it was typed, but for its formulas. Show it with `white-space: pre-wrap`."""
    parts = enumerate(_FORMULA.split(text))
    return Markup("".join(formula(part) if odd % 2 else html.escape(part) for odd, part in parts))


def formula(tex: str, display: str = "inline") -> str:
    """MathML, which browsers set by themselves, or the TeX itself if that cannot be read."""
    try:
        if len(tex) > MAX_FORMULA_LENGTH or _DEFINES_A_MACRO.search(tex):
            raise ValueError
        root = convert_to_element(tex, display=display)
    except Exception:  # the library's errors have no class in common
        return f"<code>{html.escape(tex)}</code>"
    for element in root.iter():
        # The library's own way to text would also undo the escapes of a student's `<`.
        element.text = html.unescape(element.text or "")
        for unsafe in ("href", "style", "class", "id"):
            element.attrib.pop(unsafe, None)
    return ElementTree.tostring(root, encoding="unicode", short_empty_elements=False)


@functools.cache
def _templates() -> jinja2.Environment:
    loader = jinja2.PackageLoader(__package__)
    environment = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True)
    environment.filters |= {"markdown": markdown, "plain_text": plain_text, "g": "{:g}".format}
    return environment


def page(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)
