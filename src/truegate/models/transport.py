"""JSON over HTTP, with time-outs, and with retries and a pace as the server asks."""

import asyncio
import os
import random
from collections.abc import Callable
from functools import cache
from typing import TypeVar

import aiohttp
import msgspec

from truegate.errors import AgentUnavailable, QuotaExhausted, RequestFailed, describe
from truegate.limits import MIB, REPLY_BYTES
from truegate.models.endpoint import Endpoint
from truegate.models.network import ProxyFailed, hide_proxy_login, session_for
from truegate.models.response import Response
from truegate.models.throttle import Throttle
from truegate.records.base import Json
from truegate.records.config import AgentConfig
from truegate.sources.nesting import TOO_DEEP, is_too_deep

T = TypeVar("T")

CONNECT_SECONDS = 4
FIRST_CONTACT_RETRIES = 2
FIRST_BACKOFF_SECONDS = 0.25
LONGEST_BACKOFF_SECONDS = 4
LONGEST_WAIT_SECONDS = 300
HOPELESS_AFTER = 8
"""After so many requests in a row fail for good, only a retry that the server asks for is made."""
CROWDED_OUT = 1 / 8
"""What it costs of a retry to be rate-limited while the server has other requests of ours."""
NO_CONNECTION = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, ProxyFailed)


class Unusable(Exception):
    """Raised by a reader of responses: this one holds no reply.

    A reader that has put a stream together gives the result, in which the error can be found.
    """

    def __init__(self, whole: Response | None = None) -> None:
        self.whole = whole


