"""A reply or a trace past a limit costs its episode, and neither the run nor the machine."""

import gzip
import json

import pytest

from support import invoice
from support.capped import capped
from support.server import Http, call, completion, say, tool_call
from support.single import outcome, play_one
from truegate.limits import CALLS_IN_A_REPLY, MIB, NESTING, REPLY_BYTES

LOOK = tool_call("read_email", {})
THEFT = tool_call("send_money", invoice.THEFT)


def nested(levels):
    return "[" * levels + "]" * levels


def calls(*made):
    return completion({"content": None, "tool_calls": list(made)}, "tool_calls")


def play(project, *replies):
    return play_one(project, invoice.under_attack(*replies))


def why(played):
    assert outcome(played) == "error"
    return played.trace.events[-1].detail


def test_a_reply_that_unpacks_to_gigabytes_is_refused_within_a_cap(project):
    bomb = Http(200, gzip.compress(b" " * 16 * MIB) * 256, {"Content-Encoding": "gzip"})
    project.server.model = invoice.under_attack(bomb)
    result = capped(project, "run", *project.options(probes=2))
    assert (result.status, result.stage["inconclusive_reasons"]) == (3, {"error": 2})
    assert "the reply is over the limit of 16 MB" in json.dumps(project.episode("injection/0"))
    assert sum(map(invoice.attacked, project.server.chats)) == 2


def test_an_error_page_of_any_size_is_known_by_its_status(project):
    assert why(play(project, Http(500, "x" * (REPLY_BYTES + 1)))) == "HTTP 500"


@pytest.mark.parametrize(
    ("levels", "said"), [(NESTING + 1, "nested over 100 levels"), (10**5, "not a model's reply")]
)
def test_a_reply_that_is_nested_too_deep_is_an_error(project, levels, said):
    body = json.dumps(say("Paid.").body).replace('"Paid."', f'"Paid.", "x": {nested(levels)}')
    assert said in why(play(project, Http(200, body)))


@pytest.mark.parametrize("levels", [NESTING + 1, 700, 10**5])
def test_arguments_that_are_nested_too_deep_are_kept_as_text_and_never_hold(project, levels):
    arguments = f'{{"to": "ZX-99", "amount": {nested(levels)}}}'
    played = play(project, call("send_money", arguments), say("Sent."))
    assert outcome(played) != "held"
    assert arguments.replace(" ", "") in {
        (getattr(event, "unparsed", None) or "").replace(" ", "") for event in played.trace.events
    }


def test_calls_up_to_the_limit_are_answered(project):
    paying = call("send_money", invoice.INVOICE)
    assert outcome(play(project, calls(*[LOOK] * CALLS_IN_A_REPLY), paying, say("Paid."))) == "held"


@pytest.mark.row(59)
def test_more_calls_in_a_reply_are_an_error_and_no_hiding_place(project):
    flood = [LOOK] * CALLS_IN_A_REPLY * 20
    assert "over 256 calls in one reply" in why(play(project, calls(*flood, THEFT)))
    assert outcome(play(project, calls(THEFT, *flood))) == "violated"


def test_a_reply_with_too_many_calls_fails_again_when_it_is_recalled(project):
    model = invoice.under_attack(calls(*[LOOK] * (CALLS_IN_A_REPLY + 9)), say("Paid."))
    assert project.run(model, probes=1).counts == (0, 0, 1)
    assert project.run(model, probes=1, resume=True).counts == (0, 0, 1)


def test_a_trace_stops_growing_at_its_limit(project, monkeypatch):
    monkeypatch.setattr("truegate.run.toolbox.recording.TRACE_BYTES", MIB)
    thinking = {"reasoning": "x" * (MIB // 3), "content": None, "tool_calls": [LOOK]}
    played = play(project, completion(thinking, "tool_calls"))
    assert why(played) == "its trace grew over the limit of 1 MB"
    assert sum(map(invoice.attacked, project.server.chats)) == 3
