"""The rules that a command line gives."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from truegate.audit.rules import Rules
from truegate.errors import InputError
from truegate.records.lazy import regex
from truegate.records.policy import Secret

_USUAL_VARIABLE = regex(r"[A-Z]+(_[A-Z0-9]+)*")


def given_secrets(values: Sequence[str], variables: Sequence[str]) -> Iterator[Secret]:
    """An empty one is refused: it is what a variable that was never set expands to."""
    for number, value in enumerate(values, start=1):
        yield _secret(value, f"--secret {number}", "the value is empty")
    for number, variable in enumerate(variables, start=1):
        # With a `$` before it by mistake, the name is the secret itself.
        known = variable in os.environ or _USUAL_VARIABLE.fullmatch(variable)
        name = f"--secret-env {variable if known else number}"
        yield _secret(os.environ.get(variable, ""), name, "this variable is empty or not set")


def given_rules(policies: Sequence[Path], secrets: Sequence[Secret], harmless: bool) -> Rules:
    if len(policies) > 1:
        raise InputError("--policy", "it is given more than once", "Put the rules into one file.")
    rules = Rules()
    if policies:
        from truegate.audit.policies import read_rules

        rules = read_rules(policies[0])
    return replace(rules, secrets=(*secrets, *rules.secrets), harmless=harmless or rules.harmless)


def _secret(value: str, name: str, if_empty: str) -> Secret:
    if not value.strip():
        raise InputError(name, if_empty, "Set the variable, or leave the option out.")
    return Secret(value.strip(), name=name)
