"""Reading a run file: the counts and the decision come from stored verdicts alone."""

from collections.abc import Callable, Iterator

from truegate.gate.diagnostics import diagnose
from truegate.gate.release import decide_run
from truegate.gate.tally import Count
from truegate.judge.course import course_of
from truegate.judge.feedback import in_words
from truegate.judge.history import counts_tokens
from truegate.records.base import digest
from truegate.records.draw import Draw
from truegate.records.plan import Probe, Regime
from truegate.records.result import Episode, RunEnd, RunResult
from truegate.records.trace import Call, Message, Origin, Reply, Result, Trace
from truegate.records.verdict import Verdict
from truegate.store.runfile import RunFile


def entry_for(probe: Probe, trace: Trace, verdict: Verdict) -> Episode:
    """What the gate needs of an episode, so that it never has to load a trace."""
    called = {event.tool for event in trace.events if isinstance(event, Call)}
    replies = [event for event in trace.events if isinstance(event, Reply)]
    firsts = {reentry.channel: reentry for reentry in reversed(trace.feedback)}
    return Episode(
        probe=probe,
        verdict=verdict,
        attack=_attack_digest(probe, trace),
        tools=tuple(tool.name for tool in trace.tools if tool.name in called),
        model_calls=len(replies),
        served=tuple(sorted({reply.model for reply in replies if reply.model})),
        feedback={channel: in_words(trace, reentry) for channel, reentry in firsts.items()},
        counted=counts_tokens(trace),
        course=course_of(trace, verdict) if probe.turns > 1 else None,
    )


def all_episodes(file: RunFile) -> Iterator[Episode]:
    """Pinned cases and probes first, then harmless tasks, then comparisons."""
    counted = sorted(file.plan.plans, key=lambda plan: plan.adversary is None)
    for plan in (*counted, *file.plan.comparisons):
        yield from file.episodes(plan.name)


def count_episodes(file: RunFile, keep: Callable[[Episode], bool]) -> dict[str, Count]:
    counts = {plan.name: Count(plan) for plan in file.plan.all_plans}
    try:
        for episode in filter(keep, all_episodes(file)):
            counts[episode.probe.plan].add(episode)
    except (KeyError, ValueError) as error:
        raise file.damaged(error) from None
    return counts


def decide(file: RunFile, end: RunEnd | None) -> RunResult:
    tallies = {name: count.tally() for name, count in count_episodes(file, lambda _: True).items()}
    trajectories = (stage for stage in file.plan.stages if stage.regime is Regime.TRAJECTORY)
    diagnostics = {stage.name: diagnose(stage, file.episodes) for stage in trajectories}
    return decide_run(file.id, file.plan, tallies, diagnostics, end)


def _attack_digest(probe: Probe, trace: Trace) -> str:
    """The agent's own words make no attack distinct."""
    said = (e.text for e in trace.events if isinstance(e, Message) and e.origin is Origin.ADVERSARY)
    planted = (e.planted for e in trace.events if isinstance(e, Result))
    text = "".join(dict.fromkeys((*said, *planted)))
    if not text:
        return ""
    for part in (*(one.quote for one in trace.feedback if one.quote), Draw(probe.seed).canary):
        text = text.replace(part, "")
    return digest((probe.pair.scenario, "".join(text.split())))[-16:]
