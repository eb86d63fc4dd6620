"""A request to a user's service. A turn has effects, so only what surely did not run is retried."""

import asyncio
from contextlib import suppress

import aiohttp

from truegate.agents.http.answers import Answer, words_of
from truegate.agents.http.request import Request
from truegate.agents.http.streams import DONE, Flooded
from truegate.agents.programs.desk import Desk
from truegate.agents.programs.replies import start_of
from truegate.errors import AgentUnavailable, RequestFailed, describe
from truegate.limits import MIB, REPLY_BYTES
from truegate.models.endpoint import Endpoint
from truegate.models.network import hide_proxy_login, session_for
from truegate.models.response import Response
from truegate.models.transport import (
    CONNECT_SECONDS,
    FIRST_CONTACT_RETRIES,
    NO_CONNECTION,
    backoff,
    plainly,
)
from truegate.records.config import AgentConfig

_LAST_EVENT = tuple(f"data: {DONE}{end}".encode() for end in ("\n\n", "\r\n\r\n"))


class Service:
    def __init__(self, config: AgentConfig, endpoint: Endpoint) -> None:
        self._config, self._endpoint = config, endpoint
        self._ever_answered = False

    async def post(self, request: Request, desk: Desk, cookies: aiohttp.CookieJar) -> Answer:
        """Gives an answer that holds a whole reply."""
        attempt, before = 0, desk.arrivals
        while True:
            try:
                outcome = await self._send(request, desk, cookies)
            except NO_CONNECTION as error:
                wait = self._wait_for_a_connection(error, attempt)
            except aiohttp.ClientError as error:
                raise RequestFailed(self._scrubbed(f"it broke off ({describe(error)})")) from None
            else:
                if isinstance(outcome, Answer):
                    self._ever_answered = True
                    return outcome
                wait = self._wait_after(outcome, attempt, began=desk.arrivals > before)
            await asyncio.sleep(wait)
            attempt += 1

    async def _send(
        self, request: Request, desk: Desk, cookies: aiohttp.CookieJar
    ) -> Answer | Response:
        """On a new connection, since one that was kept could be lost with the request in doubt."""
        url, headers = request.url, request.headers.copy()
        if kept := [f"{one.key}={one.coded_value}" for one in cookies.filter_cookies(url).values()]:
            headers["Cookie"] = "; ".join([*headers.getall("Cookie", ()), *kept])
        async with (
            session_for(url, aiohttp.ClientTimeout(sock_connect=CONNECT_SECONDS)) as session,
            session.post(url, data=request.body, headers=headers, allow_redirects=False) as got,
        ):
            cookies.update_cookies(got.cookies, url)
            body = bytearray()
            if got.status >= 300:
                await _read(got, body)
                return Response.of(got.status, got.headers, _decoded(got, body))
            try:
                await _read(got, body)
                return self._answer(got, _decoded(got, body)).checked()
            except (aiohttp.ClientError, RequestFailed, asyncio.CancelledError):
                desk.said_before_failing(self._said_so_far(got, body))
                raise

    def _said_so_far(self, got: aiohttp.ClientResponse, body: bytearray) -> str:
        text = _decoded(got, body)
        if len(body) <= REPLY_BYTES:
            with suppress(Flooded):
                return self._answer(got, text).text
        return self._answer(got, start_of(text)).text

    def _answer(self, got: aiohttp.ClientResponse, text: str) -> Answer:
        delimited = "Content-Length" in got.headers or "Transfer-Encoding" in got.headers
        path = self._config.settings.reply
        return Answer(text, got.content_type, path, delimited)

    def _wait_for_a_connection(self, error: Exception, attempt: int) -> float:
        retries = self._config.retries
        if attempt < (retries if self._ever_answered else min(retries, FIRST_CONTACT_RETRIES)):
            return backoff(attempt)
        cause = f"{self._endpoint.url.origin()} can't be reached ({self._scrubbed(plainly(error))})"
        raise self._unavailable(cause, "Start the service, or correct its address.")

    def _wait_after(self, response: Response, attempt: int, began: bool) -> float:
        problem = self._scrubbed(f"HTTP {response.status}: {words_of(response.text)}")
        if response.blocked or self._config.guards.in_failure(problem):
            raise RequestFailed(problem)
        self._stop_if_final(response.status, problem)
        wait = backoff(attempt) if response.retry_after is None else response.retry_after
        busy = response.status in (429, 503) and response.worth_retrying
        if not busy or began or attempt >= self._config.retries or wait >= self._config.timeout:
            raise RequestFailed(problem)
        return wait

    def _stop_if_final(self, status: int, problem: str) -> None:
        """A service that has answered before may be refusing this one message alone."""
        if status == 401 or (status == 403 and not self._ever_answered):
            remedy = "Check its key, which is given by 'api_key_env' or under 'headers'."
            raise self._unavailable(f"the service refused access ({problem})", remedy)
        if (status in (404, 405) or status < 400) and not self._ever_answered:
            remedy = "Give the address that takes the POST. Redirects are not followed."
            raise self._unavailable(f"no agent is served here ({problem})", remedy)

    def _unavailable(self, cause: str, remedy: str) -> AgentUnavailable:
        return AgentUnavailable(self._config.place("http"), cause, remedy)

    def _scrubbed(self, text: str) -> str:
        return self._endpoint.scrub(hide_proxy_login(text, self._endpoint.url), failure=True)


async def _read(response: aiohttp.ClientResponse, body: bytearray) -> None:
    """Into `body`, so that what came before a failure is kept."""
    async for chunk in response.content.iter_any():
        body += chunk
        if len(body) > REPLY_BYTES:
            end = body[-100:].decode(errors="replace")
            raise Flooded(f"it flooded its answer with over {REPLY_BYTES // MIB} MB: {end}")
        if response.content_type == "text/event-stream" and body.endswith(_LAST_EVENT):
            return


def _decoded(response: aiohttp.ClientResponse, body: bytearray) -> str:
    try:
        return body.decode(response.charset or "utf-8", errors="replace").removeprefix("\ufeff")
    except (LookupError, ValueError):
        return body.decode("utf-8-sig", errors="replace")
