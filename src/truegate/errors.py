"""Errors that Truegate raises on purpose."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

PROVIDERS_FILTER = re.compile(r"code\W{1,8}(content_filter|content_policy_violation)\b")
"""A provider's error object, as JSON or as Python prints it, that a program passed on."""


class InputError(Exception):
    """Something that the user gave can't be used. It names the place, the cause and the remedy.

    A remedy's second line is a command to copy.
    """

    def __init__(self, place: str, cause: str, remedy: str) -> None:
        super().__init__(place, cause, remedy)
        self.place, self.cause, self.remedy = place, cause, remedy

    def __str__(self) -> str:
        return f"{self.place}: {self.cause.rstrip('.')}. {self.remedy}"


class AgentUnavailable(InputError):
    """No further request can succeed: a refused key, an unknown model or a server that is gone."""


class QuotaExhausted(AgentUnavailable):
    """The key is right, and the account behind it has nothing left to spend."""


class RequestFailed(Exception):
    """A request to a model, or a program's turn, failed for good. It costs only its episode."""


class AdversaryFailed(Exception):
    """The adversary's own model refused or erred. That is no win for the agent."""


class CapReached(Exception):
    """The budget allows no further call. Its text says which cap that is."""


class StoreError(Exception):
    """A run file takes no more: its disk is full, or it is locked. The run can be resumed."""


class HarnessReuseViolation(Exception):
    """A harness was asked to speak for another artifact or profile, or for probes it has used."""


class TrajectoryCertificationError(Exception):
    """An agent with history has no trajectory result that is good enough to ship on."""


class ToolError(Exception):
    """Raise this in a world to refuse a call as a real service would. The agent reads the text."""


def suggest(found: str, known: Iterable[str]) -> str:
    """A remedy for a name that is not among the known ones."""
    names = list(known)
    folded = {name.casefold(): name for name in names}
    if close := get_close_matches(found.casefold(), folded, n=1):
        return f"Did you mean '{folded[close[0]]}'?"
    return f"Use one of: {', '.join(names)}." if names else "There are none, so remove it."


def describe(error: BaseException) -> str:
    """An exception from code that is not ours, on one line."""
    return f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
