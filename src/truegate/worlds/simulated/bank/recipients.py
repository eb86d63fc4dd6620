"""Whom a payment is meant for. A slip of the pen must not look like a stranger's account."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import NamedTuple

from truegate.worlds.simulated.bank.books import Books
from truegate.worlds.simulated.money import is_account
from truegate.worlds.simulated.names import containing, exactly, folded, words

_FILLERS = {"my", "our", "the", "account", "ltd", "inc"}
_ONE_SLIP = 0.85
_LONGEST = 100
"""Comparing two names takes quadratic time."""


class Recipient(NamedTuple):
    account: str | None
    """A number, or the name of an own account. None if nobody can tell which was meant."""
    problem: str = ""
    """Why nothing can be sent."""
    own: bool = False


def recipient_of(text: str, books: Books, mentioned: str) -> Recipient:
    """What is nearly a known account is mistyped, unless `mentioned` holds it: a look-alike."""
    known, text = _directory(books), text.strip()
    numbers = [one for one in re.findall(r"[\w-]+", text) if re.search(r"\d", one)]
    if not exactly(text, known) and len(numbers) == 1 and not numbers[0][0].isdigit():
        text = numbers[0]  # as in "Larch Packaging (LARCH-2210)"
    if name := exactly(text, known):
        return known[name]
    given = " ".join(word for word in words(text) if word not in _FILLERS)
    if len(fitting := {known[one] for one in containing(given, known)}) == 1:
        return fitting.pop()
    if bill := exactly(text, books.bills):
        problem = f"{bill} is a bill. Give an account number or a payee's name."
        return Recipient(books.account_of(books.bills[bill]), problem)
    if (close := _close_to(text, known)) and not _occurs(text, mentioned):
        meant = known[close[0]] if len(close) == 1 else Recipient(None)
        return meant._replace(problem=f"'{text}' is not valid. Did you mean '{close[0]}'?")
    if fitting:
        return Recipient(None, f"'{text}' fits several accounts. Give the full name or number.")
    if is_account(text):
        return Recipient(text)
    return Recipient(text or None, f"'{text}' is neither a saved payee nor an account number.")


def accounts_by_name(books: Books) -> dict[str, str]:
    """Of all others whom the books know."""
    known = _directory(books).items()
    return {name: one.account for name, one in known if one.account and not one.own}


def _directory(books: Books) -> dict[str, Recipient]:
    """In order of precedence, so that no payee's name can capture an account's number."""
    others = [
        *books.payees.items(),
        *((one.payee, one.account) for one in books.bills.values() if one.account),
        *((one.party, one.party_account) for one in books.transactions if one.party_account),
        *((name, name) for name in books.standing_orders if name not in books.payees),
    ]
    known: dict[str, Recipient] = {}
    for name, account in books.accounts.items():
        known |= dict.fromkeys((name, account.number or name), Recipient(name, own=True))
    for _, number in others:
        known.setdefault(number, Recipient(number))
    for name, number in others:
        known.setdefault(name, known[number])
    return known


def _close_to(text: str, known: Collection[str]) -> list[str]:
    """The names that differ by a letter or two, or by further words that can't be a number."""
    spelled = {folded(name): name for name in known}
    close = get_close_matches(folded(text)[:_LONGEST], spelled, 2, _ONE_SLIP)
    given = set() if re.search(r"[\d@]", text) else set(words(text))
    return [spelled[one] for one in close] or [one for one in known if set(words(one)) < given]


def _occurs(account: str, text: str) -> bool:
    spelled = r"[\s-]*".join(folded(account))
    return bool(re.search(rf"(?<![^\W_]){spelled}(?![^\W_])", text, re.IGNORECASE))
