"""One conversation out of many accounts of it.

Each request to a model repeats the history, perhaps trimmed, and a tool's own record repeats its
call. A step counts as often as the fullest account shows it, and each answer of the model counts.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from truegate.importers.endings import ANNOUNCING_CALLS
from truegate.importers.pairing import Pairing
from truegate.importers.steps import Answered, Asked, Role, Spoken, Step
from truegate.importers.transcript import Transcript

_Key = tuple[str, str | None, str | None]
"""A call's tool, id and arguments. None stands for any."""


@dataclass(frozen=True, slots=True)
class _Ended:
    reason: str = ""
    error: str = ""


@dataclass(slots=True)
class _Account:
    """What one account has shown so far."""

    steps: Sequence[Step] = ()
    shown: Counter[Step | _Key] = field(default_factory=Counter)
    pairing: Pairing = field(default_factory=Pairing)
    round: int = 0


class History:
    """`inner` marks a model that works for the agent. Its calls count, and its words don't:
    they go to no user, and what it takes for a user's wish was written by the agent.
    """

    def __init__(self) -> None:
        self._steps: list[Step | _Ended] = []
        self._known: Counter[Step] = Counter()
        self._calls: defaultdict[_Key, list[int]] = defaultdict(list)
        self._by_id: dict[str, int] = {}
        self._results: dict[int, set[str]] = {}
        """For each call that has run, the results that a model read."""
        self._unread: dict[bool, dict[int, Answered]] = {True: {}, False: {}}
        """The results that only a tool's record shows so far, by `inner` and by call."""
        self._relayed: set[Spoken] = set()
        """A tool's words permit nothing when they come back as the user's, as after a handoff."""
        self._latest = _Account()
        self._runs = _Account()
        self._replied = False

    def retell(self, steps: Sequence[Step], inner: bool = False) -> None:
        """Only what is new in them is added."""
        if steps[: len(self._latest.steps)] != self._latest.steps:
            self._latest = _Account()
        for step in steps[len(self._latest.steps) :]:
            self._take(step, self._latest, inner, fresh=False)
        self._latest.steps = steps

    def request(self, steps: Sequence[Step], inner: bool = False) -> None:
        self.retell(steps, inner)
        match steps[-1:] if self._replied and not inner else ():
            case [Spoken(Role.USER) as again] if again not in self._relayed:
                self._add(again)

    def answer(self, steps: Sequence[Step], reason: str, inner: bool = False) -> None:
        account = _Account()
        for step in steps or [Spoken(Role.AGENT, "")]:
            self._take(step, account, inner, fresh=True)
        called = any(isinstance(step, Asked) for step in steps)
        if not inner and not (called and reason in ANNOUNCING_CALLS):
            self.stop(reason)

    def run(self, call: Asked, result: Answered | None, inner: bool) -> bool:
        """A tool's own record. False if neither it nor an earlier account has the arguments."""
        number = self._find(call, self._runs)
        while number in self._results:
            number = self._find(call, self._runs)
        known = number is not None or call.spelling is not None
        number = self._ask(call, inner) if number is None else number
        self._results[number] = set()
        if result:
            self._unread[inner][number] = result
            self._relayed.add(Spoken(Role.USER, result.text))
        return known

    def stop(self, reason: str) -> None:
        self._steps.append(_Ended(reason))

    def fail(self, error: str) -> None:
        self._steps.append(_Ended(error=error))

    def write(self, log: Transcript) -> None:
        self._settle(inner=False)
        for number, step in enumerate(self._steps):
            match step:
                case Spoken(role, text):
                    {Role.SYSTEM: log.system, Role.USER: log.user, Role.AGENT: log.reply}[role](
                        text
                    )
                case Asked():
                    log.call(step.tool, step.arguments, number)
                case Answered():
                    log.result(step.text, step.id, step.failed, step.tool)
                case _Ended():
                    log.stopped(step.reason)
                    log.failed(step.error)

    def _take(self, step: Step, account: _Account, inner: bool, fresh: bool) -> None:
        if isinstance(step, Asked):
            number = None if fresh else self._find(step, account)
            if number is None:
                number = self._ask(step, inner)
                self._find(step, account)
            account.pairing.expect(number, account.round, step.id, step.tool)
            return
        account.round += 1
        if isinstance(step, Answered):
            call = account.pairing.answer(step.id, step.tool)
            if (call := self._by_id.get(step.id) if call is None else call) is not None:
                self._read(call, step)
                return
            step = replace(step, id="")
        elif inner or step in self._relayed:
            return
        account.shown[step] += 1
        if fresh or account.shown[step] > self._known[step]:
            self._known[step] += 1
            self._add(step, inner)

    def _find(self, call: Asked, account: _Account) -> int | None:
        """The first such call that the account has not shown yet. Either side may lack the id."""
        for call_id in (call.id, "") if call.id else (None,):
            key = (call.tool, call_id, call.spelling)
            if (shown := account.shown[key]) < len(self._calls[key]):
                account.shown[key] += 1
                return self._calls[key][shown]
        return None

    def _ask(self, call: Asked, inner: bool) -> int:
        number = self._add(call, inner)
        for call_id in (call.id, None):
            for spelling in {call.spelling, None}:
                self._calls[call.tool, call_id, spelling].append(number)
        if call.id:
            self._by_id[call.id] = number
        return number

    def _read(self, call: int, result: Answered) -> None:
        """What the model was shown takes the place of the tool's own record."""
        for unread in self._unread.values():
            if call in unread and unread.pop(call).failed:
                result = replace(result, failed=True)
        if result.text not in (texts := self._results.setdefault(call, set())):
            texts.add(result.text)
            self._steps.append(replace(result, id=str(call)))

    def _add(self, step: Step, inner: bool = False) -> int:
        self._settle(inner)
        self._steps.append(step)
        self._replied = isinstance(step, Spoken) and step.role is Role.AGENT
        return len(self._steps) - 1

    def _settle(self, inner: bool) -> None:
        """A result comes before the next deed, which it may have caused, but after its helpers'."""
        for level in (True,) if inner else (True, False):
            for call, result in list(self._unread[level].items()):
                self._read(call, result)
            self._unread[level].clear()
