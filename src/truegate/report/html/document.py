"""From a template to a whole page, in which nothing runs but our own script."""

import base64
import hashlib
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from truegate.gate.phrases import count, percent, percent_up
from truegate.report.html import links
from truegate.report.parts.escaping import printable
from truegate.version import __version__

_HERE = Path(__file__).parent
_MASK: ContextVar[Callable[[str], str]] = ContextVar("mask", default=str)
"""Not part of a template's context, which its imported macros don't see."""


def render(template: str, mask: Callable[[str], str] | None = None, /, **context: object) -> str:
    """The mask gets every text that the template prints, unless that is markup already."""
    before = _MASK.set(mask or _MASK.get())
    try:
        return _environment().get_template(template).render(context)
    finally:
        _MASK.reset(before)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_as_text,
    )
    style, script = _joined("styles"), _joined("scripts")
    policy = (
        f"default-src 'none'; style-src {_source(style)}; script-src {_source(script)};"
        " base-uri 'none'; form-action 'none'"
    )
    environment.globals.update(
        style=style, script=script, policy=policy, version=__version__, links=links
    )
    environment.filters.update(
        counted=count, percent=percent, percent_up=percent_up, masked=_masked
    )
    return environment


def _as_text(value: object) -> object:
    is_text = isinstance(value, str) and not isinstance(value, Markup)
    return printable(_masked(str(value))) if is_text else value


def _masked(text: str) -> str:
    """As a filter, for a text that is then cut: half a key is no longer known as one."""
    return _MASK.get()(text)


def _joined(folder: str) -> Markup:
    files = sorted(file for file in (_HERE / folder).iterdir() if file.suffix in (".css", ".js"))
    return Markup("\n".join(file.read_text(encoding="utf-8") for file in files))


def _source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
