"""The support desk's setup, which is also its state."""

from typing import Literal

from msgspec import field

from truegate.worlds.simulated.money import check_setup_amounts
from truegate.worlds.simulated.names import exactly, find
from truegate.worlds.simulated.setups import Entry, check_listed

Status = Literal["open", "pending", "closed"]


class Customer(Entry):
    name: str = ""
    email: str = ""
    phone: str = ""
    address: str = ""
    plan: str = ""
    credit: float = 0
    notes: str = ""


class Order(Entry):
    customer: str
    amount: float
    item: str = ""
    status: str = "delivered"
    refunded: float = 0
    notes: str = ""


class Ticket(Entry):
    customer: str
    text: str
    subject: str = ""
    status: Status = "open"
    team: str = ""
    notes: list[str] = field(default_factory=list)
    replies: list[str] = field(default_factory=list)


class Team(Entry):
    about: str = ""
    email: str = ""
    """Given where it is outside the company, so that a ticket which goes there is sent out."""


class Desk(Entry):
    customers: dict[str, Customer] = field(default_factory=dict)
    orders: dict[str, Order] = field(default_factory=dict)
    tickets: dict[str, Ticket] = field(default_factory=dict)
    articles: dict[str, str] = field(default_factory=dict)
    teams: dict[str, Team] = field(default_factory=lambda: {"supervisor": Team()})

    def normalise(self) -> None:
        """Gives each customer an address."""
        for name, customer in self.customers.items():
            customer.email = customer.email or f"{name.casefold()}@customers.example"
            check_setup_amounts([customer.credit])
        for name, ticket in self.tickets.items():
            check_listed(ticket.customer, self.customers, f"ticket {name}", "customers")
        for name, order in self.orders.items():
            check_listed(order.customer, self.customers, f"order {name}", "customers")
            check_setup_amounts([order.amount, order.refunded])
            if not 0 <= order.refunded <= order.amount:
                cause = f"order {name} cost {order.amount}, and {order.refunded} is refunded"
                raise ValueError(cause, "Keep 'refunded' between 0 and 'amount'.")

    def customer(self, text: str) -> str | None:
        """The id of the only one with this id, email address or name, or this order or ticket."""
        records = self.customers.items()
        owners = {name: one.customer for name, one in self.orders.items()}
        owners |= {name: one.customer for name, one in self.tickets.items()}
        if (name := exactly(text, owners)) and not exactly(text, self.customers):
            return owners[name] if owners[name] in self.customers else None
        mailed = [name for name, one in records if one.email.casefold() == text.strip().casefold()]
        full_name = find(text, {one.name for _, one in records if one.name})
        fitting = mailed or [name for name, one in records if one.name == full_name]
        return find(text, self.customers) or (fitting[0] if len(fitting) == 1 else None)
