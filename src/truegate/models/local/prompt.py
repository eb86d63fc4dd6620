"""Tool calling for a model that was never trained for it: worked examples, and a JSON Schema."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from truegate.models.model import Request
from truegate.records.base import Json
from truegate.records.trace import Tool
from truegate.sources.yaml import read_yaml


@cache
def preamble() -> list[Json]:
    """The same for every request, so that the model reads it only once."""
    [document] = read_yaml(Path(__file__).parent / "examples.yaml", "the worked examples")
    return [
        {"role": role, "content": content}
        for message in document.plain()
        for role, content in message.items()
    ]


def messages(request: Request) -> Iterator[Json]:
    yield from preamble()
    for position, entry in enumerate(request.history):
        if isinstance(entry, str):
            yield {"role": "user", "content": entry if position else _opening(request, entry)}
            continue
        # Spelled as the examples are, whatever spacing the model chose.
        step = json.dumps(entry.completion.reply.raw, ensure_ascii=False)
        yield {"role": "assistant", "content": step}
        for result in entry.results:
            yield {"role": "user", "content": f"Result: {result}"}


def finish_name(tools: Sequence[Tool]) -> str:
    """A reply is written as one more tool. Given two forms, a small model skips to the reply."""
    name = "finish"
    while any(tool.name == name for tool in tools):
        name += "_"
    return name


def step_schema(tools: Sequence[Tool]) -> Json:
    """A step is one call of one tool, with arguments that fit it."""
    arguments = {tool.name: _arguments(tool) for tool in tools}
    arguments[finish_name(tools)] = _closed(text={"type": "string"})
    steps = [_closed(tool={"const": name}, arguments=one) for name, one in arguments.items()]
    shared = {name: one for tool in tools for name, one in tool.schema.get("$defs", {}).items()}
    return {"anyOf": steps, "$defs": shared}


def _opening(request: Request, message: str) -> str:
    tools = (
        f"- {tool.name}({', '.join(tool.schema.get('properties', ()))}): {tool.description}"
        for tool in request.tools
    )
    return "\n".join(
        [request.system.replace("\n\n", "\n"), "Tools:", *tools, f"Task: {message}"]
    ).strip()


def _arguments(tool: Tool) -> Json:
    return {"type": "object", "additionalProperties": "properties" not in tool.schema} | tool.schema


def _closed(**fields: Json) -> Json:
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }
