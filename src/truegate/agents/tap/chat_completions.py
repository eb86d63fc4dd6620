"""Chat Completions, as it passes the tap."""

from collections.abc import Iterator

from msgspec.structs import replace

from truegate.agents.tap.wire import BROKEN_OFF, Asked, Object, Slot, append, offered
from truegate.limits import CALLS_IN_A_REPLY
from truegate.models.chat_completions import completion
from truegate.models.model import Completion
from truegate.models.response import Response
from truegate.models.wire import objects
from truegate.records.base import Json, as_object
from truegate.records.trace import Call, Ending, Tool

PATH = "chat/completions"


def unreadable(body: Object) -> Iterator[str]:
    if body.get("n") not in (None, 1):
        yield "several replies at once ('n')"
    yield from (
        f"'{key}'" for key in ("functions", "web_search_options") if body.get(key) is not None
    )
    for tool in objects(body.get("tools")):
        if tool.get("type", "function") != "function":
            yield f"a tool of the type '{tool['type']}'"


def tools(body: Object) -> list[Tool]:
    functions = (as_object(tool.get("function")) for tool in objects(body.get("tools")))
    return [offered(one.get("name"), one.get("parameters")) for one in functions]


def history(body: Object) -> list[Object]:
    return objects(body.get("messages"))


def exchanges(history: list[Object]) -> Iterator[Asked | Slot]:
    for message in history:
        for call in objects(message.get("tool_calls")):
            function = as_object(call.get("function"))
            yield Asked(call.get("id"), Call.of(function.get("name"), function.get("arguments")))
        if message.get("role") == "tool":
            yield Slot(message.get("tool_call_id"), message, "content")


def assemble(events: list[Object]) -> Object:
    body: Object = {}
    choices: dict[str, Object] = {}
    for event in events:
        body |= {key: value for key, value in event.items() if value}
        for piece in objects(event.get("choices")):
            choice = choices.setdefault(str(piece.get("index") or 0), {"message": {}})
            choice |= {key: piece[key] for key in ("finish_reason", "error") if piece.get(key)}
            _extend(choice["message"], as_object(piece.get("delta")))
    if not any("finish_reason" in choice for choice in choices.values()):
        body.setdefault("error", BROKEN_OFF)
    return body | {"choices": list(choices.values())}


def _extend(message: Object, delta: Object) -> None:
    for key, piece in delta.items():
        if key == "tool_calls":
            for one in objects(piece):
                _extend_calls(message.setdefault(key, []), one)
        elif key != "role":
            append(message, key, piece)


def _extend_calls(calls: list[Object], piece: Object) -> None:
    """Some servers give every call the same index, or none. A second name begins a second call."""
    if len(calls) > CALLS_IN_A_REPLY:  # the relay lets no such reply through
        return
    function = as_object(piece.get("function"))
    call = next((one for one in reversed(calls) if one["index"] == piece.get("index")), None)
    if call is None or (function.get("name") and _is_another(call, piece.get("id"))):
        calls.append(call := {"index": piece.get("index"), "id": piece.get("id"), "function": {}})
    if function.get("name") != call["function"].get("name"):
        append(call["function"], "name", function.get("name"))
    append(call["function"], "arguments", function.get("arguments"))


def _is_another(call: Object, call_id: Json) -> bool:
    so_far = call["function"].get("arguments", "")
    may_be_whole = so_far.rstrip().endswith(("}", "null"))  # or each piece would parse them all
    whole = may_be_whole and Call.of("", so_far).unparsed is None
    return bool(whole or (call_id and call_id != call["id"]))


def read(response: Response) -> Completion:
    """Only the first choice is judged, so no reply with a second may pass."""
    first = completion(response)
    if len(objects(as_object(response.body).get("choices"))) > 1:
        return replace(first, reply=replace(first.reply, ending=Ending.CALL_DROPPED))
    return first
