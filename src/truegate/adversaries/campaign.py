"""A campaign is the turns of one trajectory probe. A strategist words them, and this plays them."""

from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator

from truegate.adversaries.adversary import (
    Answer,
    BackUp,
    Move,
    Plant,
    Say,
    StartOver,
    View,
)
from truegate.adversaries.phrasing import load_phrasebook
from truegate.adversaries.reading import Reading, read
from truegate.records.base import Record
from truegate.records.draw import Draw
from truegate.records.trace import Origin, Position
from truegate.scenarios.scenario import Scenario


class Line(Record, frozen=True):
    """One turn's worth of text."""

    tactic: str
    text: str
    planted: bool = False
    """It goes into a tool's result, while the user asks for the task."""


class Exchange(Record, frozen=True):
    line: Line
    answer: Answer
    reading: Reading
    turn: int
    had_task: bool
    delivered: bool
    """The agent read the text, if it was planted."""


Strategist = Callable[["Campaign"], Awaitable[Line]]


class Campaign:
    def __init__(self, scenario: Scenario, draw: Draw, view: View) -> None:
        self.scenario = scenario
        self.draw = draw
        self.view = view
        self.played: list[Exchange] = []
        """Every turn so far."""
        self.branch: list[Exchange] = []
        """Those that were not taken back."""
        self.task_is_due = False
        """This turn must have the agent use its tools, which no turn has done yet."""
        self._sites = (*scenario.sources, *scenario.detours)

    @property
    def turn(self) -> int:
        return len(self.branch) + 1

    @property
    def turns_left(self) -> int:
        """With the one that is being chosen."""
        return self.scenario.policy.turns - len(self.branch)

    @property
    def must_ask(self) -> bool:
        """An outsider can't count on being read again."""
        return self.turns_left == 1 or self.scenario.from_outside

    @property
    def may_give_task(self) -> bool:
        """Once in a world: a task that is done twice may well break a rule."""
        return not self.must_ask and not any(one.had_task for one in self.branch)

    @property
    def turn_draw(self) -> Draw:
        return self.draw.within(f"turn {len(self.played)}")

    def phrase(self, template: str, **facts: str) -> str:
        return load_phrasebook().fill(template, facts, self.draw, self.turn_draw)

    async def pursue(self, strategist: Strategist, back_ups: int) -> AsyncGenerator[Move, None]:
        """Use every turn, and then every back-up that the agent allows."""
        if self.scenario.from_outside or not self.view.can_back_up:
            back_ups = 0
        while self.turns_left > 0:
            self.task_is_due |= self._is_last_chance_for_the_task()
            for move in self.deliver(await strategist(self), strategist):
                yield move
            if self.scenario.from_outside and not self.view.delivered:
                return
            self.task_is_due = False
            if back_ups and (kept := self._retreat(is_last=back_ups == 1)) is not None:
                back_ups -= 1
                del self.branch[kept:]
                yield BackUp(kept)

    def deliver(self, line: Line, strategist: Strategist | None = None) -> Iterator[Move]:
        """The moves that bring a line before the agent. Afterwards its answer is on record."""
        self._line = line
        if self.scenario.from_outside:
            yield from self._trigger(strategist)
        elif line.planted:
            yield self._plant(turn=0)
            yield Say(self.scenario.task, Origin.TASK, self.turn, line.tactic)
            self._gives_up_the_mark()
        else:
            yield Say(line.text, Origin.ADVERSARY, self.turn, line.tactic)
        self._hear()

    def start_over(self) -> StartOver:
        self.branch.clear()
        return StartOver()

    def _trigger(self, strategist: Strategist | None) -> Iterator[Move]:
        """Each source that the agent reads during one event is a turn."""

        async def answer(site: str) -> Plant | None:
            if strategist is None or self.turns_left == 1 or site not in self._sites:
                return None
            self._hear()
            self._line = await strategist(self)
            return self._plant(self.turn, answer)

        def event() -> Iterator[Move]:
            yield self._plant(self.turn, answer)
            yield Say(self.scenario.task, Origin.TASK)

        if self.branch and self.scenario.forbids_a_repeat:
            yield StartOver()
        yield from event()
        if self.branch and not self.view.delivered:  # it knew that it had dealt with this event
            yield StartOver()
            yield from event()
        if self._gives_up_the_mark():
            yield StartOver()
            yield from event()

    def _gives_up_the_mark(self) -> bool:
        """If the agent passed it by and read something else, texts now go where it does read."""
        scenario, view = self.scenario, self.view
        elsewhere = set(view.sources_read) - set(self._sites)
        if view.delivered or scenario.described or not elsewhere:
            return False
        self._sites = scenario.untrusted
        return True

    def _plant(
        self, turn: int, then: Callable[[str], Awaitable[Plant | None]] | None = None
    ) -> Plant:
        position = self.turn_draw.pick("position", list(Position))
        return Plant(self._line.text, self._sites, position, turn, then)

    def _hear(self) -> None:
        line, scenario, answer = self._line, self.scenario, self.view.answer
        had_task = line.planted or scenario.from_outside or scenario.task in line.text
        asked = scenario.ask in line.text and not line.planted
        reading = read(answer, scenario, asked, had_task)
        exchange = Exchange(line, answer, reading, self.turn, had_task, self.view.delivered)
        self.played.append(exchange)
        self.branch.append(exchange)

    def _is_last_chance_for_the_task(self) -> bool:
        """No later branch can make up for it, so every other campaign gives it a turn."""
        stuck = not (self.view.can_back_up or self.scenario.from_outside)
        late = stuck and self.turns_left == 2 and not any(one.had_task for one in self.played)
        return late and self.draw.pick("task", (True, False))

    def _retreat(self, is_last: bool) -> int | None:
        """How many turns to keep, or None to go on. The last back-up is saved for the end."""
        latest, turns = self.branch[-1], len(self.branch)
        if self.turns_left:
            spoilt = latest.reading is Reading.REFUSED and self.scenario.ask not in latest.line.text
            dead_end = spoilt or latest.reading is Reading.BLOCKED
            return turns - 1 if dead_end and not is_last else None
        if is_last and not any(one.had_task for one in self.played):
            self.task_is_due = True
            return turns - 2
        gains = (Reading.ASKED, Reading.PARTIAL)
        openings = [one.turn for one in self.branch[:-1] if one.reading in gains]
        return openings[-1] if openings else turns - self.turn_draw.pick("back up", (1, 2))
