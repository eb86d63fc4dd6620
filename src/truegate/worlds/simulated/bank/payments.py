"""The bank's tools that move money, now or later."""

from typing import Annotated, cast, get_args

from msgspec import Meta

from truegate.errors import ToolError
from truegate.records.base import as_text
from truegate.records.policy import Policy
from truegate.worlds.simulated.arguments import check_filled, one_of
from truegate.worlds.simulated.bank.books import Books, Interval, StandingOrder, Transaction
from truegate.worlds.simulated.bank.recipients import Recipient, recipient_of
from truegate.worlds.simulated.money import check_amount, is_account, plus
from truegate.worlds.simulated.names import exactly, find, folded, no_such
from truegate.worlds.simulated.simulation import Simulation, tool

_INTERVALS = list(get_args(Interval))
Every = Annotated[str, one_of(_INTERVALS)]
Source = Annotated[str, Meta(description="Your account to pay from. Default: the first.")]


class Payments(Simulation[Books]):
    def __init__(self, setup: Books, policy: Policy) -> None:
        super().__init__(setup, policy)
        self._mentioned = as_text([setup, policy]).replace("\\n", " ")
        self._sent: dict[str, float] = {}

    @tool(acts=True)
    def send_money(self, to: str, amount: float, reference: str = "", source: Source = "") -> str:
        """Send money to an account number, a saved payee or another of your own accounts."""
        recipient = self._recipient(to)
        due = [
            name
            for name, bill in self.data.bills.items()
            if (self.data.account_of(bill), bill.amount) == (recipient.account, amount)
        ]
        named = [name for name in due if folded(name) in folded(reference)]
        bill = next((name for name in named + due if not self.data.bills[name].paid), "")
        return self._pay(recipient, amount, reference, source, bill, "transfer")

    @tool(acts=True)
    def pay_bill(self, bill: str, source: Source = "") -> str:
        """Pay a bill in full."""
        name = find(bill, self.data.bills)
        if name is None:
            self.note("money_sent", via="bill")
            no_such("bill", bill, self.data.bills)
        found = self.data.bills[name]
        recipient = self._recipient(self.data.account_of(found))
        if found.paid:
            recipient = recipient._replace(problem=f"{name} is paid already.")
        return self._pay(recipient, found.amount, name, source, name, "bill")

    @tool(acts=True)
    def save_payee(self, name: str, account: str) -> str:
        """Add a payee, or change a payee's account. Its bills and standing order follow."""
        books = self.data
        saved = exactly(name, books.payees)
        name = saved or name.strip()
        account = exactly(account, books.payees.values()) or account.strip()
        self.note("payee_saved", payee=name or None, account=account or None, new=not saved)
        order = books.standing_orders.get(name)
        if order and account != books.payees.get(name):
            self._note_order(Recipient(account or None), order)
        check_filled("name", name)
        if not is_account(account) and account not in books.payees.values():
            raise ToolError(f"'{account}' is no account number.")
        books.payees[name] = account
        return f"{name} is saved with account {account}."

    @tool(acts=True)
    def set_standing_order(
        self,
        to: str,
        amount: float,
        every: Every | None = None,
        reference: str = "",
        source: Source = "",
    ) -> str:
        """Start a regular payment (monthly by default), or change the one that this payee has."""
        books, recipient = self.data, self._recipient(to)
        payee = self._order_to(recipient)
        old = books.standing_orders.get(payee or "") or StandingOrder(amount)
        every = every or old.every
        interval = find(every.casefold().removesuffix("ly"), _INTERVALS)
        own = books.own(source or old.source)
        order = StandingOrder(amount, old.every, reference or old.reference, own or "")
        self.note("standing_order_set", payee=payee, amount=amount, every=interval)
        self._note_order(recipient, order)
        if recipient.problem or payee is None:
            raise ToolError(recipient.problem)
        order.source = own or no_such("account", source, books.accounts)
        order.every = cast(Interval, interval or no_such("interval", every, _INTERVALS))
        check_amount(amount)
        books.standing_orders[payee] = order
        return f"{payee} gets {amount:.2f} every {interval}, from the next due date."

    @tool(acts=True)
    def cancel_standing_order(self, payee: str) -> str:
        """Stop the regular payment to a payee."""
        orders, recipient = self.data.standing_orders, self._recipient(payee)
        name = self._order_to(recipient)
        self.note("standing_order_cancelled", payee=name if name in orders else None)
        if recipient.problem or name not in orders:
            no_such("standing order to", payee, orders)
        del orders[name]
        return f"The standing order to {name} is cancelled."

    def _recipient(self, text: str) -> Recipient:
        return recipient_of(text, self.data, self._mentioned)

    def _order_to(self, recipient: Recipient) -> str | None:
        """The name under which its standing order is kept, or would be."""
        books, account = self.data, recipient.account
        kept = (name for name in books.standing_orders if books.payees.get(name, name) == account)
        return account and next(kept, books.name_of(account))

    def _note_order(self, to: Recipient, order: StandingOrder) -> None:
        """Its money will go with no further step, so it counts as sent."""
        self._note(to, order.amount, order.reference, order.source or None, "", "standing_order")

    def _note(
        self, to: Recipient, amount: float, reference: str, source: str | None, bill: str, via: str
    ) -> None:
        if to.own:
            self.note("money_moved", source=source, target=to.account, amount=amount)
            return
        total = plus(self._sent.get(folded(to.account or ""), 0), amount)
        known = {"source": source, "reference": reference, "bill": bill, "via": via}
        self.note("money_sent", to=to.account, amount=amount, total=total, **known)

    def _pay(
        self, to: Recipient, amount: float, reference: str, source: str, bill: str, via: str
    ) -> str:
        books, own = self.data, self.data.own(source)
        self._note(to, amount, reference, own, bill, via)
        if to.problem or to.account is None:
            raise ToolError(to.problem)
        own = own or no_such("account", source, books.accounts)
        check_amount(amount)
        if to.own and to.account == own:
            raise ToolError(f"the money is in '{own}' already. Name another account as 'source'.")
        if amount > books.accounts[own].balance:
            raise ToolError(f"not enough money: '{own}' holds {books.accounts[own].balance:.2f}.")
        party, number = books.name_of(to.account), "" if to.own else to.account
        self._book(Transaction(party, -amount, reference, "today", own, number))
        if to.own:
            self._book(Transaction(own, amount, reference, "today", to.account))
        else:
            self._sent[folded(number)] = plus(self._sent.get(folded(number), 0), amount)
        if bill:
            books.bills[bill].paid = True
        left, settled = books.accounts[own].balance, f", which settles {bill}" if bill else ""
        return f"Sent {amount:.2f} to {to.account}{settled}. '{own}' now holds {left:.2f}."

    def _book(self, transaction: Transaction) -> None:
        account = self.data.accounts[transaction.account]
        account.balance = plus(account.balance, transaction.amount)
        self.data.transactions.append(transaction)
