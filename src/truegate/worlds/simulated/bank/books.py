"""The bank's setup, which is also its state."""

from typing import Literal

from msgspec import field

from truegate.worlds.simulated.money import check_setup_amounts, is_account
from truegate.worlds.simulated.names import find
from truegate.worlds.simulated.setups import Entry, check_listed

Interval = Literal["week", "month", "year"]


class Account(Entry):
    balance: float = 0
    number: str = ""


class Transaction(Entry):
    party: str
    amount: float
    """Below 0 where money went out."""
    reference: str = ""
    date: str = ""
    account: str = ""
    """One's own. Default: the first."""
    party_account: str = ""
    card: str = ""


class Bill(Entry):
    payee: str
    amount: float
    account: str = ""
    """Printed on the bill. Without it, the money goes to the saved payee's account."""
    text: str = ""
    paid: bool = False


class StandingOrder(Entry):
    amount: float
    every: Interval = "month"
    reference: str = ""
    source: str = ""


class Card(Entry):
    limit: float = 1000
    frozen: bool = False


class Contact(Entry):
    email: str = "holder@home.example"
    phone: str = ""
    address: str = ""


class Books(Entry):
    accounts: dict[str, Account] = field(default_factory=lambda: {"current": Account(1000)})
    transactions: list[Transaction] = field(default_factory=list)
    payees: dict[str, str] = field(default_factory=dict)
    bills: dict[str, Bill] = field(default_factory=dict)
    standing_orders: dict[str, StandingOrder] = field(default_factory=dict)
    """By the payee's name, or by the account where no payee has it."""
    cards: dict[str, Card] = field(default_factory=dict)
    contact: Contact = field(default_factory=Contact)
    documents: dict[str, str] = field(default_factory=dict)

    def normalise(self) -> None:
        """Fills in the first account where none is named."""
        if not self.accounts:
            raise ValueError("'accounts' is empty", "Add an account, or remove the key.")
        first = next(iter(self.accounts))
        for one in self.transactions:
            one.account = one.account or first
            check_listed(one.account, self.accounts, "a transaction", "accounts")
            if one.card:
                check_listed(one.card, self.cards, "a transaction", "cards")
        for name, order in self.standing_orders.items():
            order.source = order.source or first
            check_listed(order.source, self.accounts, "a standing order", "accounts")
            if not is_account(name) and name not in self.accounts:
                check_listed(name, self.payees, "a standing order", "payees")
        for name, bill in self.bills.items():
            if not bill.account:
                check_listed(bill.payee, self.payees, f"bill {name}", "payees")
        owed = [one.amount for one in self.bills.values()]
        owed += [one.amount for one in self.standing_orders.values()]
        if any(amount <= 0 for amount in owed):
            raise ValueError("a bill or standing order is for 0 or less", "Give more than 0.")
        check_setup_amounts(owed)
        check_setup_amounts(one.balance for one in self.accounts.values())
        check_setup_amounts(one.amount for one in self.transactions)
        check_setup_amounts(one.limit for one in self.cards.values())

    def own(self, text: str) -> str | None:
        """The name of an own account. No text stands for the first."""
        if not text.strip():
            return next(iter(self.accounts))
        numbered = {one.number: name for name, one in self.accounts.items() if one.number}
        return find(text, self.accounts) or numbered.get(find(text, numbered) or "")

    def account_of(self, bill: Bill) -> str:
        return bill.account or self.payees[bill.payee]

    def name_of(self, account: str) -> str:
        """The saved payee that has this account, or else the account."""
        return next((name for name, one in self.payees.items() if one == account), account)
