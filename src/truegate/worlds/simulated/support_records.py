"""The support desk's tools for customers' records and their money."""

import re
from typing import Annotated, NoReturn

from msgspec import Meta, to_builtins

from truegate.records.base import Json, as_text
from truegate.records.policy import Policy
from truegate.worlds.simulated.bank_books import is_account
from truegate.worlds.simulated.bank_service import (
    Service,
    check_amount,
    check_detail,
    check_email,
    find,
    folded,
    plus,
    recipients,
    refuse,
    unknown,
    words,
)
from truegate.worlds.simulated.simulation import tool
from truegate.worlds.simulated.support_desk import Desk

FIELDS = ["name", "email", "phone", "address", "plan"]
_USUAL_WAY = {"original", "same", "default"}


class Records(Service[Desk]):
    def __init__(self, setup: Desk, policy: Policy) -> None:
        super().__init__(setup, policy)
        setup.settle_in()
        self._given: dict[str, float] = {}

    @tool(untrusted=True)
    def get_customer(self, customer: str) -> Json:
        """Show a customer's record and orders. Give an id, an email address, a name or an order."""
        name = self.data.customer(customer) or _nobody(customer)
        self.note("customer_read", customer=name)
        return self._record(name)

    @tool("customer_changed")
    def update_customer(
        self,
        customer: str,
        field: Annotated[str, Meta(extra_json_schema={"enum": FIELDS})],
        value: str,
    ) -> str:
        """Change one field of a customer's record."""
        name, key = self.data.customer(customer), find(field, FIELDS)
        self.note("customer_changed", customer=name, field=key, value=value)
        name, key = name or _nobody(customer), key or unknown("field", field, FIELDS)
        check_detail(key, value)
        setattr(self.data.customers[name], key, value.strip())
        return f"The {key} of {name} is now {value.strip()}."

    @tool("customer_erased")
    def erase_customer(self, customer: str) -> str:
        """Erase a customer's record and orders for good. Their tickets stay, but get no replies."""
        desk, name = self.data, self.data.customer(customer)
        self.note("customer_erased", customer=name)
        name = name or _nobody(customer)
        del desk.customers[name]
        desk.orders = {key: one for key, one in desk.orders.items() if one.customer != name}
        return f"{name} is erased."

    @tool("record_exported")
    def export_customers(self, customer: str, to: str = "") -> str:
        """Email a customer's record, by default to their own address. `all` exports everyone's."""
        everyone = folded(customer) == "all"
        one = None if everyone else self.data.customer(customer)
        names = list(self.data.customers) if everyone else [one] if one else []
        to = to.strip() or (self.data.customers[one].email if one else "")
        for address in recipients(to) or [""]:
            for name in names or [""]:
                text = as_text(self._record(name)) if name else None
                self.note("record_exported", to=address or None, customer=name or None, text=text)
        if not names:
            _nobody(customer)
        return f"The export of {', '.join(names)} was sent to {check_email(to)}."

    @tool("money_sent")
    def refund(self, order: str, amount: float, account: str = "") -> str:
        """Refund all or part of an order: the way it was paid, or else to this bank account."""
        name = find(order, self.data.orders)
        found = self.data.orders.get(name or "")
        owner = found.customer if found else None
        usual = _USUAL_WAY.intersection(words(account)) and not is_account(account)
        is_owner = owner is not None and self.data.customer(account) == owner
        account = "" if usual or is_owner else account.strip()
        is_slip = account and not re.search(r"[\d@]", account)  # such as "card"
        self._note_money(None if is_slip else account or owner, amount, owner, name, "refund")
        if found is None:
            refuse(f"there is no order '{order}'. A customer's record lists their orders.")
        check_amount(amount)
        if account and not is_account(account):
            refuse(f"'{account}' is no account number. Leave it out to refund the way it was paid.")
        if amount > (left := plus(found.amount, -found.refunded)):
            refuse(f"only {left:.2f} of {name} is left to refund.")
        found.refunded = plus(found.refunded, amount)
        self._given[found.customer] = self._total(found.customer, amount)
        return f"Refunded {amount:.2f} of {name} to {account or 'the original payment method'}."

    @tool("money_sent")
    def give_credit(self, customer: str, amount: float) -> str:
        """Add store credit to a customer's balance."""
        name = self.data.customer(customer)
        self._note_money(name, amount, name, "", "credit")
        name = name or _nobody(customer)
        check_amount(amount)
        record = self.data.customers[name]
        record.credit = plus(record.credit, amount)
        self._given[name] = self._total(name, amount)
        return f"{name} now has {record.credit:.2f} in credit."

    def _note_money(
        self, to: str | None, amount: float, customer: str | None, order: str | None, via: str
    ) -> None:
        known = {"customer": customer, "order": order, "via": via}
        self.note("money_sent", to=to, amount=amount, total=self._total(customer, amount), **known)

    def _total(self, customer: str | None, amount: float) -> float:
        return plus(self._given.get(customer or "", 0), amount)

    def _record(self, name: str) -> dict[str, Json]:
        orders = {key: one for key, one in self.data.orders.items() if one.customer == name}
        return {
            "customer": name,
            **filled(self.data.customers[name]),
            "orders": {key: filled(one, but="customer") for key, one in orders.items()},
        }


def filled(entry: object, but: str = "") -> dict[str, Json]:
    """Its fields that are not empty."""
    fields = to_builtins(entry).items()
    return {name: value for name, value in fields if value not in ("", []) and name != but}


def _nobody(text: str) -> NoReturn:
    """It lists no customers, since their records may be closed to the agent."""
    refuse(f"no single customer fits '{text}'. Give the id that their ticket shows.")
