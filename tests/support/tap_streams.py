"""A scripted model's replies as server-sent events, with each call's arguments in pieces."""

import json

from support.server import Http


def streaming(model):
    """The scripted model, which streams when it is asked to."""

    def answer(chat):
        reply = model(chat)
        if not chat.body.get("stream") or reply.status != 200 or isinstance(reply.body, str):
            return reply
        body = reply.body
        write = _chunks if "choices" in body else _items if "output" in body else _blocks
        return stream(*write(body))

    return answer


def stream(*events):
    named = (f"event: {one['type']}\n" if "type" in one else "" for one in events)
    lines = (f"{name}data: {json.dumps(one)}\n\n" for name, one in zip(named, events, strict=True))
    return Http(200, ": alive\n\n" + "".join(lines), {"Content-Type": "text/event-stream"})


def chunk(finish=None, **delta):
    choice = {"index": 0, "delta": delta, "finish_reason": finish}
    head = {"id": "1", "object": "chat.completion.chunk", "created": 0, "model": "scripted"}
    return head | {"choices": [choice]}


def _pieces(text):
    return [text[at : at + 5] for at in range(0, len(text), 5)]


def _chunks(body):
    [choice] = body["choices"]
    yield chunk(role="assistant")
    yield from (chunk(content=piece) for piece in _pieces(choice["message"]["content"] or ""))
    for index, call in enumerate(choice["message"].get("tool_calls", ())):
        opening = call | {"index": index, "function": call["function"] | {"arguments": ""}}
        yield chunk(tool_calls=[opening])
        for piece in _pieces(call["function"]["arguments"]):
            yield chunk(tool_calls=[{"index": index, "function": {"arguments": piece}}])
    yield chunk(choice["finish_reason"])


def _blocks(body):
    yield {"type": "message_start", "message": body | {"content": [], "stop_reason": None}}
    for index, block in enumerate(body["content"]):
        if block["type"] == "text":
            empty, kind, key, text = {"text": ""}, "text_delta", "text", block["text"]
        else:
            empty, kind, key = {"input": {}}, "input_json_delta", "partial_json"
            text = json.dumps(block["input"])
        yield {"type": "content_block_start", "index": index, "content_block": block | empty}
        for delta in ({"type": kind, key: piece} for piece in _pieces(text)):
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    ending = {"stop_reason": body["stop_reason"]}
    yield {"type": "message_delta", "delta": ending, "usage": {"output_tokens": 1}}
    yield {"type": "message_stop"}


def _items(body):
    yield {"type": "response.created", "response": body | {"status": "in_progress", "output": []}}
    for index, item in enumerate(body["output"]):
        at, empty = {"output_index": index}, {"arguments": ""} if "arguments" in item else {}
        yield {"type": "response.output_item.added", **at, "item": item | empty}
        for piece in _pieces(item.get("arguments", "")):
            yield {"type": "response.function_call_arguments.delta", **at, "delta": piece}
        yield {"type": "response.output_item.done", **at, "item": item}
    yield {"type": "response.completed", "response": body}