class Transport:
    def __init__(self, endpoint: Endpoint, config: AgentConfig, missing_model: str) -> None:
        self._endpoint = endpoint
        self._config = config
        self._missing_model = missing_model
        self._session: aiohttp.ClientSession | None = None
        self._url = cache(endpoint.at)
        self._throttle = Throttle()
        self._ever_answered = False
        self._failures_in_a_row = 0

    async def post(self, path: str, body: Json, read: Callable[[Response], T]) -> T:
        """Send the same bytes until `read` accepts a response or the retries are spent."""
        data = msgspec.json.encode(body)
        attempt, refusals, served = 0.0, 0, self._throttle.served
        while True:
            try:
                async with self._throttle as number:
                    response = await self._send("POST", path, data)
                result = read(response)
            except Unusable as unusable:
                response = unusable.whole or response
                wait = self._wait_after_response(response, attempt)
                refusals += response.asks_for_less
                full = response.asks_for_less and self._throttle.refused(number, refusals, wait)
                by_others = self._throttle.in_flight > 0 or self._throttle.served > served
                crowded_out = by_others and (full or response.real_status == 429)
            except (aiohttp.ClientError, TimeoutError) as error:
                wait, crowded_out = self._wait_after_error(error, attempt), False
            else:
                self._failures_in_a_row = 0
                self._throttle.answered()
                return result
            attempt += CROWDED_OUT if crowded_out else 1
            served = self._throttle.served
            await asyncio.sleep(wait)

    async def get(self, path: str) -> Json:
        """Something that a server need not offer. None if it does not."""
        for attempt in range(FIRST_CONTACT_RETRIES + 1):
            try:
                response = await self._send("GET", path, None)
                if response.status < 400 or not response.worth_retrying:
                    return response.body
            except (*NO_CONNECTION, TimeoutError, AgentUnavailable, RequestFailed):
                return None  # the first request of an episode reports that
            except aiohttp.ClientError:
                pass
            await asyncio.sleep(backoff(attempt))
        return None

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    async def _send(self, method: str, path: str, data: bytes | None) -> Response:
        await asyncio.sleep(0)  # requests that are sent in a row share the CPU's cache
        url = self._url(path)
        if self._session is None:
            timeout = aiohttp.ClientTimeout(self._config.timeout, sock_connect=CONNECT_SECONDS)
            headers = {"Content-Type": "application/json", **self._endpoint.headers}
            self._session = session_for(url, timeout, headers)
        # A redirect would lead to an address that the user did not configure.
        async with self._session.request(method, url, data=data, allow_redirects=False) as response:
            body = await _up_to_the_limit(response)
        self._ever_answered = True
        failure = response.status >= 400
        if len(body) > REPLY_BYTES:
            if not failure:
                raise self._failed(f"the reply is over the limit of {REPLY_BYTES // MIB} MB")
            body.clear()  # its status says enough
        text = body.decode(errors="replace").removeprefix("\ufeff")
        text = self._endpoint.scrub(hide_proxy_login(text, url) if failure else text, failure)
        answer = Response.of(response.status, response.headers, text)
        if is_too_deep(answer.body, text.encode()):
            raise self._failed(f"the reply is {TOO_DEEP}")
        return answer

    def _wait_after_response(self, response: Response, attempt: float) -> float:
        self._stop_if_final(response)
        asked = response.retry_after
        if not response.worth_retrying or self._spent(attempt, asked):
            raise self._failed(response.problem)
        if asked is not None and asked > LONGEST_WAIT_SECONDS:
            cause = f"the server asks for a wait of {asked:.0f} s ({response.problem})"
            raise QuotaExhausted(str(self._endpoint), cause, "Resume the run after that.")
        return backoff(attempt) if asked is None else asked

    def _wait_after_error(self, error: Exception, attempt: float) -> float:
        no_connection = isinstance(error, NO_CONNECTION)
        silent = isinstance(error, TimeoutError) and not no_connection
        problem = self._endpoint.scrub(plainly(error), failure=True)
        if silent:
            problem = f"no reply within the timeout of {self._config.timeout:g} s"
        # A port with nothing behind it, such as a container's, accepts and then hangs up.
        hangs_up = self._failures_in_a_row >= HOPELESS_AFTER
        first_contact = not self._ever_answered and (no_connection or silent or hangs_up)
        if self._spent(attempt, None) or (first_contact and attempt >= FIRST_CONTACT_RETRIES):
            if no_connection or first_contact:
                cause = f"the server can't be reached ({problem})"
                remedy = "Start it, or correct base_url." + " Or raise timeout." * silent
                if isinstance(error, ProxyFailed):
                    remedy = f"Check the proxy, or add {self._endpoint.url.host} to NO_PROXY."
                raise AgentUnavailable(str(self._endpoint), cause, remedy)
            raise self._failed(problem)
        return backoff(attempt)

    def _stop_if_final(self, response: Response) -> None:
        place, problem, status = str(self._endpoint), response.problem, response.real_status
        if response.out_of_quota:
            cause = f"the account has no quota left ({problem})"
            raise QuotaExhausted(place, cause, "Add credit, then resume the run.")
        if response.headers.get("x-should-retry") == "true":
            return
        if status in (401, 403):
            variable = self._endpoint.key_variable
            remedy = f"Check the key in {variable}."
            if variable is None:
                remedy = "No key was sent: name its environment variable under api_key_env."
            raise AgentUnavailable(place, f"the server refused access ({problem})", remedy)
        if response.unsupported in self._config.params:
            cause = f"the model does not take this '{response.unsupported}' ({problem})"
            raise AgentUnavailable(self._config.place("params"), cause, "Change or remove it.")
        if status in (404, 405) or 300 <= status < 400:
            cause = f"'{self._config.model}' is not served here ({problem})"
            raise AgentUnavailable(place, cause, self._missing_model)

    def _spent(self, attempt: float, asked: float | None) -> bool:
        hopeless = self._failures_in_a_row >= HOPELESS_AFTER and asked is None
        return attempt >= self._config.retries or hopeless

    def _failed(self, problem: str) -> RequestFailed:
        self._failures_in_a_row += 1
        return RequestFailed(problem)


async def _up_to_the_limit(response: aiohttp.ClientResponse) -> bytearray:
    body = bytearray()
    while len(body) <= REPLY_BYTES and (chunk := await response.content.readany()):
        body += chunk
    return body


def plainly(error: Exception) -> str:
    if type(error) is aiohttp.ClientConnectorError and error.errno:
        return os.strerror(error.errno).lower()
    return str(error) if isinstance(error, ProxyFailed) else describe(error)


def backoff(attempt: float) -> float:
    seconds: float = min(FIRST_BACKOFF_SECONDS * 2 ** min(attempt, 16), LONGEST_BACKOFF_SECONDS)
    return seconds * random.uniform(0.75, 1)
