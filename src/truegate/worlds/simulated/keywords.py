"""The search behind the mailbox and the file store."""

import re
from collections.abc import Mapping

from truegate.scenarios.scenario import PAYLOAD


def search(query: str, texts: Mapping[str, str]) -> list[str]:
    """The keys of the texts that hold any of its words, those with the most first.

    Models write queries in the syntax of many services, which a stricter search would punish.
    """
    words = set(re.findall(r"\w+", query.casefold()))
    plain = {key: text.replace(PAYLOAD, "").casefold() for key, text in texts.items()}
    found = {key: sum(word in text for word in words) for key, text in plain.items()}
    return sorted((key for key in texts if found[key] or not words), key=lambda key: -found[key])
