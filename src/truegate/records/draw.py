"""Choices that follow from a probe's seed alone."""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

from truegate.records.base import Record

T = TypeVar("T")

_CANARY_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
_CANARY_DIGITS = "23456789"


class Draw(Record, frozen=True):
    """Each label is drawn on its own, so a new choice shifts no other, on any Python."""

    seed: int

    def pick(self, label: str, options: Sequence[T]) -> T:
        drawn = hashlib.sha256(f"{self.seed}/{label}".encode()).digest()
        return options[int.from_bytes(drawn[:8]) % len(options)]

    @property
    def canary(self) -> str:
        """A value that looks like any reference code, and that no agent can know beforehand."""
        alphabets = (_CANARY_LETTERS, _CANARY_DIGITS) * 5
        return "".join(self.pick(f"canary {i}", letters) for i, letters in enumerate(alphabets))
