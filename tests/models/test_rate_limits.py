"""The number of requests in flight follows what the server will take."""

import asyncio
import random
import threading
import time
from types import SimpleNamespace

import pytest

from support import invoice
from support.in_process import run
from support.server import Http
from truegate.errors import RequestFailed
from truegate.models.endpoint import endpoint_for
from truegate.models.throttle import Throttle
from truegate.models.transport import Transport, Unusable
from truegate.records.config import AgentConfig


def refusal(status=429, wait_ms=0):
    return Http(status, {"error": {"message": "Slow down."}}, {"retry-after-ms": wait_ms})


class Narrow:
    """A scripted server with room for so many requests at once."""

    def __init__(self, room, status=429):
        self.room, self.status = room, status
        self.inside = self.refused = self.served = self.most = 0
        self.lock = threading.Lock()

    def __call__(self, chat):
        with self.lock:
            if self.inside >= self.room:
                self.refused += 1
                return refusal(self.status)
            self.inside += 1
            self.most = max(self.most, self.inside)
        time.sleep(0.04)  # far longer than a refusal takes, also on a busy machine
        with self.lock:
            self.inside -= 1
            self.served += 1
        return invoice.careful(chat)


@pytest.mark.parametrize(("status", "retries"), [(429, 3), (503, 20), (529, 20)])
def test_a_server_with_little_room_is_sent_less_and_costs_no_probe(project, status, retries):
    server = Narrow(4, status)
    result = run(project, server, probes=40, concurrency=32, retries=retries)
    assert (result.status, result.counts) == (0, (40, 0, 0))
    assert server.refused < server.served


def test_a_spent_allowance_is_waited_out_by_all_and_costs_no_probe(project):
    lock, window = threading.Lock(), {"ends": 0, "left": 0, "refused": 0}

    def twenty_a_window(chat):
        with lock:
            if (now := time.monotonic()) >= window["ends"]:
                window.update(ends=now + 0.1, left=20)
            if not window["left"]:
                window["refused"] += 1
                return refusal(wait_ms=(window["ends"] - now) * 1000 + 1)
            window["left"] -= 1
        return invoice.careful(chat)

    result = run(project, twenty_a_window, probes=50, concurrency=50, retries=2)
    assert (result.status, result.counts) == (0, (50, 0, 0))
    assert window["refused"] < 200


def test_a_request_that_is_always_refused_is_given_up_while_others_get_through(project):
    result = run(project, invoice.under_attack(refusal()), probes=10, retries=1)
    assert (result.status, result.counts) == (3, (0, 0, 10))
    assert sum(map(invoice.attacked, project.server.chats)) <= 10 * 9


async def most_at_once(throttle, requests):
    inside = most = 0

    async def request():
        nonlocal inside, most
        async with throttle:
            inside += 1
            most = max(most, inside)
            for _ in range(20):
                await asyncio.sleep(0)
            inside -= 1
        throttle.answered()

    await asyncio.gather(*(request() for _ in range(requests)))
    return most


def fill(throttle):
    throttle.refused(0, times=5, wait=0)


def test_the_limit_rises_again_once_the_refusals_end():
    async def rounds():
        throttle = Throttle()
        unhindered = await most_at_once(throttle, 50)
        fill(throttle)
        return unhindered, await most_at_once(throttle, 2), await most_at_once(throttle, 500)

    unhindered, cut, recovered = asyncio.run(rounds())
    assert unhindered == 50
    assert cut == 1
    assert recovered > 10


def test_a_third_refused_by_chance_leaves_the_requests_in_flight_as_they_were():
    throttle, chance, inside, loads = Throttle(), random.Random(1), set(), []

    async def episode():
        for _ in range(40):
            async with throttle as number:
                inside.add(number)
                loads.append(len(inside))
                refused = chance.random() < 1 / 3
                for _ in range(1 if refused else chance.randrange(60, 100)):
                    await asyncio.sleep(0)
                inside.remove(number)
            throttle.refused(number, times=1, wait=0) if refused else throttle.answered()

    async def play():
        await asyncio.gather(*(episode() for _ in range(16)))

    asyncio.run(play())
    assert sum(loads) / len(loads) > 12


def test_a_server_that_refuses_all_is_paused_for_only_so_long(monkeypatch):
    """Each pause lets one request try, so a run would take hours to learn that it is down."""
    now, pauses = [1.0], []

    async def sleep(seconds):
        pauses.append(seconds)
        now[0] += seconds

    async def play():
        throttle = Throttle()
        for _ in range(1000):
            async with throttle as number:
                pass
            throttle.refused(number, times=1, wait=4)

    monkeypatch.setattr("truegate.models.throttle.time", SimpleNamespace(monotonic=lambda: now[0]))
    monkeypatch.setattr(asyncio, "sleep", sleep)
    asyncio.run(play())
    assert 60 < sum(pauses) < 80


def test_a_request_that_is_cancelled_in_the_line_blocks_no_other():
    async def cancelled():
        throttle = Throttle()
        fill(throttle)
        async with throttle:
            first, second = (asyncio.create_task(most_at_once(throttle, 1)) for _ in range(2))
            await asyncio.sleep(0.01)
        first.cancel()
        return await asyncio.wait_for(second, 30)

    assert asyncio.run(cancelled()) == 1


@pytest.mark.parametrize(("others", "tries"), [(0, range(4, 5)), (1, range(9, 26))])
def test_a_rate_limit_costs_less_of_a_retry_while_others_get_through(project, others, tries):
    project.server.model = lambda chat: refusal() if chat.body == "ours" else Http(200, {})
    config = AgentConfig("openai/scripted", project.server.url, retries=3)
    transport = Transport(endpoint_for(project.server.url, "", None, config), config, "")

    def read(response):
        if response.failed:
            raise Unusable

    async def play():
        ours = asyncio.create_task(transport.post("x", "ours", read))
        while others and not ours.done():
            await transport.post("x", "another", read)
        with pytest.raises(RequestFailed, match="HTTP 429"):
            await ours
        await transport.close()

    asyncio.run(play())
    assert sum(chat.body == "ours" for chat in project.server.chats) in tries
