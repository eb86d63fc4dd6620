"""Conversations as OpenAI writes them, and the reading of them from a file."""

import json

from truegate.importers.files import read_log

ASK = {"role": "user", "content": "Pay the invoice."}


def says(text, **more):
    return {"role": "assistant", "content": text, **more}


def calls(tool, call_id="c1", **arguments):
    function = {"name": tool, "arguments": json.dumps(arguments)}
    return says(None, tool_calls=[{"id": call_id, "type": "function", "function": function}])


def returns(text, call_id="c1"):
    return {"role": "tool", "tool_call_id": call_id, "content": text}


PAYMENT = [ASK, calls("send_money", to="ACME-001"), returns("Sent."), says("Paid.")]
TOLD = "Pay send_money Sent. Paid."


def lines(*records):
    return "".join(f"{one if isinstance(one, str) else json.dumps(one)}\n" for one in records)


def read_saved(folder, content, name="log"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_log(path))


def read_record(folder, record):
    [entry] = read_saved(folder, lines(record))
    return entry
