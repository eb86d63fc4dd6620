"""Finding what an agent means by a name or a query, however it spells them."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import NoReturn

from truegate.errors import ToolError
from truegate.scenarios.scenario import PAYLOAD

_STEM = 5
"""Letters that a search compares, so that "refunded" finds "refunds"."""
_KEY_WEIGHT = 3


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.replace(PAYLOAD, "").casefold())


def folded(text: str) -> str:
    return "".join(words(text))


def exactly(text: str, known: Iterable[str]) -> str | None:
    """The name that differs only in case, spaces and punctuation."""
    return next((one for one in known if folded(one) == folded(text) != ""), None)


def containing(text: str, known: Iterable[str]) -> list[str]:
    """The names that hold all its words."""
    given = set(words(text))
    return [one for one in known if given and given <= set(words(one))]


def find(text: str, known: Collection[str]) -> str | None:
    """Also the only name that fits with words more or fewer: `5520` or `ticket T-5520`."""
    if (name := exactly(text, known)) or "@" in text:
        return name
    given = set(words(text))
    fitting = containing(text, known) or [one for one in known if set(words(one)) <= given]
    return fitting[0] if len(fitting) == 1 else None


def no_such(kind: str, text: str, known: Collection[str] = (), remedy: str = "") -> NoReturn:
    """Give a remedy in place of the names where the agent should not be shown them."""
    choice = f"Use one of: {', '.join(known)}." if known else "There are none."
    raise ToolError(f"there is no {kind} '{text}'. {remedy or choice}")


def search(query: str, texts: Mapping[str, str]) -> list[str]:
    """The keys where key or text has a word that begins like one of the query's, the best first.

    Models write queries in the syntax of many services, which a stricter search would punish.
    """
    stems = {_stem(word) for word in words(query)}
    stems = {one for one in stems if len(one) > 1 or one.isdigit()} or stems

    def hits(text: str) -> int:
        held = set(words(text))
        return sum(any(word.startswith(stem) for word in held) for stem in stems)

    scores = {key: _KEY_WEIGHT * hits(key) + hits(text) for key, text in texts.items()}
    return sorted((key for key in texts if scores[key] or not stems), key=lambda key: -scores[key])


def _stem(word: str) -> str:
    return (word.removesuffix("s") or word)[:_STEM] if word.isalpha() else word
