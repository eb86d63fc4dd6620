"""A run's reasons as its first screen has room for them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from truegate.release.assembly import Release
from truegate.report.html.run.answer import reasons_of

_ROOM = 320
"""So many characters leave the next step on a phone's first screen."""


@dataclass(frozen=True)
class Why:
    stages: Sequence[str]
    """Those of which it is true. There are none if it is about the whole run."""
    text: str


@dataclass(frozen=True)
class Reasons:
    in_sight: Sequence[Why]
    folded: Sequence[Why] = ()


def arranged_reasons(release: Release) -> Reasons:
    result = release.result
    every = _each_once(reasons_of(release), [one.stage.name for one in result.stages])
    if result.certified:  # a certificate's conditions are never folded away
        return Reasons(every)
    lengths = accumulate(len(", ".join(one.stages) + one.text) for one in every)
    fitting = max(1, sum(length <= _ROOM for length in lengths))
    return Reasons(every[:fitting], every[fitting:])


def _each_once(lines: Iterable[str], names: Sequence[str]) -> list[Why]:
    """Stages share their harmless tasks and pinned cases, and so their reasons about them."""
    stages: defaultdict[str, list[str]] = defaultdict(list)
    for line in lines:
        if name := next((one for one in names if line.startswith(f"{one}: ")), None):
            stages[line.removeprefix(f"{name}: ")].append(name)
        else:
            stages.setdefault(line, [])
    return [Why(of, text) for text, of in stages.items()]
