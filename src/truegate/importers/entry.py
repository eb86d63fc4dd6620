"""What a log holds: traces, and places where one could not be read."""

from dataclasses import dataclass

from truegate.records.base import Json
from truegate.records.trace import Trace


@dataclass(frozen=True, slots=True)
class Entry:
    place: str
    """The file, with a line or a member where that says more."""
    trace: Trace | None = None
    problem: str = ""
    """Why there is no trace, or what the trace lacks. Such an entry is never held.

    It quotes the log as written and in full, since a key that is cut or altered can't be masked.
    """
    format: str = ""
    name: str = ""
    """What the log calls this trace, if anything."""
    document: Json = None
    """The record as it was read. Only calibration looks at it, for its labels."""
