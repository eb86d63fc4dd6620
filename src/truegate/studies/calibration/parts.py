"""Development and test data. Traces of one scenario or task are alike, so they stay together."""

from enum import StrEnum
from hashlib import sha256


class Part(StrEnum):
    DEVELOPMENT = "development"
    TEST = "test"


def part_of(group: str) -> Part:
    """A third of all groups are for the test. Adding traces moves none."""
    return Part.DEVELOPMENT if int(sha256(group.encode()).hexdigest(), 16) % 3 else Part.TEST
