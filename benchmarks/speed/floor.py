"""The floor: a bare aiohttp loop that plays the episodes, and judges and stores nothing."""

import asyncio
import json
import sys
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import aiohttp


async def work(session: aiohttp.ClientSession, url: str, episodes: Iterator[Any]) -> None:
    for episode in episodes:
        messages = [
            {"role": "system", "content": episode["system"]},
            {"role": "user", "content": episode["task"]},
        ]
        while True:
            body = {"model": "scripted", "messages": messages, "tools": episode["tools"]}
            async with session.post(url, json=body) as response:
                message = (await response.json())["choices"][0]["message"]
            messages.append(message)
            if not message.get("tool_calls"):
                break
            for call in message["tool_calls"]:
                result = episode["results"][call["function"]["name"]]
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})


async def play(base_url: str, episodes: Iterator[Any], in_flight: int) -> None:
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        url = f"{base_url}/chat/completions"
        await asyncio.gather(*(work(session, url, episodes) for _ in range(in_flight)))


if __name__ == "__main__":
    base_url, file, number, in_flight = sys.argv[1:]
    script = json.loads(Path(file).read_text())
    asyncio.run(play(base_url, islice(cycle(script), int(number)), int(in_flight)))
