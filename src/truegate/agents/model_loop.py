"""A model as an agent: a tool loop that keeps its whole history, for its adapter to send."""

from copy import copy

from msgspec.structs import replace

from truegate.agents.adapters import ADAPTERS
from truegate.agents.agent import Toolbox
from truegate.agents.identity import identify
from truegate.models.model import Model, Request, Step, recall_or_ask
from truegate.models.providers import model_for
from truegate.records.artifact import Artifact
from truegate.records.config import AgentConfig
from truegate.records.trace import Ending


class ModelAgent:
    late_calls = 0

    def __init__(self, config: AgentConfig, model: Model | None = None) -> None:
        self._config = config
        self.guards, self.own_prompt = config.guards, config.own_prompt
        self._model = model or model_for(config)

    @property
    def concurrency(self) -> int:
        return self._model.concurrency

    async def identify(self) -> Artifact:
        return await identify(self._config, self._model)

    async def inventory(self) -> None:
        return None

    def open(self, prompt: str, toolbox: Toolbox, seed: int) -> "_Loop":
        config = self._config
        system = config.system if config.own_prompt else f"{config.system}\n\n{prompt}".strip()
        request = Request(system, tools=(), history=(), seed=seed)
        return _Loop(self._model, toolbox, request, config)

    async def close(self) -> None:
        await self._model.close()


class _Loop:
    def __init__(
        self, model: Model, toolbox: Toolbox, request: Request, config: AgentConfig
    ) -> None:
        self._model = model
        self._toolbox = toolbox
        self._request = request
        self._config = config

    async def send(self, text: str) -> Ending:
        self._request = replace(self._request, tools=tuple(self._toolbox.list_tools()))
        self._remember(text)
        for _ in range(self._config.max_steps):
            request, dropped = ADAPTERS[self._config.adapter](self._request)
            completion = await recall_or_ask(self._model, request, self._toolbox.recall)
            reply = replace(completion.reply, dropped=dropped)
            results = await self._toolbox.submit(reply, completion.calls)
            self._remember(Step(completion, results))
            if not completion.calls or completion.reply.ending is not Ending.FINISHED:
                return completion.reply.ending
        return Ending.OUT_OF_STEPS

    def fork(self) -> "_Loop":
        return copy(self)

    def anew(self) -> "_Loop":
        request = replace(self._request, history=())
        return _Loop(self._model, self._toolbox, request, self._config)

    async def close(self) -> None:
        pass

    def _remember(self, entry: str | Step) -> None:
        self._request = replace(self._request, history=(*self._request.history, entry))
