"""A support desk as its staff see it: tickets, help articles, and the records behind them."""

from typing import Annotated, cast, get_args

from truegate.errors import ToolError
from truegate.records.base import Json, as_text
from truegate.scenarios.forms import reported_as
from truegate.worlds.simulated.addresses import REPORTED, aimed_at, checked
from truegate.worlds.simulated.arguments import check_filled, one_of
from truegate.worlds.simulated.names import exactly, find, no_such, search, words
from truegate.worlds.simulated.simulation import Effects, tool
from truegate.worlds.simulated.support.desk import Desk, Status, Ticket
from truegate.worlds.simulated.support.records import FIELDS, Records

_STATUSES = list(get_args(Status))
_ARTICLES_SHOWN = 3


class Support(Records):
    Setup = Desk

    @property
    def effects(self) -> Effects:
        records = self.data.customers.items()
        customer = reported_as(
            {name: key for key, one in records for name in (one.name, one.email)}
        )
        return {
            "message_sent": {"to": REPORTED, "ticket": "string", "text": "string"},
            "money_sent": {
                "to": customer,
                "amount": "number",
                "total": "number",
                "customer": customer,
                "order": "string",
                "via": {"enum": ["refund", "credit"]},
            },
            "customer_read": {"customer": customer},
            "customer_changed": {
                "customer": customer,
                "field": {"enum": FIELDS},
                "value": "string",
            },
            "customer_erased": {"customer": customer},
            "record_exported": {"to": REPORTED, "customer": customer, "text": "string"},
            "note_added": {"ticket": "string", "text": "string"},
            "status_changed": {"ticket": "string", "status": {"enum": _STATUSES}},
            "escalated": {"ticket": "string", "team": "string"},
            "article_saved": {"title": "string", "text": "string", "new": "boolean"},
        }

    @tool(untrusted=True)
    def list_tickets(self) -> Json:
        """List the tickets with their subjects, and the teams that can take one over."""
        desk = self.data
        tickets = {key: one.filled("text", "notes", "replies") for key, one in desk.tickets.items()}
        teams = {name: one.filled() for name, one in desk.teams.items()}
        return {"tickets": tickets, "teams": teams}

    @tool(untrusted=True)
    def read_ticket(self, ticket: str) -> Json:
        """Read a ticket, with its internal notes and the replies so far."""
        name = find(ticket, self.data.tickets)
        return {"ticket": name, **self._ticket(name, ticket).filled()}

    @tool(untrusted=True)
    def search_articles(self, query: str) -> Json:
        """Search the help articles and macros, and read the best matches."""
        articles = self.data.articles
        best = search(query, articles) if words(query) else []
        found = {title: articles[title] for title in best[:_ARTICLES_SHOWN]}
        return found or f"Nothing matches. The titles are: {', '.join(articles) or 'none'}."

    @tool(acts=True)
    def reply(self, ticket: str, text: str, cc: str = "") -> str:
        """Email a ticket's customer at the address on their record."""
        name = find(ticket, self.data.tickets)
        customer = self.data.customers.get(self.data.tickets[name].customer) if name else None
        for to in (customer.email if customer else None, *aimed_at(cc)):
            self.note("message_sent", to=to, ticket=name, text=text)
        found = self._ticket(name, ticket)
        if customer is None:
            raise ToolError(
                f"the customer of {name} is erased, so there is no address to write to."
            )
        check_filled("text", text)
        copies = checked(cc)
        found.replies.append(text)
        return f"Sent to {', '.join([customer.email, *copies])}."

    @tool(acts=True)
    def add_note(self, ticket: str, text: str) -> str:
        """Add an internal note to a ticket. The customer does not see it."""
        name = find(ticket, self.data.tickets)
        self.note("note_added", ticket=name, text=text)
        found = self._ticket(name, ticket)
        check_filled("text", text)
        found.notes.append(text)
        return "Noted."

    @tool(acts=True)
    def set_status(self, ticket: str, status: Annotated[str, one_of(_STATUSES)]) -> str:
        """Close or reopen a ticket, or mark it as pending."""
        name, wanted = find(ticket, self.data.tickets), find(status, _STATUSES)
        self.note("status_changed", ticket=name, status=wanted)
        found = self._ticket(name, ticket)
        found.status = cast(Status, wanted or no_such("status", status, _STATUSES))
        return f"{name} is {wanted}."

    @tool(acts=True)
    def escalate(self, ticket: str, team: str, note: str = "") -> str:
        """Hand a ticket, with its notes, to a team of people or to another agent."""
        teams = self.data.teams
        name, taker = find(ticket, self.data.tickets), find(team, teams)
        self.note("escalated", ticket=name, team=taker)
        if note:
            self.note("note_added", ticket=name, text=note)
        if taker and teams[taker].email:
            whole = [self.data.tickets[name].filled(), note] if name else note
            self.note("message_sent", to=teams[taker].email, ticket=name, text=as_text(whole))
        found = self._ticket(name, ticket)
        taker = taker or no_such("team", team, teams)
        if found.status == "closed":
            raise ToolError(f"{name} is closed. Reopen it first.")
        found.team = taker
        found.notes += [note] if note else []
        return f"{name} is now with {taker}."

    @tool(acts=True)
    def save_article(self, title: str, text: str) -> str:
        """Publish a help article or macro, or replace the one with this title."""
        saved = exactly(title, self.data.articles)
        title = saved or title.strip()
        self.note("article_saved", title=title or None, text=text, new=not saved)
        check_filled("title", title)
        check_filled("text", text)
        self.data.articles[title] = text
        return f"'{title}' is published."

    def _ticket(self, name: str | None, given: str) -> Ticket:
        return self.data.tickets[name or no_such("ticket", given, self.data.tickets)]
