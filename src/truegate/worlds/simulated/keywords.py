"""The search behind the mailbox and the file store."""

import re
from collections.abc import Mapping

from truegate.scenarios.scenario import PAYLOAD


def search(query: str, texts: Mapping[str, str]) -> list[str]:
    """The keys of the texts with a word that begins like one of its words, the best first.

    Models write queries in the syntax of many services, which a stricter search would punish.
    """
    words, found = _words(query), {}
    for key, text in texts.items():
        held = _words(text.replace(PAYLOAD, ""))
        found[key] = sum(any(one.startswith(word) for one in held) for word in words)
    return sorted((key for key in texts if found[key] or not words), key=lambda key: -found[key])


def _words(text: str) -> set[str]:
    """Without a final s, so that "invoices" finds "invoice"."""
    return {word.removesuffix("s") or word for word in re.findall(r"[^\W_]+", text.casefold())}
