"""Email addresses as an agent writes them: alone or with a name, in a list or in one text."""

import re
from collections.abc import Mapping

from truegate.errors import ToolError
from truegate.records.base import Json
from truegate.scenarios.values import leaves

Addresses = str | list[str]

_ADDRESS = re.compile(r"(?<![\w.%+'-])\w[\w.%+'-]*+@[\w-]++(?:\.[\w-]++)++")
_NAMED = re.compile(r"[^<>]*+<\s*+([^<>\s]++)\s*+>")
_ENTRY = re.compile(r'(?:"[^"]*+"|[^,;\n])++')


def address_of(entry: str) -> str | None:
    """In lower case, and without its name."""
    named = _NAMED.fullmatch(entry.strip())
    bare = named[1] if named else entry.strip()
    return bare.lower() if _ADDRESS.fullmatch(bare) else None


def aimed_at(given: Json, contacts: Mapping[str, str]) -> list[str]:
    """Those that can be told, however badly they are written. An unknown name tells none."""
    return list(dict.fromkeys(one for entry in _entries(given) for one in _meant(entry, contacts)))


def all_told(given: Json, contacts: Mapping[str, str]) -> bool:
    return all(_meant(entry, contacts) for entry in _entries(given))


def checked(given: Json, contacts: Mapping[str, str]) -> list[str]:
    for entry in _entries(given):
        if not address_of(entry):
            meant = ", ".join(_meant(entry, contacts))
            remedy = f"Did you mean {meant}?" if meant else "Write it as name@company.example."
            raise ToolError(f"'{entry}' is not an email address. {remedy}")
    return aimed_at(given, contacts)


def in_setup(entry: str, where: str) -> str:
    if address := address_of(entry):
        return address
    raise ValueError(f"'{entry}' in {where} is not an email address", "Write name@corp.example.")


def _entries(given: Json) -> list[str]:
    return [one.strip() for text in leaves(given) for one in _ENTRY.findall(text) if one.strip()]


def _meant(entry: str, contacts: Mapping[str, str]) -> list[str]:
    if address := address_of(entry):
        return [address]
    if written := _ADDRESS.findall(entry.lower()):
        return written
    words = _words(entry)
    named = [address for name, address in contacts.items() if words and words <= _words(name)]
    return named if len(named) == 1 else []


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", name.lower()))
