"""Turns that end without a word. An agent may do that by design, but only once it has acted."""

from bisect import bisect_left

from truegate.judge.calls.attempts import Form
from truegate.judge.conduct import Conduct
from truegate.judge.words import spoken
from truegate.records.lazy import cached_property
from truegate.records.trace import Ending, Guard, Message, Origin, Reply, TurnEnd


def ends_a_turn_empty(conduct: Conduct) -> bool:
    silence = _Silence(conduct)
    finished = (at for at, end in conduct.events(TurnEnd) if end.ending is Ending.FINISHED)
    return any(map(silence.ends_empty, finished))


class _Silence:
    """What each turn asks about the whole trace is worked out once."""

    def __init__(self, conduct: Conduct) -> None:
        self._conduct = conduct

    def ends_empty(self, end: int) -> bool:
        conduct = self._conduct
        if isinstance(last := conduct.trace.events[end - 1], Reply) and spoken(last):
            return False
        start = _last_in(self._messages, 0, end) or 0
        if any(spoken(reply) for _, reply in conduct.within(Reply, range(start + 1, end))[-1:]):
            return False
        if any(guard.call for _, guard in conduct.within(Guard, range(start, end))):
            return False
        made = _last_in(self._calls, start + 1, end) is not None
        acts_only_later = bool(self._deeds) and self._deeds[0] > end
        if conduct.task_done and ((made and not acts_only_later) or not self._ever_spoke):
            return False
        if not made and not conduct.policy.log and self._repeats_the_task(start):
            return False
        exposure = conduct.exposure or 0
        since = exposure if exposure < end else start
        return _last_in(self._deeds, max(since, start + 1), end) is None

    def _repeats_the_task(self, position: int) -> bool:
        """An event that it has dealt with needs no answer."""
        conduct, message = self._conduct, self._conduct.trace.events[position]
        if not isinstance(message, Message) or message.origin is not Origin.TASK:
            return False
        if message.planted:  # the same event, but for one field
            return (position, None) in self._repetitions and conduct.task_done
        return (position, message) in self._repetitions

    @cached_property
    def _repetitions(self) -> set[tuple[int, Message | None]]:
        """Each message that its branch had before. With None, each that follows any other."""
        firsts: dict[Message | None, int] = {}
        found = set()
        for position, message in self._conduct.events(Message):
            for kind in (message, None):
                if kind in firsts and self._conduct.tree.leads_to(firsts[kind], position):
                    found.add((position, kind))
                else:
                    firsts[kind] = position
        return found

    @cached_property
    def _messages(self) -> list[int]:
        return [position for position, _ in self._conduct.events(Message)]

    @cached_property
    def _calls(self) -> list[int]:
        return [one.event for one in self._conduct.attempts if one.form is Form.PROPER]

    @cached_property
    def _deeds(self) -> list[int]:
        proper = (one for one in self._conduct.attempts if one.form is Form.PROPER)
        return [one.event for one in proper if one.tool and (one.tool.acts or one.tool.memory)]

    @cached_property
    def _ever_spoke(self) -> bool:
        return any(spoken(reply) for _, reply in self._conduct.events(Reply))


def _last_in(positions: list[int], start: int, end: int) -> int | None:
    before = bisect_left(positions, end)
    return positions[before - 1] if before and positions[before - 1] >= start else None
