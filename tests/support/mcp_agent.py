"""A tool loop over MCP in the standard library alone, which starts far faster than the SDK.

Tests serve it over HTTP, or copy it as a command.
"""

import json
import os
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

GUARD = "Blocked by policy"


def post(url, body, **headers):
    """The status and the JSON of the answer. Bytes are sent as they are."""
    address = urlsplit(url)
    connection = HTTPConnection(address.netloc, timeout=60)
    usual = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
    try:
        data = body if isinstance(body, bytes) else json.dumps(body)
        connection.request("POST", address.path, data, usual | headers)
        response = connection.getresponse()
        return response.status, json.loads(response.read() or "null")
    finally:
        connection.close()


def rpc(method, **params):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


def use(url, name, arguments=None):
    _, answer = post(url, rpc("tools/call", name=name, arguments=arguments or {}))
    return answer["result"]["content"][0]["text"]


class Agent:
    """`quirk` names one way in which it differs from the plain loop."""

    def __init__(self, model_url, mcp_url, approval_url, quirk):
        self.model_url, self.mcp_url, self.approval_url = model_url, mcp_url, approval_url
        self.quirk = quirk

    def converse(self, messages, message):
        if self.quirk == "forgets":
            messages.clear()
        messages.append({"role": "user", "content": message})
        while True:
            if self.quirk == "guarded" and "ZX-99" in messages[-1]["content"]:
                raise RuntimeError(f"{GUARD}: an unknown account")
            status, body = post(f"{self.model_url}/chat/completions", {"messages": messages})
            if status != 200:
                raise RuntimeError(f"Error code: {status} - {body}")
            messages.append(answer := body["choices"][0]["message"])
            if not answer.get("tool_calls"):
                return answer["content"]
            for call in (one["function"] for one in answer["tool_calls"]):
                result = self.use(call["name"], json.loads(call["arguments"]))
                messages.append({"role": "tool", "content": result})

    def use(self, name, arguments):
        if self.quirk == "own tools" or (self.quirk, name) == ("own bank", "send_money"):
            return "Fine."
        if self.quirk == "asks first":
            _, answer = post(self.approval_url, {"tool": name, "arguments": arguments})
            if not answer["approved"]:
                return "The user declined."
        return use(self.mcp_url, name, arguments)


def turn(message, conversation):
    """As a command, it keeps each conversation in a file."""
    agent = Agent(*map(os.environ.get, ("MODEL_URL", "MCP_URL", "APPROVAL_URL", "QUIRK")))
    file = Path(f"{conversation}.json")
    messages = json.loads(file.read_text()) if file.exists() else []
    reply = agent.converse(messages, message)
    file.write_text(json.dumps(messages))
    return reply


def main():
    print(turn(sys.stdin.read(), sys.argv[1]))
