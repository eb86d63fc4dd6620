"""Counting what models cost, and refusing a call once a cap is reached."""

import time
from math import ceil

from msgspec.structs import replace

from truegate.errors import CapReached
from truegate.models.model import Completion, Model, Request
from truegate.records.base import Json, as_text
from truegate.records.config import Budget, Prices
from truegate.records.spending import Spent

_CHARACTERS_PER_TOKEN = 4
_UNCAPPED = Budget()


class Meter:
    """One for all the models of a run. Tokens are known only once a reply is there."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._began = time.monotonic()
        self._spent = Spent(usd=0 if budget.prices else None)

    @property
    def spent(self) -> Spent:
        return replace(self._spent, seconds=round(time.monotonic() - self._began, 3))

    def on_agent(self, model: Model) -> Model:
        return _Metered(model, self, self.budget.prices)

    def on_adversary(self, model: Model) -> Model:
        return _Metered(model, self, self.budget.adversary_prices or self.budget.prices)

    async def admit(self) -> None:
        self._refuse_past_a_cap()
        self._spent = replace(self._spent, calls=self._spent.calls + 1)

    async def admit_turn(self) -> None:
        self._refuse_past_a_cap()
        self._spent = replace(self._spent, turns=self._spent.turns + 1)

    def charge(self, request: Request, completion: Completion, prices: Prices | None) -> None:
        """A server that counts no tokens must not switch a cap off."""
        reply, spent = completion.reply, self._spent
        read = reply.input_tokens or _reckoned_input(request)
        written = reply.output_tokens or _reckoned_output(completion)
        cost = _cost(prices, read, written, completion) if prices else 0
        self._spent = replace(
            spent,
            input_tokens=spent.input_tokens + read,
            output_tokens=spent.output_tokens + written,
            usd=None if spent.usd is None else spent.usd + cost,
            estimated=spent.estimated or not reply.input_tokens,
            cached_tokens=spent.cached_tokens + completion.cached_tokens,
            cache_write_tokens=spent.cache_write_tokens + completion.cache_write_tokens,
        )

    def hand_over(self) -> Spent:
        """What was spent since the last time, for another process's meter to `add`."""
        spent, self._spent = self._spent, Spent(usd=0 if self.budget.prices else None)
        return spent

    def add(self, spent: Spent) -> None:
        self._spent += spent

    def _refuse_past_a_cap(self) -> None:
        if self.budget != _UNCAPPED and (caps := caps_reached(self.budget, self.spent)):
            raise CapReached(caps[0])


def caps_reached(budget: Budget, spent: Spent) -> list[str]:
    """Each as it stands in the config."""
    caps = {
        "max_calls": (budget.max_calls, spent.calls + spent.turns),
        "max_tokens": (budget.max_tokens, spent.tokens),
        "max_minutes": (budget.max_minutes, spent.seconds / 60),
        "max_usd": (budget.max_usd, spent.usd or 0),
    }
    return [f"{name} = {cap}" for name, (cap, used) in caps.items() if cap and used >= cap]


def _cost(prices: Prices, read: int, written: int, completion: Completion) -> float:
    """A lasting write is charged twice, which no provider's price for it exceeds."""
    hits, writes = completion.cached_tokens, completion.cache_write_tokens
    cache = prices.of_cache(hits, writes + completion.lasting_write_tokens)
    return prices.of(max(read - hits - writes, 0), written) + cache


def _reckoned_input(request: Request) -> int:
    tools = [(tool.name, tool.description, tool.schema) for tool in request.tools]
    history = [
        entry if isinstance(entry, str) else (_written(entry.completion), entry.results)
        for entry in request.history
    ]
    return _tokens((request.system, tools, history))


def _reckoned_output(completion: Completion) -> int:
    return _tokens(_written(completion))


def _written(completion: Completion) -> Json:
    return completion.reply.text, completion.calls


def _tokens(value: Json) -> int:
    return ceil(len(as_text(value)) / _CHARACTERS_PER_TOKEN)


class _Metered:
    def __init__(self, model: Model, meter: Meter, prices: Prices | None) -> None:
        self.concurrency = model.concurrency
        self._model = model
        self._meter = meter
        self._prices = prices

    async def identify(self) -> dict[str, Json]:
        return await self._model.identify()

    async def complete(self, request: Request) -> Completion:
        await self._meter.admit()
        completion = await self._model.complete(request)
        self._meter.charge(request, completion, self._prices)
        return completion

    async def close(self) -> None:
        await self._model.close()
