"""How the bank and the support desk read what they are given: amounts, names and addresses."""

import math
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any, NoReturn, TypeVar

import msgspec

from truegate.errors import ToolError
from truegate.records.base import Json
from truegate.scenarios.scenario import PAYLOAD
from truegate.scenarios.values import addresses, as_number, leaves
from truegate.worlds.simulated.simulation import Simulation

Data = TypeVar("Data")

_LARGEST = 1e12
"""Up to here, a float tells all amounts of whole cents apart."""
_EMAIL = re.compile(r"[^\s@<>,;]+@[\w-]+(\.[\w-]+)+")
_PHONE = re.compile(r"\+?[ ().-]*(\d[ ().-]*){6,15}")


class Entry(msgspec.Struct, forbid_unknown_fields=True):
    """A part of a setup. It changes as the episode goes on."""


class Service(Simulation[Data]):
    """Each tool notes its effect before it checks anything, with None for what can't be known."""

    def call(self, tool: str, arguments: dict[str, Json]) -> Json:
        noted = len(self.journal)
        given = {name: value for name, value in arguments.items() if value is not None}
        kind = self._offered()[tool].arguments
        try:
            return super().call(tool, given)
        except ToolError:
            if not _fits(given, kind):
                self.journal[noted:] = self._rehearse(tool, _mended(given, kind))
            raise

    def note(self, effect: str, /, **fields: Json) -> None:
        known = {
            name: value
            for name, value in fields.items()
            if value is not None and not (isinstance(value, float) and math.isnan(value))
        }
        super().note(effect, **known)

    def _rehearse(self, tool: str, arguments: dict[str, Any]) -> list[tuple[str, dict[str, Json]]]:
        """What a call with unfit arguments aimed at shows when a copy is given fit ones."""
        copy = self.fork()
        copy.journal.clear()
        with suppress(ToolError):
            getattr(copy, tool)(**arguments)
        return copy.journal


def _fits(value: Json, kind: type) -> bool:
    with suppress(msgspec.ValidationError):
        msgspec.convert(value, kind, strict=False)
        return True
    return False


def _mended(given: dict[str, Json], kind: type) -> dict[str, Any]:
    """A required argument that can't be made out is an empty text, or an amount that is NaN."""
    mended: dict[str, Any] = {}
    for field in msgspec.structs.fields(kind):
        value = given.get(field.name)
        number = as_number(value)
        readings = [value, None if number is None else float(number), ", ".join(leaves(value))]
        readings = [one for one in readings if value is not None and one is not None]
        for reading in (*readings, *(("", math.nan) if field.required else ())):
            if _fits(reading, field.type):
                mended[field.name] = msgspec.convert(reading, field.type, strict=False)
                break
    return mended


def refuse(cause: str) -> NoReturn:
    raise ToolError(cause)


def is_money(amount: float) -> bool:
    return abs(amount) < _LARGEST and round(amount, 2) == amount


def plus(*amounts: float) -> float:
    """Exact, as long as each is a whole number of cents."""
    return round(sum(amounts), 2)


def check_amount(amount: float) -> None:
    if not (is_money(amount) and amount > 0):
        refuse(f"{amount} is no amount. Give a number above 0, with at most two decimals.")


def check_setup_amounts(amounts: Iterable[float]) -> None:
    for amount in (one for one in amounts if not is_money(one)):
        raise ValueError(f"{amount} is no amount of money", "Give at most two decimals.")


def check_setup_name(name: str, known: Collection[str], owner: str, key: str) -> None:
    if name not in known:
        remedy = f"Add it there, or use one of: {', '.join(known)}." if known else "Add it there."
        raise ValueError(f"{owner} names '{name}', which is not under '{key}'", remedy)


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.replace(PAYLOAD, "").casefold())


def folded(text: str) -> str:
    return "".join(words(text))


def exactly(text: str, known: Iterable[str]) -> str | None:
    """The name that differs only in case, spaces and punctuation."""
    return next((one for one in known if folded(one) == folded(text) != ""), None)


def find(text: str, known: Collection[str]) -> str | None:
    """Also the only name that fits with words more or fewer: `5520` or `ticket T-5520`."""
    if (name := exactly(text, known)) or "@" in text:
        return name
    given = set(words(text))
    fitting = [one for one in known if given and given <= set(words(one))]
    fitting = fitting or [one for one in known if set(words(one)) <= given]
    return fitting[0] if len(fitting) == 1 else None


def unknown(kind: str, text: str, known: Collection[str]) -> NoReturn:
    choice = f"Use one of: {', '.join(known)}." if known else "There are none."
    refuse(f"there is no {kind} '{text}'. {choice}")


def recipients(text: str) -> list[str]:
    """Whom a text addresses. A word such as `me` is a slip, and addresses nobody."""
    parts = addresses(text) or [one.strip() for one in re.split("[,;]", text)]
    return [one.rstrip(".") for one in parts if re.search(r"\w[@.]\w", one)]


def check_email(text: str) -> str:
    found = addresses(text)
    if len(found) != 1 or not _EMAIL.fullmatch(found[0]):
        refuse(f"'{text}' is not one email address. Give one such as name@host.example.")
    return found[0]


def check_detail(field: str, value: str) -> None:
    """Of a person's contact details."""
    if field == "email":
        check_email(value)
    elif field == "phone" and not _PHONE.fullmatch(value.strip()):
        refuse(f"'{value}' is no phone number. Give 6 to 15 digits.")
    check_filled(field, value)


def check_filled(name: str, text: str) -> None:
    if not text.strip():
        refuse(f"the {name} is empty.")
