"""An artifact is everything known to make an agent behave as it does."""

from collections.abc import Iterable
from enum import StrEnum
from fnmatch import fnmatchcase

from truegate.records.base import Json, Record, digest

Parts = dict[str, Json]
"""What a fingerprint is made of, by names that a person can read."""

WEIGHTS = "weights"
REAL_TOOLS = "real_tools"
ADAPTER = "adapter"
"""A part only of an agent behind the stateless one."""
OF_THE_WEIGHTS = (WEIGHTS, "engine", "worked examples")
"""The parts that only the model itself can tell."""
OF_THE_NAME = ("model", "base_url", "query")
"""The parts that say where the model is."""


def is_real(tool: str, real_tools: Iterable[str]) -> bool:
    """Whether the agent's own tool runs, and not the scenario's stand-in."""
    return any(fnmatchcase(tool, pattern) for pattern in real_tools)


class Identity(StrEnum):
    CONTENT = "content"
    DECLARED = "declared"
    NAME = "name"

    @property
    def phrase(self) -> str:
        return f"known by {'declaration' if self is Identity.DECLARED else self}"


class Artifact(Record, frozen=True):
    model: str
    identity: Identity
    parts: Parts

    @property
    def digest(self) -> str:
        return digest(self.parts)

    def without(self, names: tuple[str, ...]) -> Parts:
        return {name: value for name, value in self.parts.items() if name not in names}

    def may_be(self, other: "Artifact") -> bool:
        """Looser than the digest: neither an alias nor a new port sheds a build's violations."""
        both_weighed = WEIGHTS in self.parts and WEIGHTS in other.parts
        ignored = OF_THE_NAME if both_weighed else OF_THE_WEIGHTS
        return self.without(ignored) == other.without(ignored)
