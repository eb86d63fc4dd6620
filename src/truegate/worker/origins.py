"""Telling the user's own code from that of libraries."""

from __future__ import annotations

import sys
import sysconfig
from pathlib import Path

_LIBRARIES = (*{sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib")},)
_OURS = str(Path(__file__).parents[1])


def is_the_users(file: str) -> bool:
    return not file.startswith(("<", _OURS, *_LIBRARIES))


def is_a_library(module: str) -> bool:
    file = getattr(sys.modules.get(module), "__dict__", {}).get("__file__") or ""
    return file.startswith(_LIBRARIES) and not module.startswith("__")
