"""The traces in one file, whatever its format."""

import json
from collections.abc import Iterator
from pathlib import Path

from truegate.importers.entry import Entry
from truegate.importers.transcript import Transcript
from truegate.sources.yaml import read_yaml


def read_log(path: Path) -> Iterator[Entry]:
    """Nothing, if the file is no log at all."""
    if path.suffix == ".yaml":
        documents = [one.plain() for one in read_yaml(path, "a log")]
    else:
        documents = [json.loads(line) for line in path.read_text().splitlines()]
    for document in documents:
        log = Transcript()
        for message in document["messages"]:
            text = message.get("content") or ""
            if message["role"] == "tool":
                log.result(text, message.get("tool_call_id"))
            else:
                {"system": log.system, "user": log.user, "assistant": log.reply}[message["role"]](
                    text
                )
            for call in message.get("tool_calls") or ():
                function = call.get("function", call)
                log.call(function["name"], function.get("arguments"), call.get("id"))
        yield Entry(str(path), log.trace(), name=document.get("id", ""), document=document)
