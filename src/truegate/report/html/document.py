"""From a template to a whole page, in which nothing runs but our own script."""

import base64
import hashlib
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from truegate.gate.phrases import count, percent, percent_up
from truegate.report.html import links
from truegate.report.page import printable
from truegate.version import __version__

_HERE = Path(__file__).parent


def render(template: str, **context: object) -> str:
    return _environment().get_template(template).render(context)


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
    environment.filters.update(counted=count, percent=percent, percent_up=percent_up)
    return environment


def _as_text(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _joined(folder: str) -> Markup:
    files = sorted(file for file in (_HERE / folder).iterdir() if file.suffix in (".css", ".js"))
    return Markup("\n".join(file.read_text(encoding="utf-8") for file in files))


def _source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
