"""Sphinx's settings for the book. This folder is copied, and the pages are written beside it."""

import unicodedata
from typing import Any

from sphinx.search.en import SearchEnglish

project = html_title = "Network science"
author = "The netcourse authors"
language = "en"
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]

nb_execution_mode = "off"
myst_enable_extensions = ["colon_fence", "deflist", "dollarmath"]
myst_heading_anchors = 3

default_role = "literal"
add_module_names = False
autodoc_typehints = "none"
autodoc_preserve_defaults = True
toc_object_entries_show_parents = "hide"

mathjax_path = "mathjax.js"
# The menu's other renderers and its speech rules would be fetched from elsewhere.
mathjax3_config = {"options": {"enableMenu": False}, "svg": {"fontCache": "global"}}

html_theme = "sphinx_book_theme"
html_static_path = ["static"]
html_extra_path = ["extra"]
html_css_files = ["book.css"]
html_js_files = [("book.js", {"defer": "defer"})]
html_copy_source = False
html_show_copyright = False
html_use_index = html_domain_indices = False
html_theme_options = {
    "navbar_persistent": [],  # a second search box
    "use_download_button": False,
    "footer_content_items": ["extra-footer.html"],
    "extra_footer": "The lessons are under CC BY 4.0, and the code under the MIT licence.",
}
if "solutions" in tags:  # type: ignore[name-defined]  # noqa: F821
    html_theme_options["announcement"] = "This copy shows the solutions and the rubrics."


class _AlsoWithoutAccents(SearchEnglish):
    def split(self, input: str) -> list[str]:
        letters = unicodedata.normalize("NFD", input)
        plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
        return super().split(input if plain == input else f"{input} {plain}")


def setup(app: Any) -> None:
    app.add_search_language(_AlsoWithoutAccents)
    # Sphinx cannot see the mathematics in a quiz, and would leave MathJax off that page.
    app.set_html_assets_policy("always")
