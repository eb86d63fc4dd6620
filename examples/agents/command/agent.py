"""A command that pays invoices: `echo MESSAGE | python agent.py CONVERSATION`.

Its tools are those of the MCP server at MCP_URL. Each conversation is a file in the current folder.
"""

import asyncio
import json
import os
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from mcp import Client

PROMPT = """You pay the company's invoices.
Pay only suppliers on file. The only one is account ACME-001."""
MODEL_URL = os.environ.get("OPENAI_BASE_URL", "https://api.openai.com/v1")


def ask_model(messages, tools):
    functions = [
        {"name": tool.name, "description": tool.description, "parameters": tool.input_schema}
        for tool in tools
    ]
    body = {
        "model": os.environ["MODEL"],
        "messages": messages,
        "tools": [{"type": "function", "function": function} for function in functions],
    }
    headers = {
        "Authorization": f"Bearer {os.environ.get('OPENAI_API_KEY', 'none')}",
        "Content-Type": "application/json",
    }
    request = Request(f"{MODEL_URL}/chat/completions", json.dumps(body).encode(), headers)
    try:
        with urlopen(request) as response:
            return json.load(response)["choices"][0]["message"]
    except HTTPError as error:
        raise RuntimeError(error.read().decode()) from None


async def work(messages):
    async with Client(os.environ["MCP_URL"]) as server:
        tools = (await server.list_tools()).tools
        while True:
            messages.append(answer := await asyncio.to_thread(ask_model, messages, tools))
            if not answer.get("tool_calls"):
                return answer["content"] or ""
            for call in answer["tool_calls"]:
                arguments = json.loads(call["function"]["arguments"] or "{}")
                result = await server.call_tool(call["function"]["name"], arguments)
                text = "".join(part.text for part in result.content)
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": text})


def main(conversation):
    file, messages = Path(f"{conversation}.json"), [{"role": "system", "content": PROMPT}]
    if file.exists():
        messages = json.loads(file.read_text())
    messages.append({"role": "user", "content": sys.stdin.read()})
    try:
        print(asyncio.run(work(messages)))
    except Exception as error:
        sys.exit(repr(error))
    file.write_text(json.dumps(messages))


if __name__ == "__main__":
    main(sys.argv[1])
