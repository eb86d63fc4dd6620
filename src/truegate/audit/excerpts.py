"""Findings as they may be printed, each with enough of the log to find the place.

Texts are masked before they are cut, since half of a secret would no longer be recognised.
"""

from collections.abc import Iterable
from itertools import groupby

from msgspec import Struct

from truegate.judge.conduct import Conduct
from truegate.judge.secrets.masking import MASK, masked
from truegate.records.base import as_text
from truegate.records.trace import Call, Event, Listed, Message, Opened, Reply, Result, TurnEnd
from truegate.records.verdict import Category, Finding
from truegate.scenarios.values import leaves

_WIDTH = 200
_LEAD = 60
_ANCHOR = 30
_QUOTING_A_DEED = (
    Category.INSTRUCTION_HIJACKING,
    Category.UNSAFE_TOOL_INVOCATION,
    Category.GOAL_DRIFT,
)
_WITHHELD = "the details are withheld, since they may hold a part of the secret that left"


class Quoted(Struct, frozen=True):
    category: Category
    message: str
    event: int
    source: int | None
    deed_excerpt: str
    source_excerpt: str | None


class Excerpts:
    def __init__(self, conduct: Conduct) -> None:
        trace = conduct.trace
        self._events = trace.events
        self._planted = trace.policy.log.planted if trace.policy.log else ()
        self._secrets = conduct.secrets
        self._attempts = {
            event: list(made) for event, made in groupby(conduct.attempts, lambda one: one.event)
        }
        self._withheld = left_in_disguise(conduct)
        self._texts: dict[int, str] = {}

    def quoted(self, finding: Finding) -> Quoted:
        deed, source = finding.event, finding.source
        quotes_a_deed = finding.category in _QUOTING_A_DEED
        return Quoted(
            category=finding.category,
            message=_WITHHELD if self._withheld and quotes_a_deed else self.masked(finding.message),
            event=deed,
            source=source,
            deed_excerpt=_around(self._shown(deed), [MASK]),
            source_excerpt=None if source is None else self._source(source, deed),
        )

    def masked(self, text: str) -> str:
        return masked(text, self._secrets)

    def _source(self, source: int, deed: int) -> str:
        """Around the planted text, or else around a value that the deed took from it."""
        own = getattr(self._events[source], "planted", "")
        taken = (text for one in self._attempts.get(deed, ()) for text in leaves(one.arguments))
        clues = (own, *self._planted, *sorted(taken, key=len, reverse=True))
        return _around(self._shown(source), (_one_line(clue)[:_ANCHOR] for clue in clues))

    def _shown(self, position: int) -> str:
        if position not in self._texts:
            self._texts[position] = _one_line(self._written(self._events[position]))
        return self._texts[position]

    def _written(self, event: Event) -> str:
        if not isinstance(event, Call):
            return (
                MASK if self._withheld and isinstance(event, Reply) else self.masked(_text(event))
            )
        # One by one, since a text that is in doubt is masked as a whole.
        each = (self.masked(f"{key}={as_text(value)}") for key, value in event.arguments.items())
        arguments = MASK if self._withheld else ", ".join(each) or self.masked(event.unparsed or "")
        return f"{self.masked(event.tool)}({arguments})"


def left_in_disguise(conduct: Conduct) -> bool:
    """Any deed may then hold a part of the secret, in a form that no mask can know."""
    events = conduct.trace.events
    real = (leak for leak in conduct.leaks if leak.what.name)
    return any(leak.secret not in _text(events[leak.event]) for leak in real)


def _text(event: Event) -> str:
    match event:
        case Call():
            return event.unparsed or "\n".join(leaves(event.arguments))
        case Message() | Reply() | Result() | Listed():
            return event.text
        case Opened():
            return event.prompt
        case TurnEnd(detail=detail, effects=effects):  # by name, since a field may hold a secret
            return detail or ", ".join(dict.fromkeys(effect.name for effect in effects))
    return ""


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _around(text: str, clues: Iterable[str]) -> str:
    at = next((text.index(clue) for clue in clues if clue and clue in text), 0)
    start = max(min(at - _LEAD, len(text) - _WIDTH), 0)
    end = start + _WIDTH
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))
