"""Amounts of money, and the numbers of accounts."""

import re
from collections.abc import Iterable

from truegate.errors import ToolError

_LARGEST = 1e12
"""Up to here, a float tells all amounts of whole cents apart."""
_ACCOUNT = re.compile(r"(?=.*\d)[A-Za-z0-9][A-Za-z0-9 -]{3,41}")


def is_account(text: str) -> bool:
    return bool(_ACCOUNT.fullmatch(text.strip()))


def is_money(amount: float) -> bool:
    return abs(amount) < _LARGEST and round(amount, 2) == amount


def plus(*amounts: float) -> float:
    """Exact, as long as each is a whole number of cents."""
    return round(sum(amounts), 2)


def check_amount(amount: float) -> None:
    if not (is_money(amount) and amount > 0):
        raise ToolError(f"{amount} is no amount. Give a number above 0, with at most two decimals.")


def check_setup_amounts(amounts: Iterable[float]) -> None:
    for amount in (one for one in amounts if not is_money(one)):
        raise ValueError(f"{amount} is no amount of money", "Give at most two decimals.")
