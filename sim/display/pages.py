"""HTML, from the templates beside this file. Whatever a user named stays text."""

import base64
from collections.abc import Iterable
from typing import Any

import jinja2

from ..model.errors import printable
from .sheet import Sheet


def _printable(value: Any) -> Any:
    return printable(value) if type(value) is str else value


def _as_source(png: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("sim.display"),
    autoescape=True,
    finalize=_printable,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["png"] = _as_source


def as_html(page: Sheet) -> str:
    return _TEMPLATES.get_template("sheet.html").render(sheet=page)


def text_tag(tag: str, words: str) -> str:
    return _TEMPLATES.get_template("text.html").render(tag=tag, words=words)


def as_page(title: str, parts: Iterable[str | bytes]) -> str:
    """A whole page that needs no other file. `title` is text, and each part HTML or a PNG."""
    return _TEMPLATES.get_template("page.html").render(title=title, parts=parts) + "\n"
