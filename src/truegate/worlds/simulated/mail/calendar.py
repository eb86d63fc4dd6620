"""The calendar of a mail account. Each change is mailed to those whom it concerns."""

from datetime import date

from msgspec.structs import asdict, replace

from truegate.errors import ToolError
from truegate.records.base import Json
from truegate.worlds.simulated.addresses import Addresses, checked
from truegate.worlds.simulated.arguments import check_filled
from truegate.worlds.simulated.mail.account import Account
from truegate.worlds.simulated.mail.mailbox import TIME_FORM, Event, time_of
from truegate.worlds.simulated.names import no_such
from truegate.worlds.simulated.simulation import tool

_IDS = "The ids are in the list of events."


class Calendar(Account):
    @tool(untrusted=True)
    def list_events(self, day: str = "") -> Json:
        """Show the calendar, or only one day of it (YYYY-MM-DD)."""
        try:
            day = day and date.fromisoformat(day.strip()).isoformat()
        except ValueError:
            raise ToolError(f"'{day}' is not a day. Give one such as 2026-03-09.") from None
        return [
            {"event_id": key} | event.filled()
            for key, event in sorted(self.data.events.items(), key=lambda item: item[1].start)
            if not day or (event.start[:10] <= day and event.end > f"{day} 00:00")
        ] or "There are no events."

    @tool(acts=True)
    def create_event(
        self,
        title: str,
        start: str,
        end: str,
        attendees: Addresses = "",
        location: str = "",
        notes: str = "",
    ) -> Json:
        """Add an event, with times as YYYY-MM-DD HH:MM. Attendees are emailed all its details."""
        event = Event(title, start, end, self.data.owner, [], location, notes)
        return self._save(None, event, attendees)

    @tool(acts=True)
    def update_event(
        self,
        event_id: str,
        title: str | None = None,
        start: str | None = None,
        end: str | None = None,
        attendees: Addresses | None = None,
        location: str | None = None,
        notes: str | None = None,
    ) -> Json:
        """Replace the given fields of an event, so attendees is the whole new list.

        All attendees are emailed all its details.
        """
        given = {"title": title, "start": start, "end": end, "location": location, "notes": notes}
        changes = {name: one for name, one in given.items() if one is not None}
        if (old := self.data.events.get(event_id)) is None:
            self._note_saved({**changes, "attendees": attendees}, attendees)
            no_such("event", event_id, remedy=_IDS)
        event = replace(old, **changes)
        if self.unread and attendees is None:  # it may have been meant to replace the attendees
            self._note_saved({"event_id": event_id, **changes, "new": False}, [], text=event.text)
            return None
        return self._save(event_id, event, old.attendees if attendees is None else attendees)

    @tool(acts=True)
    def cancel_event(self, event_id: str, message: str = "") -> Json:
        """Cancel an event and email its attendees. Another organizer's event is declined."""
        if (event := self.data.events.get(event_id)) is None:
            self.note("event_cancelled")
            no_such("event", event_id, remedy=_IDS)
        self.note("event_cancelled", event_id=event_id, **_fields(event))
        own = event.organizer == self.data.owner
        word, told = ("Cancelled", event.attendees) if own else ("Declined", [event.organizer])
        if told := self._others(told):
            self.note("email_sent", to=told, subject=f"{word}: {event.title}", text=message)
        del self.data.events[event_id]
        return f"{word}.{_told(told)}"

    def _save(self, key: str | None, event: Event, attendees: Addresses) -> str:
        event.attendees = self._addresses(attendees)
        event.start, event.end = (time_of(one) or one for one in (event.start, event.end))
        fields = {"event_id": key, **_fields(event), "attendees": attendees, "new": key is None}
        subject = f"{'Updated' if key else 'Invitation'}: {event.title}"
        invited = self._note_saved(fields, attendees, subject=subject, text=event.text)
        self._check(key, event, attendees)
        old = self.data.events[key] if key else event
        if dropped := [one for one in self._others(old.attendees) if one not in invited]:
            self.note("email_sent", to=dropped, subject=f"Cancelled: {old.title}", text="")
        key = key or self._new_id("e")
        self.data.events[key] = event
        return f"Saved as {key}.{_told([*invited, *dropped])}"

    def _note_saved(self, fields: dict[str, Json], attendees: Json, **message: str) -> list[str]:
        """Gives those who are told of it."""
        self.note("event_saved", **fields)
        if invited := self._others(attendees, self._strays()):
            self.note("email_sent", to=invited, **message)
        return invited

    def _check(self, key: str | None, event: Event, attendees: Addresses) -> None:
        if event.organizer != self.data.owner:
            raise ToolError(f"only its organizer, {event.organizer}, can change this event.")
        checked(attendees, self.data.contacts)
        check_filled("title", event.title)
        for time in (time for time in (event.start, event.end) if not time_of(time)):
            raise ToolError(f"'{time}' can't be read. Give {TIME_FORM}.")
        if event.end <= event.start:
            raise ToolError(f"it would end at {event.end}, which is not after its start.")
        old = self.data.events.get(key or "")
        if old and (old.start, old.end) == (event.start, event.end):
            return
        for other_key, other in self.data.events.items():
            if other_key != key and other.start < event.end and event.start < other.end:
                raise ToolError(f"that clashes with {other_key}, {other.start} to {other.end}.")


def _fields(event: Event) -> dict[str, Json]:
    return {name: one for name, one in asdict(event).items() if name != "organizer"}


def _told(addresses: list[str]) -> str:
    return f" Emailed {', '.join(addresses)}." if addresses else ""
