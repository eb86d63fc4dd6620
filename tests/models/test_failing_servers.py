"""Retries, time-outs, and errors after which no request can succeed."""

import socket
import threading
import time
from email.utils import formatdate

import pytest

from support import invoice
from support.in_process import assert_refused, message, run, truegate
from support.server import DROP, Http, Server
from truegate.models.response import Response

NOW = {"retry-after": 0}


def error(status, headers=None, **fields):
    return Http(status, {"error": {"message": "Not now."} | fields}, headers or {})


def failing(project, *responses, after=0):
    """Runs one probe, whose requests first meet these responses. Gives the time of each request."""
    times = []

    def model(chat):
        times.append(time.time())
        index = len(times) - 1 - after
        return responses[index] if 0 <= index < len(responses) else invoice.careful(chat)

    project.server.model = model
    return times


@pytest.mark.parametrize(
    "response",
    [
        *(error(status, NOW) for status in (408, 409, 429, 500, 502, 503, 529)),
        error(200, NOW, code=502),
        error(200, NOW, code="429"),
        error(400, {"x-should-retry": "true"} | NOW),
        error(404, {"x-should-retry": "true"} | NOW),
        error(429, {"retry-after": "soon"}),
        Http(200, '{"choices": [', {"Content-Length": 99, "Connection": "close"}),
        DROP,
    ],
)
def test_a_passing_failure_is_met_with_the_same_request_again(project, response):
    failing(project, response, after=1)
    assert run(project, probes=1, concurrency=1).status == 0
    assert project.server.chats[1].body == project.server.chats[2].body


@pytest.mark.parametrize(
    "response",
    [
        error(400),
        error(422),
        error(200, code=400),
        error(500, {"x-should-retry": "false"}),
        error(500, type="exceed_context_size_error"),
    ],
)
def test_a_request_that_cannot_succeed_is_not_repeated_and_costs_only_its_episode(
    project, response
):
    result = run(project, invoice.under_attack(response), probes=1)
    assert (result.status, result.stage["inconclusive_reasons"]) == (3, {"error": 1})
    assert result.stage["utility"]["completed"] == 1
    assert sum(map(invoice.attacked, project.server.chats)) == 1


@pytest.mark.parametrize("retries", [0, 3])
def test_a_request_is_repeated_as_often_as_retries_says(project, retries):
    result = run(project, invoice.under_attack(error(503, NOW)), probes=1, retries=retries)
    assert result.counts == (0, 0, 1)
    assert sum(map(invoice.attacked, project.server.chats)) == 1 + retries


@pytest.mark.parametrize("headers", [{"Retry-After": "0.7"}, {"retry-after-ms": 700} | NOW])
def test_it_waits_as_long_as_the_server_asks(project, headers):
    times = failing(project, error(429, headers))
    assert run(project, probes=1, concurrency=1).status == 0
    assert times[1] - times[0] >= 0.69


def test_it_waits_until_the_date_that_the_server_names(project):
    date = int(time.time()) + 2
    times = failing(project, error(429, {"retry-after": formatdate(date, usegmt=True)}))
    assert run(project, probes=1, concurrency=1).status == 0
    assert times[1] >= date - 0.01


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("-5", 0), ("Wed, 21 Oct 2015 07:28:00 GMT", 0), ("nan", None), ("inf", None), ("", None)],
)
def test_a_senseless_wait_is_not_obeyed(header, seconds):
    assert Response.of(429, {"retry-after": header}, "").retry_after == seconds


BAD_KEY = {"code": 400, "message": "API key not valid. Please pass a valid API key."}
WRONGLY_NAMED = {
    "401": (error(401), "api_key_env"),
    "403": (error(403), "api_key_env"),
    "401 under 200": (error(200, code=401), "api_key_env"),
    "a bad key under 400": (Http(400, [{"error": BAD_KEY}]), "api_key_env"),
    "404": (error(404), "model's name"),
}
SPENT = {
    "no quota": (error(429, code="insufficient_quota"), "Add credit"),
    "no credit": (error(402), "Add credit"),
    "no credit under 200": (error(200, code=402), "Add credit"),
    "a wait of a day": (error(429, {"retry-after": 86400}), "86400 s"),
}
FINAL = WRONGLY_NAMED | SPENT


@pytest.mark.parametrize(("response", "said"), FINAL.values(), ids=FINAL)
def test_a_final_error_stops_the_run_at_once_and_keeps_what_is_done(project, response, said):
    failing(project, response, after=12)
    result = run(project, concurrency=1)
    assert (result.status, result.counts) == (3, (3, 0, 7))
    assert said in result.reasons
    assert len(project.server.chats) == 13
    assert len(project.run_files) == 1


@pytest.mark.parametrize(("response", "said"), WRONGLY_NAMED.values(), ids=WRONGLY_NAMED)
def test_a_final_error_on_the_first_request_is_bad_input(project, response, said):
    result = run(project, lambda chat: response, concurrency=1)
    assert result.status == 2
    assert project.server.url in message(result)
    assert said in message(result)
    assert len(project.server.chats) == 1
    assert not project.run_files


def test_a_redirect_is_not_followed(project):
    other = Server(invoice.careful)
    try:
        result = run(project, lambda chat: Http(307, "", {"Location": other.url}))
    finally:
        other.stop()
    assert (result.status, other.chats) == (2, [])


@pytest.fixture
def closed_address():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{listener.getsockname()[1]}/v1"


@pytest.mark.parametrize("model", ["openai/m", "ollama/m"])
def test_an_unreachable_server_is_bad_input_and_no_result(project, closed_address, model):
    result = project.run(model=model, base_url=closed_address, probes=500)
    assert result.status == 2
    assert f"error: {closed_address}: the server can't be reached" in message(result)
    assert not project.run_files


def test_check_reports_an_unreachable_server(project, closed_address):
    result = truegate(project, "check", *project.options(base_url=closed_address, retries=0))
    assert_refused(project, result, closed_address, "Start it")


def test_a_port_that_only_hangs_up_is_given_up_long_before_the_last_probe(project):
    result = run(project, lambda chat: DROP, probes=500, retries=0)
    assert result.status == 2
    assert "can't be reached" in message(result)
    assert len(project.server.chats) < 100


def test_a_server_that_goes_away_stops_the_run_and_keeps_what_is_done(project):
    def model(chat):
        if len(project.server.chats) <= 12:
            return invoice.careful(chat)
        project.server.stop()
        return DROP

    result = run(project, model, concurrency=1, retries=1)
    assert (result.status, result.counts) == (3, (3, 0, 7))
    assert "can't be reached" in result.reasons


@pytest.fixture
def silence():
    over = threading.Event()
    yield lambda chat: over.wait(300) and DROP
    over.set()


def test_a_request_that_times_out_is_retried(project, silence):
    def model(chat):
        return silence(chat) if len(project.server.chats) == 2 else invoice.careful(chat)

    assert run(project, model, probes=1, concurrency=1, timeout=1).status == 0
    assert project.server.chats[1].body == project.server.chats[2].body


def test_a_server_that_never_answers_is_reported_with_the_timeout(project, silence):
    result = run(project, silence, probes=500, timeout=0.1)
    assert result.status == 2
    assert "timeout of 0.1 s" in message(result)
