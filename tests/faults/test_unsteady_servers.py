"""A server that drops, stalls, trickles or rate-limits a third of its requests."""

import itertools
import json
import time

import pytest

from support.faults import RUN, suffering
from support.server import DROP, Http

TIMEOUT = 0.3
STALL, TRICKLE, CUT = "stall", "trickle", "cut"
FAULTS = {
    "drops": DROP,
    "stalls": STALL,
    "trickles": TRICKLE,
    "cuts short": CUT,
    "rate-limits": Http(429, "slow down", {"retry-after-ms": 5}),
}


def misbehave(project, model, *faults):
    """On every third request, by these faults in turn."""
    asked, following = itertools.count(1), itertools.cycle(faults)

    class Handler(project.server.RequestHandlerClass):
        def _answer(self, response):
            fault = next(following) if self.command == "POST" and next(asked) % 3 == 0 else response
            if not isinstance(fault, str):
                super()._answer(fault)
                return
            data = json.dumps(response.body).encode()
            self.close_connection = True
            if fault == STALL:
                self.rfile.read()  # until the client gives up
                return
            self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n" % len(data))
            self.wfile.write(data[:40])
            for byte in data[40:] if fault == TRICKLE else ():
                time.sleep(TIMEOUT / 3)
                self.wfile.write(bytes([byte]))

    project.server.model = model
    project.server.RequestHandlerClass, usual = Handler, project.server.RequestHandlerClass
    return lambda: setattr(project.server, "RequestHandlerClass", usual)


@pytest.mark.parametrize("fault", FAULTS)
def test_without_retries_it_is_no_pass_until_it_is_resumed(project, clean, fault):
    mend = misbehave(project, clean.model, FAULTS[fault])
    timeout = TIMEOUT if FAULTS[fault] in (STALL, TRICKLE) else 60
    unsteady = project.truegate(*RUN, "--concurrency", 16, "--retries", 0, "--timeout", timeout)

    clean.assert_no_better(project, unsteady)
    assert unsteady.status != 0
    mend()
    clean.assert_resumed(project, repeated=len(project.server.chats))


def test_with_retries_all_of_them_together_change_nothing(project, clean_runs):
    clean = clean_runs["gullible"]
    clean.set_up(project)
    misbehave(project, clean.model, *FAULTS.values())
    options = ("--concurrency", 16, "--retries", 20, "--timeout", TIMEOUT)
    clean.assert_same(project, suffering(project, ["no_patience"], *RUN, *options))
