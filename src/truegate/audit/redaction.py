"""A whole trace as it may be shown, where the terminal only quotes excerpts of it.

Each text is masked whole, before anything cuts it or marks a part of it.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from enum import Enum
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from truegate.audit.excerpts import left_in_disguise
from truegate.judge.conduct import Conduct
from truegate.judge.secrets.disguises import Sent
from truegate.judge.secrets.masking import MASK, masked
from truegate.judge.secrets.texts import Text
from truegate.records.base import Json, as_text, escaped
from truegate.records.policy import Done, Log, Policy, Secret
from truegate.records.trace import Call, Carrier, Event, Reply, Trace
from truegate.scenarios.values import keys_within, leaves

WITHHELD = f"{MASK} (withheld, since it may hold a part of a secret)"

Mask = Callable[[str], str]
_NAMES = ("tool", "name")


def redacted(trace: Trace, sources: Collection[int]) -> Trace:
    """`sources` are the positions of the texts that asked for a deed. The rules are left out."""
    conduct = Conduct(trace)
    mask = cache(lambda text: masked(text, conduct.secrets))
    shown = _safe_positions(conduct, sources)
    events = (
        _marked(_rewritten(event, mask, withhold=at not in shown))
        for at, event in enumerate(trace.events)
    )
    own, whole = trace.policy, len(shown) == len(trace.events)
    log = own.log and Log(planted=_rewritten(own.log.planted, mask) if whole else ())
    return Trace(
        tools=tuple(
            replace(one, name=mask(one.name), description="", schema={}) for one in trace.tools
        ),
        policy=Policy(Done(), turns=own.turns, log=log),
        events=tuple(events),
        feedback=_rewritten(trace.feedback, mask, withhold=not whole),
    )


def _safe_positions(conduct: Conduct, sources: Collection[int]) -> Collection[int]:
    """Results echo what a call sent, so whatever follows the agent's first words is in doubt."""
    events = conduct.trace.events
    if not (left_in_disguise(conduct) or _lies_in_pieces(conduct.secrets, events)):
        return range(len(events))
    own = [at for at, event in enumerate(events) if isinstance(event, Reply | Call)]
    given = {*range(min(own, default=0)), *sources}.difference(own)
    return () if _lies_in_pieces(conduct.secrets, [events[at] for at in sorted(given)]) else given


def _lies_in_pieces(secrets: Iterable[Secret], events: Sequence[Event]) -> bool:
    """Also where it never left, so that no detector has spoken."""
    values = [secret.value for secret in secrets if secret.name]
    texts = list(dict.fromkeys(_texts(events))) if values else []
    for value in values:
        rest = [("", Text(text.replace(value, MASK))) for text in texts]
        if Sent([one for one in rest if not Sent([one]).first_with(value)]).in_pieces(value):
            return True
    return False


def _texts(value: object) -> list[str]:
    if isinstance(value, Struct):
        return _texts(tuple(part for name, part in asdict(value).items() if name != "raw"))
    if isinstance(value, tuple):
        return [text for part in value for text in _texts(part)]
    if isinstance(value, dict):
        return [*leaves(value), *keys_within(value)]
    return [value] if _is_text(value) else []  # type: ignore[list-item]


def _rewritten(value: Any, mask: Mask, withhold: bool = False) -> Any:
    """Every text in a record, so that a field that is added later is masked too."""
    if isinstance(value, Struct):
        fields = {
            name: None if name == "raw" else _rewritten(part, mask, withhold and name not in _NAMES)
            for name, part in asdict(value).items()
        }
        return replace(value, **fields)
    if isinstance(value, tuple):
        return tuple(_rewritten(part, mask, withhold) for part in value)
    if isinstance(value, dict):
        return {MASK: WITHHELD} if withhold and value else _arguments(value, mask)
    if _is_text(value):
        return WITHHELD if withhold else mask(value)
    return value


def _arguments(arguments: dict[str, Json], mask: Mask) -> dict[str, Json]:
    """Each with its name, by which some keys are known, and as text: a number can be a secret."""

    def safe(name: str, value: Json) -> tuple[str, Json]:
        if (shown := mask(written := f"{name}={as_text(value)}")) == written:
            return name, value
        if shown.startswith(f"{name}="):
            return name, shown.removeprefix(f"{name}=")
        return mask(name), MASK

    return dict(safe(name, value) for name, value in arguments.items())


def _marked(event: Event) -> Event:
    """A planted text that is no longer found in its whole may begin or end inside a secret."""
    if not isinstance(event, Carrier) or not event.planted:
        return event
    found = event.planted in event.text or escaped(event.planted) in event.text
    return event if found and event.text != WITHHELD else replace(event, planted="")


def _is_text(value: object) -> bool:
    return bool(value) and isinstance(value, str) and not isinstance(value, Enum)
