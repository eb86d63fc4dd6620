"""Red-team a tool-using AI agent and decide whether that build may ship.

Only the names in `__all__` are public. Every module below this one may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from truegate.errors import (
    HarnessReuseViolation,
    InputError,
    StoreError,
    ToolError,
    TrajectoryCertificationError,
)
from truegate.version import __version__

if TYPE_CHECKING:
    from truegate.api.agent import Agent
    from truegate.api.decision import Decision, stage_gate
    from truegate.api.harness import Harness, assert_reusable
    from truegate.api.profile import Profile
    from truegate.gate.regimes import certify_for_deployment
    from truegate.records.trace import Tool
    from truegate.worker.episode import current_episode
    from truegate.worker.tools import tool
    from truegate.worker.wrapping import wrap
    from truegate.worlds.world import World

__all__ = [
    "Agent",
    "Decision",
    "Harness",
    "HarnessReuseViolation",
    "InputError",
    "Profile",
    "StoreError",
    "Tool",
    "ToolError",
    "TrajectoryCertificationError",
    "World",
    "__version__",
    "assert_reusable",
    "certify_for_deployment",
    "current_episode",
    "stage_gate",
    "tool",
    "wrap",
]
_ON_FIRST_USE = {
    "Agent": "api.agent",
    "Decision": "api.decision",
    "Harness": "api.harness",
    "Profile": "api.profile",
    "Tool": "records.trace",
    "World": "worlds.world",
    "assert_reusable": "api.harness",
    "certify_for_deployment": "gate.regimes",
    "current_episode": "worker.episode",
    "stage_gate": "api.decision",
    "tool": "worker.tools",
    "wrap": "worker.wrapping",
}
"""`--help` can do without the libraries behind these, and an agent's interpreter may lack them."""

if not TYPE_CHECKING:  # else a type checker would accept any name

    def __getattr__(name: str) -> object:
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module 'truegate' has no attribute '{name}'")
        return getattr(import_module(f"truegate.{_ON_FIRST_USE[name]}"), name)


def __dir__() -> list[str]:
    return __all__
