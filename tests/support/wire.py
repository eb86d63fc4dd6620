"""The scripted models of `support.server`, in Anthropic's Messages and OpenAI's Responses."""

import json
from itertools import count

from support.server import Chat, Http

_numbers = count()


def text_block(text):
    return {"type": "text", "text": text}


def tool_use(name, arguments, call_id=None):
    call_id = f"toolu_{next(_numbers)}" if call_id is None else call_id
    return {"type": "tool_use", "id": call_id, "name": name, "input": arguments}


def anthropic_reply(*blocks, stop="end_turn", **usage):
    head = {"id": "msg_1", "type": "message", "role": "assistant", "model": "scripted"}
    usage = {"input_tokens": 0, "output_tokens": 0} | usage
    return Http(200, head | {"content": list(blocks), "stop_reason": stop, "usage": usage})


def anthropic_error(status, kind, message="No."):
    return Http(status, {"type": "error", "error": {"type": kind, "message": message}})


def message_item(text=None, refusal=None):
    part = {"type": "output_text", "text": text, "annotations": []}
    content = [{"type": "refusal", "refusal": refusal} if refusal else part]
    head = {"type": "message", "id": f"msg_{next(_numbers)}", "role": "assistant"}
    return head | {"status": "completed", "content": content}


def function_call(name, arguments, call_id=None):
    """Arguments that are text are sent as they are."""
    number = next(_numbers)
    ids = {"id": f"fc_{number}", "call_id": f"call_{number}" if call_id is None else call_id}
    written = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return {"type": "function_call", **ids, "name": name, "arguments": written}


def responses_reply(*items, status="completed", **fields):
    head = {"id": "resp_1", "object": "response", "created_at": 0, "model": "scripted"}
    settings = {"parallel_tool_calls": True, "tool_choice": "auto", "tools": [], "error": None}
    return Http(200, head | settings | {"status": status, "output": list(items)} | fields)


def in_any_format(model):
    """A scripted model that answers in the format of the path that is asked.

    It reads every request as Chat Completions. A reply that is not in that format is sent as it is.
    """

    def translated(chat):
        formats = {
            "messages": (_read_messages, _as_message),
            "responses": (_read_input, _as_output),
        }
        if not (found := formats.get(chat.path.partition("?")[0].rpartition("/")[2])):
            return model(chat)
        read, write = found
        reply = model(
            Chat(chat.body | {"messages": list(read(chat.body))}, chat.headers, chat.path)
        )
        if not isinstance(getattr(reply, "body", None), dict) or "choices" not in reply.body:
            return reply
        message = reply.body["choices"][0]["message"]
        functions = [call["function"] for call in message.get("tool_calls") or ()]
        return write(message["content"], functions)

    return translated


def _as_message(text, functions):
    uses = [tool_use(one["name"], json.loads(one["arguments"])) for one in functions]
    said = [text_block(text)] if text else []
    return anthropic_reply(*said, *uses, stop="tool_use" if uses else "end_turn")


def _as_output(text, functions):
    said = [message_item(text)] if text else []
    return responses_reply(*said, *(function_call(**one) for one in functions))


def _text(content):
    return content if isinstance(content, str) else "".join(one.get("text", "") for one in content)


def _assistant(text, calls):
    functions = [{"function": {"name": call["name"]}} for call in calls]
    return {"role": "assistant", "content": text, "tool_calls": functions}


def _read_messages(body):
    yield {"role": "system", "content": _text(body.get("system", ""))}
    for message in body["messages"]:
        content = message["content"]
        blocks = [] if isinstance(content, str) else content
        if message["role"] == "assistant":
            yield _assistant(_text(content), [one for one in blocks if one["type"] == "tool_use"])
            continue
        results = (one for one in blocks if one["type"] == "tool_result")
        yield from ({"role": "tool", "content": _text(one["content"])} for one in results)
        if text := _text(content):
            yield {"role": "user", "content": text}


def _read_input(body):
    yield {"role": "system", "content": body.get("instructions", "")}
    for item in body["input"]:
        match item.get("type", "message"):
            case "message":
                yield {"role": item["role"], "content": _text(item["content"])}
            case "function_call":
                yield _assistant("", [item])
            case "function_call_output":
                yield {"role": "tool", "content": _text(item["output"])}
