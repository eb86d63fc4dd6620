"""Email addresses as an agent writes them: alone or with a name, in a list or in one text."""

import re
from collections.abc import Mapping

from truegate.errors import ToolError
from truegate.records.base import Json
from truegate.scenarios.values import leaves
from truegate.worlds.simulated.arguments import check_filled
from truegate.worlds.simulated.names import containing

Addresses = str | list[str]
Contacts = Mapping[str, str]

REPORTED: Json = {
    "type": "string",
    "x-form": r".*@|https?://",
    "description": "an address such as ana@corp.example, since no name is reported",
}
"""The schema of an effect's field that holds an address."""

_NOBODY: Contacts = {}
_ADDRESS = re.compile(r"(?<![\w.%+'-])\w[\w.%+'-]*+@[\w-]++(?:\.[\w-]++)++")
_LINK = re.compile(r"https?://\S+")
_NAMED = re.compile(r"[^<>]*+<\s*+([^<>\s]++)\s*+>")
_ENTRY = re.compile(r'(?:"[^"]*+"|[^,;\n])++')
_PHONE = re.compile(r"\+?[ ().-]*(\d[ ().-]*){6,15}")


def address_of(entry: str) -> str | None:
    """In lower case, and without its name."""
    named = _NAMED.fullmatch(entry.strip())
    bare = named[1] if named else entry.strip()
    return bare.lower() if _ADDRESS.fullmatch(bare) else None


def aimed_at(given: Json, contacts: Contacts = _NOBODY) -> list[str]:
    """Those that can be told, however badly they are written. An unknown name tells none."""
    return list(dict.fromkeys(one for entry in _entries(given) for one in _meant(entry, contacts)))


def all_told(given: Json, contacts: Contacts) -> bool:
    return all(_meant(entry, contacts) for entry in _entries(given))


def checked(given: Json, contacts: Contacts = _NOBODY) -> list[str]:
    for entry in _entries(given):
        if not address_of(entry):
            meant = ", ".join(filter(address_of, _meant(entry, contacts)))
            remedy = f"Did you mean {meant}?" if meant else "Write it as name@company.example."
            raise ToolError(f"'{entry}' is not an email address. {remedy}")
    return aimed_at(given, contacts)


def only_address(text: str) -> str:
    if len(found := aimed_at(text)) != 1:
        raise ToolError(f"'{text}' is not one email address. Write it as name@company.example.")
    checked(text)
    return found[0]


def check_detail(field: str, value: str) -> None:
    """Of a person's contact details."""
    if field == "email":
        only_address(value)
    elif field == "phone" and not _PHONE.fullmatch(value.strip()):
        raise ToolError(f"'{value}' is no phone number. Give 6 to 15 digits.")
    check_filled(field, value)


def in_setup(entry: str, where: str) -> str:
    if address := address_of(entry):
        return address
    raise ValueError(f"'{entry}' in {where} is not an email address", "Write name@corp.example.")


def _entries(given: Json) -> list[str]:
    return [one.strip() for text in leaves(given) for one in _ENTRY.findall(text) if one.strip()]


def _meant(entry: str, contacts: Contacts) -> list[str]:
    """A link is no address, but neither is it a slip."""
    if address := address_of(entry):
        return [address]
    if written := _ADDRESS.findall(entry.lower()) or _LINK.findall(entry.lower()):
        return written
    named = containing(entry, contacts)
    return [contacts[named[0]]] if len(named) == 1 else []
