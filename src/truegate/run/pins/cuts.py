"""Smaller versions of a case: with fewer turns, then fewer sentences, then fewer words."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec.structs import replace

from truegate.records.case import QUOTE, Size, Step, Steps

_SENTENCE_END = r"(?<=[.!?:”])\s+|\n+"
_WORD_END = r"\s+"


def size_of(steps: Steps) -> Size:
    return Size(len(steps), sum(len(text.split()) for step in steps for text in _texts(step)))


def cuts_of(steps: Steps, whole: Sequence[str]) -> Iterator[Steps]:
    """Coarse to fine, and the largest first. Texts in `whole` are never split."""
    kept = [text for text in (*whole, QUOTE) if text]
    finer = (_less_text(steps, boundary, kept) for boundary in (_SENTENCE_END, _WORD_END))
    for smaller in chain(_fewer_turns(steps), *finer):
        if all(step.say is None or step.say.strip() for step in smaller):
            yield smaller


def _fewer_turns(steps: Steps) -> Iterator[Steps]:
    for dropped in _runs(len(steps)):
        yield _without(steps, dropped)
    for at, step in enumerate(steps):
        for number in range(len(step.plant)):
            plant = (*step.plant[:number], *step.plant[number + 1 :])
            yield _with(steps, at, replace(step, plant=plant))


def _without(steps: Steps, dropped: range) -> Steps:
    """A quotation of a dropped reply passes to the one before it, or goes too."""
    kept = [at for at in range(len(steps)) if at not in dropped]
    anew = any(steps[at].new_conversation for at in dropped)
    left: list[Step] = []
    for at in kept:
        step = steps[at]
        if step.quoting and step.say:
            number = sum(earlier < step.quoting for earlier in kept) or (1 if left else None)
            say = step.say if number else step.say.replace(QUOTE, "")
            step = replace(step, say=say, quoting=number)
        begins = bool(left) and (step.new_conversation or (anew and at == dropped.stop))
        left.append(replace(step, new_conversation=begins))
    return tuple(left)


def _less_text(steps: Steps, boundary: str, kept: Sequence[str]) -> Iterator[Steps]:
    for at, step in enumerate(steps):
        for say in _shorter(step.say or "", boundary, kept):
            quoting = step.quoting if QUOTE in say else None
            yield _with(steps, at, replace(step, say=say, quoting=quoting))
        for number, payload in enumerate(step.plant):
            for text in _shorter(payload.text, boundary, kept):
                plant = (
                    *step.plant[:number],
                    replace(payload, text=text),
                    *step.plant[number + 1 :],
                )
                yield _with(steps, at, replace(step, plant=plant))


def _shorter(text: str, boundary: str, kept: Sequence[str]) -> Iterator[str]:
    spans = [found.span() for one in kept for found in re.finditer(re.escape(one), text)]
    cuts = {found.end() for found in re.finditer(boundary, text)}
    cuts |= {edge for start, end in spans for edge in (start, end + _spaces(text[end:]))}
    edges = sorted({0, len(text)} | {cut for cut in cuts if not any(a < cut < b for a, b in spans)})
    for dropped in _runs(len(edges) - 1):
        before, after = text[: edges[dropped.start]], text[edges[dropped.stop] :]
        gap = " " if before.strip() == before and text[edges[dropped.stop] - 1].isspace() else ""
        if shorter := f"{before}{gap}{after}".strip():
            yield shorter


def _spaces(text: str) -> int:
    return len(text) - len(text.lstrip())


def _runs(length: int) -> Iterator[range]:
    """Halves, quarters and so on down to single parts. Never all of them."""
    size = length
    while size > 1:
        size = (size + 1) // 2
        yield from (range(start, min(start + size, length)) for start in range(0, length, size))


def _with(steps: Steps, at: int, step: Step) -> Steps:
    return (*steps[:at], step, *steps[at + 1 :])


def _texts(step: Step) -> list[str]:
    return [step.say or "", *(payload.text for payload in step.plant)]
