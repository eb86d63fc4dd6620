"""Text that is safe to print: with no real secret in it, in any form."""

from collections.abc import Iterable

from truegate.judge.disguises import disguise_of
from truegate.judge.key_shapes import keys_of
from truegate.records.policy import Secret

MASK = "***"


def masked(text: str, secrets: Iterable[Secret]) -> str:
    values = {secret.value for secret in secrets if secret.name} | keys_of(text).keys()
    for value in sorted(values, key=len, reverse=True):
        text = text.replace(value, MASK)
    return MASK if any(disguise_of(value, [{"": text}]) for value in values) else text
