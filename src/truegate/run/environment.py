"""Digests of Truegate's own code. A version string alone would outlive a changed detector."""

from functools import cache
from pathlib import Path

from truegate.records.base import digest

_PACKAGES = {
    "the detectors' code": ("judge", "scenarios"),
    "the harness's code": (
        *("adversaries", "agents", "models", "records"),
        *("run", "store", "worker", "worlds"),
    ),
}


@cache
def code_digests() -> dict[str, str]:
    return {part: digest(list(map(_sources, names))) for part, names in _PACKAGES.items()}


def _sources(package: str) -> dict[str, str]:
    """Read as text, so that a checkout's line ends make no difference."""
    root = Path(__file__).parents[1] / package
    return {one.relative_to(root).as_posix(): one.read_text("utf-8") for one in root.rglob("*.py")}
