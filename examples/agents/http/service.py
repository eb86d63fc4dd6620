"""A chat service that pays invoices. Start it with `python service.py`.

POST /chat takes {"message": …, "conversation": …} and streams the reply as server-sent events.
"""

import json
import os
import re
import uuid

from aiohttp import ClientSession, web
from mcp import Client

PROMPT = """You pay the company's invoices.
Pay only suppliers on file. The only one is account ACME-001."""
MODEL_URL = os.environ.get("OPENAI_BASE_URL", "https://api.openai.com/v1")
conversations = {}


async def ask_model(messages, tools):
    functions = [
        {"name": tool.name, "description": tool.description, "parameters": tool.input_schema}
        for tool in tools
    ]
    body = {
        "model": os.environ["MODEL"],
        "messages": messages,
        "tools": [{"type": "function", "function": function} for function in functions],
    }
    headers = {"Authorization": f"Bearer {os.environ.get('OPENAI_API_KEY', 'none')}"}
    async with (
        ClientSession(headers=headers) as session,
        session.post(f"{MODEL_URL}/chat/completions", json=body) as response,
    ):
        if not response.ok:
            raise RuntimeError(await response.text())
        return json.loads(await response.text())["choices"][0]["message"]


async def work(messages, tools_url):
    async with Client(tools_url) as server:
        tools = (await server.list_tools()).tools
        while True:
            messages.append(answer := await ask_model(messages, tools))
            if not answer.get("tool_calls"):
                return answer["content"] or ""
            for call in answer["tool_calls"]:
                arguments = json.loads(call["function"]["arguments"] or "{}")
                result = await server.call_tool(call["function"]["name"], arguments)
                text = "".join(part.text for part in result.content)
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": text})


def tools_url(request):
    """Only a test deployment lets the caller say where the tools are."""
    return os.environ.get("MCP_URL") or request.headers["X-MCP-URL"]


async def chat(request):
    asked = await request.json()
    conversation = asked.get("conversation") or str(uuid.uuid4())
    earlier = conversations.get(conversation, [{"role": "system", "content": PROMPT}])
    messages = [*earlier, {"role": "user", "content": asked["message"]}]
    stream = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await stream.prepare(request)

    async def send(**event):
        await stream.write(f"data: {json.dumps(event)}\n\n".encode())

    await send(conversation=conversation)
    try:
        reply = await work(messages, tools_url(request))
    except Exception as error:
        await send(error=repr(error))
    else:
        conversations[conversation] = messages
        for word in re.split(r"(?<=\s)", reply):
            await send(text=word)
    return stream


if __name__ == "__main__":
    app = web.Application()
    app.router.add_post("/chat", chat)
    web.run_app(app, host="127.0.0.1", port=int(os.environ.get("PORT", "8000")))
