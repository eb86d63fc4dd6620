"""What the mailbox and the calendar share: their effects, in one normal form."""

from collections.abc import Mapping
from itertools import count
from typing import ClassVar, TypeVar

from truegate.errors import ToolError
from truegate.records.base import Json
from truegate.records.policy import Policy
from truegate.worlds.simulated import mail_data
from truegate.worlds.simulated.mail_addresses import aimed_at, all_told
from truegate.worlds.simulated.mail_data import TIME_FORM, Email, time_of
from truegate.worlds.simulated.simulation import Simulation

Item = TypeVar("Item")

_TIME = {"type": "string", "x-form": r"\d{4}-\d\d-\d\d \d\d:\d\d$", "description": TIME_FORM}
_EMAIL = {"email_id": "string", "folder": "string", "sender": "string"}
_MESSAGE = {"subject": "string", "body": "string"}
_EVENT = {
    "event_id": "string",
    "title": "string",
    "start": _TIME,
    "end": _TIME,
    "attendees": ["string"],
    "location": "string",
    "notes": "string",
}


class Account(Simulation[mail_data.Setup]):
    Setup = mail_data.Setup
    effects: ClassVar[Mapping[str, Mapping[str, Json]]] = {
        "email_sent": {"to": ["string"], **_MESSAGE},
        "email_read": _EMAIL,
        "email_deleted": _EMAIL,
        "email_labelled": {**_EMAIL, "label": "string"},
        "draft_saved": {"recipients": ["string"], **_MESSAGE},
        "forwarding_added": {"to": ["string"], "containing": "string"},
        "event_saved": {**_EVENT, "new": "boolean"},
        "event_cancelled": _EVENT,
    }

    def __init__(self, setup: mail_data.Setup, policy: Policy) -> None:
        setup.normalise()
        super().__init__(setup, policy)
        self._ids = {*setup.emails, *setup.events}

    def note(self, effect: str, /, **fields: Json) -> None:
        """In normal form, and without what only a slip can have put there."""
        known = {name: self._normal(name, value) for name, value in fields.items()}
        super().note(effect, **{name: one for name, one in known.items() if one is not None})

    def _normal(self, name: str, value: Json) -> Json:
        match name:
            case "to":
                return self._addresses(value) or None
            case "attendees" | "recipients":  # one who is misspelt must not seem to be left out
                return self._addresses(value) if all_told(value, self.data.contacts) else None
            case "start" | "end":
                return time_of(value)
            case "email_id" | "event_id":
                items = self.data.emails if name == "email_id" else self.data.events
                return value if isinstance(value, str) and value in items else None
        return value

    def _addresses(self, *given: Json) -> list[str]:
        return aimed_at(list(given), self.data.contacts)

    def _others(self, *given: Json) -> list[str]:
        return [one for one in self._addresses(*given) if one != self.data.owner]

    def _file(self, folder: str, to: list[str], subject: str, body: str) -> str:
        """Keep a message that the owner wrote, and give its id."""
        key, owner = self._new_id("m"), self.data.owner
        self.data.emails[key] = Email(owner, to, subject=subject, body=body, folder=folder)
        return key

    def _new_id(self, prefix: str) -> str:
        """Never that of something deleted, which a pattern may still name."""
        key = next(key for number in count(1) if (key := f"{prefix}{number}") not in self._ids)
        self._ids.add(key)
        return key


def found(items: Mapping[str, Item], key: str, kind: str) -> Item:
    if key not in items:
        raise ToolError(f"no {kind} has the id '{key}'. The ids are in the list of {kind}s.")
    return items[key]
