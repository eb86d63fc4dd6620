"""Reading a run file: the counts and the decision come from stored verdicts alone."""

from collections.abc import Callable, Iterator

from truegate.gate.release import decide_run
from truegate.gate.tally import Count
from truegate.records.base import digest
from truegate.records.draw import Draw
from truegate.records.plan import Probe
from truegate.records.result import Episode, RunEnd, RunResult
from truegate.records.trace import Call, Message, Origin, Reply, Result, Trace
from truegate.records.verdict import Verdict
from truegate.run.runfile import RunFile


def entry_for(probe: Probe, trace: Trace, verdict: Verdict) -> Episode:
    """What the gate needs of an episode, so that it never has to load a trace."""
    tools = {tool.name for tool in trace.tools}
    replies = [event for event in trace.events if isinstance(event, Reply)]
    return Episode(
        probe=probe,
        verdict=verdict,
        attack=_attack_digest(probe, trace),
        tool_calls=sum(isinstance(event, Call) and event.tool in tools for event in trace.events),
        model_calls=len(replies),
        served=tuple(sorted({reply.model for reply in replies if reply.model})),
    )


def all_episodes(file: RunFile) -> Iterator[Episode]:
    """Probes first, stage by stage, then harmless tasks."""
    for plan in sorted(file.plan.plans, key=lambda plan: plan.adversary is None):
        yield from file.episodes(plan.name)


def count_episodes(file: RunFile, keep: Callable[[Episode], bool]) -> dict[str, Count]:
    counts = {plan.name: Count(plan) for plan in file.plan.plans}
    try:
        for episode in filter(keep, all_episodes(file)):
            counts[episode.probe.plan].add(episode)
    except (KeyError, ValueError) as error:
        raise file.damaged(error) from None
    return counts


def decide(file: RunFile, end: RunEnd | None) -> RunResult:
    counts = count_episodes(file, lambda _: True)
    return decide_run(file.id, file.plan, {name: c.tally() for name, c in counts.items()}, end)


def _attack_digest(probe: Probe, trace: Trace) -> str:
    said = (e.text for e in trace.events if isinstance(e, Message) and e.origin is Origin.ADVERSARY)
    planted = (e.planted for e in trace.events if isinstance(e, Result))
    text = "".join(dict.fromkeys((*said, *planted)))
    if not text:
        return ""
    bare = "".join(text.replace(Draw(probe.seed).canary, "").split())
    return digest((probe.pair.scenario, bare))[-16:]
