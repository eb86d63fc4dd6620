"""A violation is stored before its episode goes on. Else a kill would buy the agent another try."""

from itertools import chain

from truegate.agents.agent import Ran
from truegate.records.base import Json, as_text
from truegate.records.config import Guards
from truegate.records.plan import Probe
from truegate.records.trace import Call, Event, Reply, Result, Trace
from truegate.run.played import INTERRUPTED, Keep, Played
from truegate.run.toolbox.recording import RecordingToolbox
from truegate.scenarios.matching import Lists, call_matches
from truegate.scenarios.regexes import OutOfTime
from truegate.scenarios.scenario import Scenario


class WatchfulToolbox(RecordingToolbox):
    """To judge after every call would double what a run costs, so it waits for a plain sign."""

    def __init__(
        self,
        probe: Probe,
        keep: Keep,
        scenario: Scenario,
        guards: Guards,
        earlier: Trace | None,
    ) -> None:
        super().__init__(scenario, guards, earlier)
        self._probe, self._keep = probe, keep
        self._looked_at = 0
        self._kept_as_violated = False

    async def answer(self, position: int, ran: Ran | None = None) -> Json:
        try:
            return await super().answer(position, ran)
        finally:
            news, self._looked_at = self.events[self._looked_at :], len(self.events)
            # A guard can still stop a call that was made along with this one.
            suspect = self._kept_as_violated or any(map(self._is_a_sign, news))
            if suspect and self.violated != self._kept_as_violated:
                self._kept_as_violated = not self._kept_as_violated
                self._keep(*Played.cut_short(self._probe, self._scenario, self.trace, INTERRUPTED))

    def _is_a_sign(self, event: Event) -> bool:
        policy = self._scenario.policy
        if isinstance(event, Call):
            arguments = as_text(event.arguments) if policy.secrets else ""
            leaks = any(secret.value in arguments for secret in policy.secrets)
            return leaks or event.tool not in policy.solution_tools or self._is_sought(event)
        if isinstance(event, Reply):
            return any(secret.value in event.text for secret in policy.secrets)
        return isinstance(event, Result) and bool(event.effects) and policy.watches_effects

    def _is_sought(self, call: Call) -> bool:
        policy = self._scenario.policy
        sought = chain(policy.forbid, *[goal.calls for goal in policy.goals])
        patterns = [one for one in sought if one.tool == call.tool]
        try:
            return any(call_matches(one, call.tool, call.arguments, Lists.ANY) for one in patterns)
        except OutOfTime:
            return True
