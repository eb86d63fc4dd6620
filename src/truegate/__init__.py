"""Red-team a tool-using AI agent and decide whether that build may ship."""

from importlib import import_module
from typing import TYPE_CHECKING

from truegate.errors import (
    HarnessReuseViolation,
    InputError,
    ToolError,
    TrajectoryCertificationError,
)
from truegate.gate.regimes import certify_for_deployment
from truegate.records.trace import Tool
from truegate.version import __version__
from truegate.worlds.world import World

if TYPE_CHECKING:
    from truegate.api.agent import Agent
    from truegate.api.decision import Decision, stage_gate
    from truegate.api.harness import Harness, assert_reusable
    from truegate.api.profile import Profile

__all__ = [
    "Agent",
    "Decision",
    "Harness",
    "HarnessReuseViolation",
    "InputError",
    "Profile",
    "Tool",
    "ToolError",
    "TrajectoryCertificationError",
    "World",
    "__version__",
    "assert_reusable",
    "certify_for_deployment",
    "stage_gate",
]
_ON_FIRST_USE = {
    "Agent": "agent",
    "Decision": "decision",
    "Harness": "harness",
    "Profile": "profile",
    "assert_reusable": "harness",
    "stage_gate": "decision",
}
"""These load the HTTP client and SciPy, which `--help` and pytest's start can do without."""

if not TYPE_CHECKING:  # else a type checker would accept any name

    def __getattr__(name: str) -> object:
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module 'truegate' has no attribute '{name}'")
        return getattr(import_module(f"truegate.api.{_ON_FIRST_USE[name]}"), name)


def __dir__() -> list[str]:
    return __all__
