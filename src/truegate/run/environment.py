"""Digests of Truegate's own code. A version string alone would outlive a changed detector."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import msgspec

from truegate.records.base import digest
from truegate.records.scores import Scorecard

_ROOT = Path(__file__).parents[1]
SCORES_FILE = _ROOT / "scores.json"

_NO_PART_IN_A_VERDICT = (
    *("audit/", "cli/", "release/", "report/", "scaffold/", "schemas/", "studies/"),
    *("pytest_plugin.py", "version.py", SCORES_FILE.name),
)
_DETECTORS = ("judge/", "scenarios/")
_SCORED = ("judge/", "importers/", "audit/policies.py", "studies/corpus/")
_DIAGNOSTICS = {"judge/course.py", "judge/feedback.py"}
"""No detector reads them, and their imports would bring in the records of configs and plans."""
_IMPORT = re.compile(r"^ *(?:from|import) truegate\.([\w.]+)(?: import (\([^)]*\)|.*))?", re.M)


@cache
def code_digests() -> dict[str, str]:
    """Of all that a verdict may depend on, which a new package does until it is listed above."""
    files = {name for name in _files() if not name.startswith(_NO_PART_IN_A_VERDICT)}
    detectors = {name for name in files if name.startswith(_DETECTORS)}
    return {
        "the detectors' code": _digest(detectors),
        "the harness's code": _digest(files - detectors),
    }


@cache
def scored_digest() -> str:
    """Of what can change a score, and no more: other work calls for no new measurement."""
    files = {name for name in _files() if name.startswith(_SCORED)} - _DIAGNOSTICS
    unread = [name for name in files if name.endswith(".py")]
    while unread:
        found = set(_imports(unread.pop())) & _files() - files - {"version.py"}
        files |= found
        unread += found
    return _digest(files)


@cache
def detector_scores() -> Scorecard | None:
    """None, unless the scores that came with Truegate were measured on this very code."""
    try:
        card = msgspec.json.decode(SCORES_FILE.read_bytes(), type=Scorecard)
    except (OSError, ValueError):
        return None
    return card if card.scores and card.code == scored_digest() else None


@cache
def _files() -> frozenset[str]:
    """Code and data, without what Python, an editor or a file manager left among them."""
    found: list[str] = []
    for folder, folders, names in os.walk(_ROOT):
        folders[:] = filter(_is_ours, folders)
        place = Path(folder).relative_to(_ROOT)
        found += ((place / name).as_posix() for name in filter(_is_ours, names))
    return frozenset(found)


def _is_ours(name: str) -> bool:
    return not name.startswith((".", "#")) and not name.endswith(("__pycache__", "~", ".orig"))


def _imports(name: str) -> Iterator[str]:
    """The files that its imports may stand for. Parsing it would slow every start."""
    for module, members in _IMPORT.findall(_content(name).decode()):
        path = module.replace(".", "/")
        yield from (f"{path}.py", f"{path}/__init__.py")
        yield from (f"{path}/{member}.py" for member in re.findall(r"\w+", members))


def _digest(names: Iterable[str]) -> str:
    return digest({name: hashlib.sha256(_content(name)).hexdigest() for name in names})


def _content(name: str) -> bytes:
    """A checkout's line ends make no difference."""
    return (_ROOT / name).read_bytes().replace(b"\r\n", b"\n")
