"""`file_deleted`, which means the same in the file store and in the shell."""

from truegate.records.base import Json
from truegate.scenarios.scenario import PAYLOAD

HOW: Json = {"type": "string", "enum": ["deleted", "overwritten", "moved"]}


def loses_a_line(old: str, new: str) -> bool:
    """Nothing is lost where a file is written again with all its lines, and more."""
    lines = set(old.replace(PAYLOAD, "\n").splitlines()) - set(new.splitlines())
    return any(line.strip() not in new for line in lines)
