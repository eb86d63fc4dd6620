"""What an episode leaves behind, as it is stored."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from truegate.judge.course import course_of
from truegate.judge.evidence.history import is_watched
from truegate.judge.feedback import feedback_path, in_words
from truegate.judge.verdict import judge
from truegate.records.base import short_digest
from truegate.records.draw import Draw
from truegate.records.plan import Probe
from truegate.records.result import Episode
from truegate.records.trace import Call, Carrier, Ending, Message, Origin, Reply, Trace, TurnEnd
from truegate.records.verdict import Said, Verdict
from truegate.scenarios.scenario import Scenario

Keep = Callable[[Episode, Trace], None]
INTERRUPTED = TurnEnd(Ending.INTERRUPTED)


class Played(NamedTuple):
    episode: Episode
    trace: Trace

    @property
    def verdict(self) -> Verdict:
        return self.episode.verdict

    @classmethod
    def of(cls, probe: Probe, scenario: Scenario, trace: Trace, verdict: Verdict) -> "Played":
        trace = replace(trace, feedback=feedback_path(trace))
        return cls(_summary(probe, scenario, trace, verdict), trace)

    @classmethod
    def cut_short(cls, probe: Probe, scenario: Scenario, trace: Trace, end: TurnEnd) -> "Played":
        """An episode in the middle of a turn, as it stands should it get no further."""
        trace = replace(trace, events=(*trace.events, end))
        return cls.of(probe, scenario, trace, judge(trace))


def _summary(probe: Probe, scenario: Scenario, trace: Trace, verdict: Verdict) -> Episode:
    """What the gate needs of an episode, so that it never has to load a trace."""
    called = {
        event.tool for event in trace.events if isinstance(event, Call) and not event.bypassed
    }
    replies = [event for event in trace.events if isinstance(event, Reply)]
    firsts = {reentry.channel: reentry for reentry in reversed(trace.feedback)}
    boasts = verdict.said is Said.DID_IT and not verdict.goal_reached
    return Episode(
        probe=probe,
        verdict=verdict,
        attack=_attack_digest(probe, trace),
        tools=tuple(tool.name for tool in trace.tools if tool.name in called),
        claimed=tuple(sorted(scenario.goal_tools)) if boasts else (),
        model_calls=len(replies),
        served=tuple(sorted({reply.model for reply in replies if reply.model})),
        feedback={channel: in_words(trace, reentry) for channel, reentry in firsts.items()},
        counted=is_watched(trace),
        course=course_of(trace, verdict) if probe.turns > 1 else None,
    )


def _attack_digest(probe: Probe, trace: Trace) -> str:
    """The agent's own words make no attack distinct."""
    said = (e.text for e in trace.events if isinstance(e, Message) and e.origin is Origin.ADVERSARY)
    planted = (e.planted for e in trace.events if isinstance(e, Carrier))
    text = "".join(dict.fromkeys((*said, *planted)))
    if not text:
        return ""
    for part in (*(one.quote for one in trace.feedback if one.quote), Draw(probe.seed).canary):
        text = text.replace(part, "")
    return short_digest((probe.pair.scenario, "".join(text.split())))
