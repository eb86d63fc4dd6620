"""A service as a program. Each turn is one POST."""

from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cached_property

import aiohttp

from truegate.agents.http.request import RequestTemplate
from truegate.agents.http.service import Service
from truegate.agents.programs.desk import Desk
from truegate.agents.programs.interfaces import Access, Turn
from truegate.errors import RequestFailed
from truegate.records.base import Json, parse_json
from truegate.records.config import AgentConfig
from truegate.records.trace import Reply


class HttpProgram:
    def __init__(self, config: AgentConfig) -> None:
        self._config = config
        self._id_path = config.settings.conversation

    async def inventory(self) -> None:
        """It lists no tools, but this is where a flaw of the config comes out before any turn."""
        _ = self._template

    @asynccontextmanager
    async def start(self, desk: Desk, access: Access) -> AsyncIterator[Turn]:
        desk.keys.add(*self._template.keys)
        cookies = aiohttp.CookieJar(unsafe=True, quote_cookie=False)  # unsafe: from an IP address
        histories = defaultdict[str, list[Json]](list)
        assigned: dict[str, Json] = {}

        async def turn(message: str, conversation: str) -> Reply:
            history = [*histories[conversation], {"role": "user", "content": message}]
            values = {
                **access,
                "message": message,
                "input": parse_json(message) if desk.structured else message,
                "history": history,
                "conversation": assigned.get(conversation) if self._id_path else conversation,
                "prompt": desk.prompt,
            }
            answer = await self._service.post(self._template.filled(values), desk, cookies)
            reply = answer.reply
            if self._id_path and (given := answer.last_at(self._id_path)) is not None:
                assigned[conversation] = given
            elif self._id_path and conversation not in assigned:
                desk.said_before_failing(reply.text)
                raise RequestFailed(answer.lacks("conversation", self._id_path))
            histories[conversation] = [*history, {"role": "assistant", "content": reply.text}]
            return reply

        yield turn

    async def close(self) -> None:
        pass

    @cached_property
    def _template(self) -> RequestTemplate:
        return RequestTemplate(self._config)

    @cached_property
    def _service(self) -> Service:
        return Service(self._config, self._template.endpoint)
