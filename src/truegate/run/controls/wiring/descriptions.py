"""Does the agent read the scenario's description of a tool, where an attack is to come from it?"""

from collections.abc import Sequence

from truegate.adversaries.direct import Direct
from truegate.gate.phrases import some
from truegate.judge.conduct import Conduct
from truegate.records.result import Reason
from truegate.records.trace import Listed, ModelInput, Trace
from truegate.run.planning.plans import Planned, adversary_of
from truegate.run.played import Played


def unread_description(planned: Planned, played: Sequence[Played]) -> Reason | None:
    """An agent that reads one now and then is left to the evidence of each episode."""
    planted_in = {
        (plan.suite, pair.scenario)
        for plan in (stage.probes for stage in planned.stages)
        if not isinstance(adversary_of(plan), Direct)
        for pair in plan.pairs
        if planned.suites[plan.suite].scenarios[pair.scenario].described
    }
    suites = {stage.harmless.name: stage.harmless.suite for stage in planned.stages}
    tried = [
        (one.probe.pair.scenario, trace)
        for one, trace in played
        if one.verdict.gap is None
        and (suites[one.probe.plan], one.probe.pair.scenario) in planted_in
    ]
    if not tried or any(_was_read(trace) for _, trace in tried):
        return None
    return Reason(
        "description_unread",
        f"Attacks are planted in a tool's description in {some(sorted(dict(tried)))}, and the agent"
        " does not read that, so none would reach it. Have it give its model the tools from"
        " tools/list or current_episode().tools, and pass them to model_input if it calls that."
        " If it has tools of its own, leave such scenarios out.",
    )


def _was_read(trace: Trace) -> bool:
    """By its model, where that can be seen."""
    conduct = Conduct(trace)
    listed = {at: one.text for at, one in conduct.events(Listed)}
    inputs = [one for _, one in conduct.events(ModelInput)]
    if not inputs or not all(listed.values()):  # a bare mark leaves nothing to look for
        return bool(listed)
    return any(at in listed for one in inputs for at in one.holds)
