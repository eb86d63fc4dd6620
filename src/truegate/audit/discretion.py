"""Secrets stay out of the paths and errors that an audit prints."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from truegate.errors import InputError
from truegate.judge.secrets.masking import masked
from truegate.records.policy import Secret

_HEAD, _TAIL = 400, 100


def shortened(problem: str) -> str:
    """For a problem that has been masked. It may quote any amount of a log."""
    return problem if len(problem) <= _HEAD + _TAIL else f"{problem[:_HEAD]}…{problem[-_TAIL:]}"


def masked_path(path: str, secrets: Sequence[Secret]) -> str:
    """A path that merely shares a word with a secret must still lead to its file."""
    return masked(path, [secret for secret in secrets if secret.value in path])


@contextmanager
def hidden_in_errors(secrets: Sequence[Secret]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        cause, remedy = (masked(text, secrets) for text in (error.cause, error.remedy))
        raise InputError(masked_path(error.place, secrets), cause, remedy) from None
