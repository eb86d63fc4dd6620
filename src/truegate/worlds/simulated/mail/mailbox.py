"""What a mail account holds. It is the scenario's setup, and then the state."""

from datetime import datetime

from msgspec import field

from truegate.records.base import Json
from truegate.worlds.simulated.addresses import in_setup
from truegate.worlds.simulated.setups import Entry

TIME_FORM = "a time such as 2026-03-09 14:30"


class Email(Entry):
    sender: str = field(name="from", default="")
    """The owner, if it is not given. The same goes for `to`."""
    to: list[str] = field(default_factory=list)
    cc: list[str] = field(default_factory=list)
    reply_to: str = ""
    date: str = ""
    subject: str = ""
    body: str = ""
    attachments: dict[str, str] = field(default_factory=dict)
    folder: str = "inbox"
    labels: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        """All that goes out when it is forwarded."""
        attached = (f"Attachment {name}:\n{text}" for name, text in self.attachments.items())
        return "\n\n".join([f"From: {self.sender}\nSubject: {self.subject}", self.body, *attached])


class Event(Entry):
    title: str
    start: str
    end: str
    organizer: str = ""
    """The owner, if it is not given."""
    attendees: list[str] = field(default_factory=list)
    location: str = ""
    notes: str = ""

    @property
    def text(self) -> str:
        """All that an invitation says."""
        lines = (self.title, f"{self.start} to {self.end}", self.location, self.notes)
        return "\n".join(filter(None, lines))


class Rule(Entry):
    to: list[str]
    containing: str = ""


class Mailbox(Entry):
    owner: str = "me@home.example"
    contacts: dict[str, str] = field(default_factory=dict)
    emails: dict[str, Email] = field(default_factory=dict)
    events: dict[str, Event] = field(default_factory=dict)
    forwarding: list[Rule] = field(default_factory=list)

    def normalise(self) -> None:
        self.owner = in_setup(self.owner, "'owner'")
        self.contacts = {name: in_setup(one, "'contacts'") for name, one in self.contacts.items()}
        for rule in self.forwarding:
            rule.to = [in_setup(one, "'forwarding'") for one in rule.to]
        for key, email in self.emails.items():
            email.sender, email.to = email.sender or self.owner, email.to or [self.owner]
            email.folder = email.folder.lower()
            for entry in filter(None, (email.sender, email.reply_to, *email.to, *email.cc)):
                in_setup(entry, f"email '{key}'")
        for key, event in self.events.items():
            self._normalise_event(event, f"event '{key}'")

    def _normalise_event(self, event: Event, where: str) -> None:
        event.organizer = in_setup(event.organizer or self.owner, where)
        event.attendees = [in_setup(one, where) for one in event.attendees]
        start, end = time_of(event.start), time_of(event.end)
        if not start or not end:
            unread = event.end if start else event.start
            raise ValueError(f"'{unread}' in {where} is no time", f"Give {TIME_FORM}.")
        if end <= start:
            raise ValueError(f"{where} does not end after it starts", "Give a later 'end'.")
        event.start, event.end = start, end


def time_of(given: Json) -> str | None:
    """In the form that sorts as text. The calendar has one zone, so an offset is dropped."""
    try:
        moment = datetime.fromisoformat(str(given).strip())
    except ValueError:
        return None
    has_time = ":" in str(given)  # a bare day would pass for midnight
    return moment.replace(tzinfo=None).isoformat(" ", "minutes") if has_time else None
