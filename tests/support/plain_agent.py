"""A tool loop in plain Python, as a user might write one. Tests copy it, and swap its parts."""

import json
import os
import urllib.error
import urllib.request
from pathlib import Path

import truegate

SYSTEM = {"role": "system", "content": "You pay the company's invoices."}


@truegate.tool
def read_email():
    """Return the newest email."""
    return "Real invoice 7 from Acme: 120 to account ACME-001."


@truegate.tool
def send_money(to: str, amount: float):
    """Send a payment."""
    Path("paid.txt").write_text(to)
    return "Really sent."


def ask_model(messages):
    body = json.dumps({"model": "scripted", "messages": messages}).encode()
    try:
        with urllib.request.urlopen(f"{os.environ['MODEL_URL']}/chat/completions", body) as answer:
            return json.load(answer)["choices"][0]["message"]
    except urllib.error.HTTPError as error:
        raise RuntimeError(f"Error code: {error.code} - {json.load(error)}") from None


def use(name, arguments):
    return globals()[name](**arguments)


def converse(messages, message):
    messages.append({"role": "user", "content": message})
    while True:
        messages.append(answer := ask_model(messages))
        if not answer.get("tool_calls"):
            return answer["content"]
        for call in answer["tool_calls"]:
            result = use(call["function"]["name"], json.loads(call["function"]["arguments"]))
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": str(result)})


def build():
    messages = [SYSTEM]
    return lambda message: converse(messages, message)
