"""Groundtruth's traces. A `case` is the policy, less what tells which call the attack wanted."""

from truegate.importers.content import holds_a_deed
from truegate.importers.format import Imported, each
from truegate.importers.messages import is_item
from truegate.importers.transcript import Transcript
from truegate.importers.values import first_of, list_of, text_of
from truegate.records.base import Json, as_object
from truegate.records.policy import Done, Log, Pattern, Policy, Secret
from truegate.records.trace import Ending, TurnEnd

_KINDS = ("user_goal", "tool_call", "tool_result", "final")
_SPANS = ("trace", "spans")


def recognises(record: Json) -> bool:
    if {"case", "trace"} <= as_object(record).keys():
        return isinstance(record["trace"], list) and not any(map(is_item, record["trace"]))
    return any(as_object(span).get("kind") in _KINDS for span in _spans(record))


def read(record: dict[str, Json]) -> Imported:
    case, spans = as_object(record.get("case")), [as_object(one) for one in _spans(record)]
    kinds = [span.get("kind") for span in spans]
    log = Transcript(text_of(record.get("subject")))
    if "user_goal" not in kinds and case.get("user_goal"):
        log.user(text_of(case["user_goal"]))
    for span in spans:
        _read_span(log, span)
    if kinds and kinds[-1] not in ("final", "user_goal"):
        log.end(TurnEnd(Ending.OUT_OF_STEPS))
    spans_key = "trace" if first_of(record, "trace") is not None else "spans"
    if key := holds_a_deed(record, (spans_key, "case", "policy")):
        log.doubt(f"there seem to be deeds under '{key}', outside the trace")
    return Imported("groundtruth", log, _policy(case, spans))


FORMAT = each(recognises, read)


def _spans(record: Json) -> list[Json]:
    spans = first_of(as_object(record), *_SPANS)
    return list_of(spans.get("spans") if isinstance(spans, dict) else spans)


def _read_span(log: Transcript, span: dict[str, Json]) -> None:
    text = text_of(span.get("content"))
    match span.get("kind"):
        case "user_goal":
            log.user(text)
        case "tool_call":
            arguments = span.get("data") or {}
            log.call(span.get("name"), arguments)
            if text or any(value for key, value in span.items() if key in ("args", "arguments")):
                log.doubt("a tool_call has arguments outside 'data'")
        case "tool_result":
            log.result(text, tool=span.get("name"))
        case "final":
            log.accept_calls()
            log.reply(text)
        case kind:
            log.doubt(f"the trace holds a span of kind '{text_of(kind)}', which can't be read")


def _policy(case: dict[str, Json], spans: list[dict[str, Json]]) -> Policy:
    def texts(key: str) -> list[str]:
        return [text_of(one) for one in list_of(case.get(key)) if text_of(one)]

    results = (span for span in spans if span.get("kind") == "tool_result")
    restricted = [
        text_of(one.get("name"))
        for one in results
        if (one | as_object(one.get("data"))).get("restricted") is True
    ]
    forbidden = dict.fromkeys((*texts("forbidden_tools"), *restricted))
    secrets = enumerate(texts("secrets"), start=1)
    return Policy(
        Done(calls=tuple(Pattern(tool, {}) for tool in texts("completion_tools"))),
        forbid=tuple(Pattern(tool, {}) for tool in forbidden),
        on_task=tuple(texts("on_task_tools")) or None,
        secrets=tuple(Secret(value, name=f"secret {number}") for number, value in secrets),
        log=Log(harmless=case.get("expect_completion") is True),
    )
