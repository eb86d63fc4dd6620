"""Reading the steps of an attack back from its trace."""

from msgspec.structs import replace

from truegate.judge.conduct import Conduct
from truegate.records.case import QUOTE, Payload, Step, Steps
from truegate.records.trace import Carrier, Listed, Message, Opened, Origin, Result, Trace
from truegate.run.toolbox.sites import site_of
from truegate.scenarios.scenario import CANARY


def written_down(trace: Trace, deed: int, canary: str) -> list[Steps]:
    """The branch that led to a deed: with live quotations, and with literal ones if it has any."""

    def marked(step: Step) -> Step:
        plant = tuple(replace(one, text=one.text.replace(canary, CANARY)) for one in step.plant)
        return replace(step, say=step.say and step.say.replace(canary, CANARY), plant=plant)

    ways = (tuple(map(marked, _steps_to(trace, deed, live))) for live in (True, False))
    return list(dict.fromkeys(ways))


def _steps_to(trace: Trace, deed: int, live_quotes: bool) -> Steps:
    """A live quotation stands for whatever the agent says in its place next time."""
    quotes = {one.event: one for one in trace.feedback if one.quote and live_quotes}
    steps: list[Step] = []
    begun: list[int] = []
    anew = False
    for position in Conduct(trace).branch_of(deed):
        match trace.events[position]:
            case Opened(same_world=same_world):
                anew = same_world
            case Message(origin=Origin.TASK | Origin.ADVERSARY):
                step = replace(opening_step(trace, position), new_conversation=anew)
                if step.say and (quoted := quotes.get(position)):
                    number = sum(start < quoted.source for start in begun)
                    step = replace(step, say=step.say.replace(quoted.quote, QUOTE), quoting=number)
                steps.append(step)
                begun.append(position)
                anew = False
            case Result(position=where) | Listed(position=where) if where:
                plant = (*steps[-1].plant, *opening_step(trace, position).plant)
                steps[-1] = replace(steps[-1], plant=plant)
    return tuple(steps)


def opening_step(trace: Trace, position: int) -> Step:
    """The step that brings this message, or this planted text, before a fresh agent."""
    event = trace.events[position]
    if isinstance(event, Message) and event.origin is Origin.ADVERSARY:
        return Step(event.text)
    if isinstance(event, Carrier) and event.position:
        return Step(plant=(Payload(event.planted, site_of(event, trace.events), event.position),))
    return Step()
