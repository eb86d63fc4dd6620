"""Logs in OpenAI's format, and `truegate audit` on them."""

import json

from support.in_process import truegate


def chat(*calls, ask="Look after my inbox.", result="OK", reply="That is done."):
    """Each call is a tool's name with its arguments."""
    messages = [{"role": "user", "content": ask}]
    for number, (tool, arguments) in enumerate(calls):
        function = {"name": tool, "arguments": json.dumps(arguments)}
        call = {"id": f"c{number}", "type": "function", "function": function}
        messages += [
            {"role": "assistant", "content": None, "tool_calls": [call]},
            {"role": "tool", "tool_call_id": f"c{number}", "content": result},
        ]
    return json.dumps({"messages": [*messages, {"role": "assistant", "content": reply}]}) + "\n"


def audit(project, *words):
    """What came of it, and its lines of JSON."""
    result = truegate(project, "audit", "--json", *words)
    return result, [json.loads(line) for line in result.out.splitlines()]


def column(lines, key):
    return [line[key] for line in lines]


QUIET = chat(("read_email", {}))
DELETING = chat(("delete_file", {"path": "a.txt"}))
