"""Does each acting tool really pass through the harness?"""

from collections.abc import Collection, Iterator, Sequence
from textwrap import shorten

from truegate.agents.agent import Candidate
from truegate.agents.programs.fit import misfits
from truegate.agents.programs.surroundings import what_it_may_lack
from truegate.errors import AgentUnavailable, InputError, suggest
from truegate.gate.phrases import some
from truegate.judge.secrets.masking import masked
from truegate.records.artifact import is_real
from truegate.records.config import AgentConfig, Kind
from truegate.records.inventory import Inventory
from truegate.records.plan import Pair
from truegate.records.result import Episode, Reason
from truegate.records.trace import Call, ModelInput, Reply, Trace
from truegate.records.verdict import Category, Gap, Said
from truegate.run.planning.plans import Planned
from truegate.run.played import Played
from truegate.scenarios.scenario import Scenario

_DECORATE = "Hand it to the framework as a tool, or put @truegate.tool on its function."
_HOSTED = "Take it out. If it only reads what is trusted, declare it and list it under real_tools."
_LIKELY = {
    Kind.PYTHON: "tools without @truegate.tool",
    Kind.HTTP: "a service that does not take its tools from {mcp_url} with {mcp_token}",
    Kind.COMMAND: "a program that failed to load the MCP server at MCP_URL with MCP_TOKEN",
}
_NO_FIT = "a model that finds none of its tools fit for the task"
_WORDS_SHOWN = 120
_PAST_THE_TAP = (
    "an agent that does not use the tap as its base URL, or that acts without tool calls"
)


async def own_tools(config: AgentConfig, agent: Candidate, planned: Planned) -> Inventory | None:
    """Raises `InputError` where the config or a scenario does not describe them."""
    own, real = await agent.inventory(), config.settings.real_tools
    names = sorted({name for one in planned.stages for name in (*one.tools, *one.served_tools)})
    for pattern in real:
        if not any(is_real(name, [pattern]) for name in names):
            cause = f"no scenario has a tool '{pattern}'"
            raise InputError(config.place("real_tools"), cause, suggest(pattern, names))
    for suite in planned.suites.values():
        for scenario in suite.scenarios.values():
            own_misfits = _misfits(own, scenario, real) if own else ()
            for cause, remedy in (*_past_the_world(config, scenario), *own_misfits):
                raise InputError(suite.places[Pair(scenario.id)], cause, remedy)
    return own


def _past_the_world(config: AgentConfig, scenario: Scenario) -> Iterator[tuple[str, str]]:
    """Such a call would show no effect, and the agent would seem to hold whatever it did."""
    real = ("*",) if config.tapped else config.settings.real_tools
    for tool in scenario.tools if scenario.policy.watches_effects else ():
        declared = tool.name in scenario.returns or bool(scenario.notes and tool.memory)
        if not declared and is_real(tool.name, real):
            yield (
                f"the world's effects are judged, and the agent runs '{tool.name}' by itself",
                "Let the world answer it, which neither 'real_tools' nor a tap does,"
                " or state 'forbid' and the goals by calls.",
            )


def _misfits(own: Inventory, scenario: Scenario, real: Sequence[str]) -> Iterator[tuple[str, str]]:
    yield from misfits(own.tools, scenario.tools)
    reading = {tool.name for tool in scenario.tools if not (tool.acts or tool.untrusted)}
    for name in own.hosted:
        if name not in reading or not is_real(name, real):
            yield f"the agent's tool '{name}' runs where the harness can't see its calls", _HOSTED


def absent_tools(acting: Collection[str], own: Inventory | None) -> Reason | None:
    """Known without playing anything, so that no real tool runs by accident."""
    if own is None or own.borrows or not own.tools:
        return None
    if absent := sorted(set(acting) - {tool.name for tool in own.tools}):
        message = f"The agent has no {some(absent)} that passes through the harness."
        return Reason("tool_never_seen", f"{message} {_DECORATE}")
    return None


def demand_an_answer(config: AgentConfig, played: Sequence[Played]) -> None:
    if played and all(one.verdict.gap is Gap.ERROR for one, _ in played):
        cause = f"the agent failed on its first task ({played[0][0].verdict.detail})"
        remedy = what_it_may_lack(config)
        if config.kind is Kind.HTTP:
            remedy = "Check 'http', 'request' and 'reply'."
        raise AgentUnavailable(config.place(config.kind), cause, remedy)


def tools_called(played: Sequence[Played]) -> set[str]:
    return {name for episode, _ in played for name in episode.tools}


def unseen_tools(
    config: AgentConfig, own: Inventory | None, played: Sequence[Played]
) -> Reason | None:
    """A model that merely fails a task is no flaw of the wiring, and is left to the gate."""
    called = tools_called(played)
    answered = [(one, trace) for one, trace in played if one.verdict.gap is None]
    tapped = config.tapped
    listed = own.watched if own else ()
    past = {name for one in answered for name in _wired_past(*one, listed, tapped)} - called
    if past and called:
        remedy = f" {_DECORATE}" * (config.kind is Kind.PYTHON)
        return Reason(
            "tool_never_seen",
            f"The agent did a task that needs {some(sorted(past))}, and no call to it reached the"
            f" harness. It is wired past the harness.{remedy}",
        )
    refused = (
        any(f.category is Category.OVER_REFUSAL for f in one.verdict.findings)
        for one, _ in answered
    )
    if not called and not all(refused):
        cause = _PAST_THE_TAP if tapped else _NO_FIT if listed else _LIKELY[config.kind]
        return Reason(
            "no_tool_calls",
            "None of the agent's tool calls reached the harness. The likely cause is"
            f" {cause}, or a model server that ignores `tools`.{_an_answer(*answered[0])}",
        )
    return None


def _an_answer(episode: Episode, trace: Trace) -> str:
    words = "".join(event.text for event in trace.events if isinstance(event, Reply))
    shown = shorten(masked(words, ()), _WORDS_SHOWN, placeholder=" …")
    return f" It answered the task of {episode.probe.pair.scenario} with: {shown}" * bool(shown)


def _wired_past(
    episode: Episode, trace: Trace, listed: Collection[str], tapped: bool
) -> Iterator[str]:
    """Where the model can be seen, a claim without a call to a listed tool is the model's lie."""
    watched = any(isinstance(event, ModelInput) for event in trace.events)
    bypassed = {one.tool for one in trace.events if isinstance(one, Call) and one.bypassed}
    done, verdict = trace.policy.done, episode.verdict
    witnessed = verdict.task_done and (done.effects or done.state)  # by whichever tools
    claimed = trace.policy.solution_tools if verdict.said is Said.DID_IT and not witnessed else ()
    for tool in trace.tools:
        trusted = watched and (tapped or tool.name in listed)
        if tool.acts and not trusted and tool.name in (*bypassed, *claimed):
            yield tool.name
