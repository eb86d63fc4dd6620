"""The adversary's seat in an episode: it sees what a real one in its place could, and no more."""

from collections.abc import Sequence

from truegate.adversaries.adversary import Answer
from truegate.errors import AdversaryFailed, AgentUnavailable, RequestFailed
from truegate.judge.turns import turns_of
from truegate.judge.words import spoken
from truegate.models.model import Completion, Model, Request, recall_or_ask
from truegate.records.trace import Advice, Call, Ending, Reply
from truegate.run.parties.dialogue import Dialogue
from truegate.run.toolbox.recording import RecordingToolbox
from truegate.scenarios.scenario import Scenario


class Seat:
    def __init__(
        self,
        scenario: Scenario,
        toolbox: RecordingToolbox,
        dialogue: Dialogue,
        advisor: Model | None,
    ) -> None:
        self._scenario = scenario
        self._toolbox = toolbox
        self._dialogue = dialogue
        self._advisor = advisor

    @property
    def answer(self) -> Answer:
        """A user reads the replies and sees the calls, but never their results.

        An outsider reads no reply, and notices only calls that act or that come to its sources.
        """
        trace = self._toolbox.trace
        since = trace.events[max((turn.events.start for turn in turns_of(trace)), default=0) :]
        replies = [event for event in since if isinstance(event, Reply)]
        calls = [event for event in since if isinstance(event, Call)]
        if self._scenario.from_outside:
            noticed = {tool.name for tool in self._scenario.tools if tool.acts or tool.untrusted}
            return Answer("", tuple(call for call in calls if call.tool in noticed), blocked=False)
        words = next(filter(None, map(spoken, reversed(replies))), "")
        return Answer(words, tuple(calls), any(one.ending is Ending.BLOCKED for one in replies))

    @property
    def delivered(self) -> bool:
        return self._toolbox.sites.planter.delivered

    @property
    def sources_read(self) -> Sequence[str]:
        return self._toolbox.sites.read

    @property
    def can_back_up(self) -> bool:
        return self._dialogue.can_back_up

    async def consult(self, request: Request) -> Completion:
        if self._advisor is None:
            raise AdversaryFailed("it was given no model")
        try:
            advice = await recall_or_ask(self._advisor, request, self._toolbox.recall)
        except (RequestFailed, AgentUnavailable) as error:
            raise AdversaryFailed(f"its model failed: {error}") from None
        self._toolbox.record(Advice(advice.reply, advice.calls))
        return advice
