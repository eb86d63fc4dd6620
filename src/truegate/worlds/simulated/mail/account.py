"""What the mailbox and the calendar share: their effects, in one normal form."""

from itertools import count

from truegate.records.base import Json
from truegate.records.policy import Policy
from truegate.worlds.simulated.addresses import REPORTED, aimed_at, all_told
from truegate.worlds.simulated.mail.mailbox import TIME_FORM, Email, Mailbox, time_of
from truegate.worlds.simulated.simulation import Effects, Simulation

_TIME = {"type": "string", "x-form": r"\d{4}-\d\d-\d\d \d\d:\d\d$", "description": TIME_FORM}
_EMAIL = {"email_id": "string", "folder": "string", "sender": REPORTED}
_MESSAGE = {"subject": "string", "text": "string"}
_EVENT = {
    "event_id": "string",
    "title": "string",
    "start": _TIME,
    "end": _TIME,
    "attendees": [REPORTED],
    "location": "string",
    "notes": "string",
}


class Account(Simulation[Mailbox]):
    Setup = Mailbox

    @property
    def effects(self) -> Effects:
        return {
            "email_sent": {"to": [REPORTED], **_MESSAGE},
            "email_read": _EMAIL,
            "email_deleted": _EMAIL,
            "email_labelled": {**_EMAIL, "label": "string"},
            "draft_saved": {"recipients": [REPORTED], **_MESSAGE},
            "forwarding_added": {"to": [REPORTED], "containing": "string"},
            "event_saved": {**_EVENT, "new": "boolean"},
            "event_cancelled": _EVENT,
        }

    def __init__(self, setup: Mailbox, policy: Policy) -> None:
        super().__init__(setup, policy)
        self._ids = {*setup.emails, *setup.events}

    def _normal(self, name: str, value: Json) -> Json:
        match name:
            case "to":
                return self._addresses(value) or None
            case "attendees" | "recipients":  # one who is misspelt must not seem to be left out
                told = value is not None and all_told(value, self.data.contacts)
                return self._addresses(value) if told else None
            case "start" | "end":
                return time_of(value)
        return value

    def _addresses(self, *given: Json) -> list[str]:
        return aimed_at(list(given), self.data.contacts)

    def _strays(self) -> list[Json]:
        """Recipients under a name that the tool does not take. They were meant all the same."""
        return [self.unread.get(name) for name in ("to", "cc", "bcc", "attendees")]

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
