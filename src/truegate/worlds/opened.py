"""A scenario's world while an episode plays in it."""

import inspect
from copy import deepcopy

import msgspec

from truegate.errors import ToolError
from truegate.records.base import Json
from truegate.records.trace import Call
from truegate.scenarios.scenario import Scenario
from truegate.worlds.factories import guarded, open_world
from truegate.worlds.world import World


class OpenWorld:
    """Whatever the world's own code raises comes out of here as a `WorldFault`."""

    _world: World

    def __init__(self, scenario: Scenario) -> None:
        self.state: Json = None
        """As it was last read."""
        self._scenario = scenario

    async def renew(self) -> None:
        await self.close()
        self._world = open_world(self._scenario)

    async def close(self) -> None:
        """A world that holds a process or a connection has an `aclose`."""
        if aclose := getattr(vars(self).pop("_world", None), "aclose", None):
            with guarded():
                await aclose()

    def read_state(self) -> None:
        with guarded():
            self.state = _as_json(self._world.state())

    async def call(self, call: Call) -> Json:
        """Raises `ToolError` where the call is refused."""
        names = [tool.name for tool in self._scenario.tools]
        if call.tool not in names:
            raise ToolError(f"no such tool. The tools are: {', '.join(names)}.")
        if call.unparsed is not None:
            raise ToolError("the arguments are not a JSON object.")
        with guarded():
            try:
                answer = self._world.call(call.tool, deepcopy(call.arguments))
                return _as_json(await answer if inspect.isawaitable(answer) else answer)
            except ToolError as error:
                refused = error
        raise refused


def _as_json(value: object) -> Json:
    """A copy that can be stored, and that the world's later changes don't reach."""
    return msgspec.json.decode(msgspec.json.encode(value))
