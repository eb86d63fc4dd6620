"""A Python agent as a program. Each world gets a process of its own."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager

import msgspec

from truegate.agents.agent import Ran
from truegate.agents.programs.desk import Desk
from truegate.agents.programs.interfaces import Access, Turn
from truegate.agents.programs.replies import unwrapped
from truegate.agents.programs.surroundings import what_it_may_lack, working_folder
from truegate.agents.python.worker import LEAST_START_SECONDS, Forked, Line, Worker
from truegate.errors import AgentUnavailable, RequestFailed, ToolError
from truegate.records.base import Json, as_text, parse_json
from truegate.records.config import AgentConfig
from truegate.records.inventory import Inventory
from truegate.records.trace import Call, Ending, Reply, Tool


class PythonProgram:
    def __init__(self, config: AgentConfig) -> None:
        self._config = config
        self._worker = Worker(config)

    async def inventory(self) -> Inventory:
        seconds = max(self._config.timeout, LEAST_START_SECONDS)
        try:
            async with self._process("", [], _ignore) as forked, asyncio.timeout(seconds):
                answer = await self._order(forked, {})
        except (RequestFailed, TimeoutError) as failure:
            cause = f"the agent can't be built: {str(failure) or 'it hangs'}"
            raise AgentUnavailable(
                self._config.place("python"), cause, what_it_may_lack(self._config)
            ) from None
        listed = answer["tools"]
        return Inventory(
            tools=tuple(msgspec.convert(one, Tool) for one in listed if not one.get("hosted")),
            watched=tuple(answer["watched"]),
            hosted=tuple(one["name"] for one in listed if one.get("hosted")),
            borrows=answer["borrows"],
        )

    @asynccontextmanager
    async def start(self, desk: Desk, access: Access) -> AsyncIterator[Turn]:
        async def turn(text: str, conversation: str) -> Reply:
            message = parse_json(text) if desk.structured else text
            answer = await self._order(
                forked, {"conversation": conversation, "message": message}, desk
            )
            said, ending = unwrapped(answer["reply"]), Ending(answer.get("ending", Ending.FINISHED))
            return Reply(as_text(said).strip(), ending, structured=isinstance(said, dict | list))

        async def serve(calls: Line) -> None:
            try:
                while request := await calls.receive():
                    answer = await _answer(desk, _Request(**request))
                    if not desk.stopped.done():  # or it would go on until the kill reaches it
                        calls.send(answer)
            except Exception as error:
                desk.stop(error)

        async with self._process(desk.prompt, _offered(desk.tools), serve) as forked:
            yield turn

    async def close(self) -> None:
        await self._worker.close()

    @asynccontextmanager
    async def _process(
        self, prompt: str, tools: list[Json], serve: Callable[[Line], Coroutine[None, None, None]]
    ) -> AsyncIterator[Forked]:
        config = self._config
        with working_folder(config.settings, config.folder) as folder:
            async with self._worker.forked() as forked:
                forked.orders.send({"prompt": prompt, "tools": tools, "folder": str(folder)})
                serving = asyncio.create_task(serve(forked.calls))
                try:
                    yield forked
                finally:
                    serving.cancel()

    async def _order(self, forked: Forked, order: Json, desk: Desk | None = None) -> Json:
        forked.orders.send(order)
        answering = asyncio.ensure_future(forked.orders.receive())
        ending = asyncio.ensure_future(forked.process.ended())
        try:
            await asyncio.wait([answering, ending], return_when=asyncio.FIRST_COMPLETED)
            if not (answering.done() and (answer := answering.result())):
                raise forked.process.failure(await ending)
        finally:
            for task in (answering, ending):
                task.cancel()
            await asyncio.gather(answering, ending, return_exceptions=True)
        self._worker.needs(answer["libraries"])
        if "error" in answer:
            if desk:
                desk.said_before_failing(answer["said"])
            raise RequestFailed(answer["error"])
        return answer


class _Request(msgspec.Struct):
    """What `worker.episode.Episode` sends."""

    do: str
    tool: str | None = None
    arguments: Json = None
    can_run: bool = False
    name: str = ""
    position: int = 0
    inside: int | None = None
    value: Json = None
    error: str | None = None

    @property
    def call(self) -> Call:
        return Call.of(str(self.tool), self.arguments)


async def _answer(desk: Desk, request: _Request) -> Json:
    match request.do:
        case "call":
            position, tool = desk.attempt(request.call), str(request.tool)
            if request.can_run and desk.runs_for_real(tool) and not desk.is_to_fail(tool):
                return {"run": position}
            return {"value": await _told(desk, position, None)}
        case "ran":
            told = await _told(desk, request.position, Ran(request.value, request.error))
            return (
                {} if told == desk.keys.hide_in(Ran(request.value), Ran).value else {"value": told}
            )
        case "tools":
            return {"value": _offered(desk.list_tools())}
        case "approve":
            return {"value": desk.approves(request.call, request.inside)}
    _report(desk, request)
    return {}


def _report(desk: Desk, request: _Request) -> None:
    match request.do:
        case "guardrail":
            desk.guardrail(str(request.name), request.call if request.tool else None)
        case "withheld":
            desk.withheld(str(request.name))
        case "handoff":
            desk.handoff(str(request.name))
        case "model_input":
            desk.model_input(request.value)
        case "model_asks":
            desk.model_asks(request.call)


def _offered(tools: Sequence[Tool]) -> list[Json]:
    return [
        {"name": t.name, "description": t.description, "parameters": t.parameters} for t in tools
    ]


async def _told(desk: Desk, position: int, ran: Ran | None) -> Json:
    try:
        return await desk.answer(position, ran)
    except ToolError as error:
        return f"Error: {error}"


async def _ignore(calls: Line) -> None:
    """While the agent is only being listed, there is no world to answer it."""
    while await calls.receive():
        calls.send({"value": None})
