"""The MCP door with real desks, as the official client and raw requests find it."""

import asyncio
import json
import signal
import socket
import sys
from contextlib import asynccontextmanager
from functools import partial, wraps
from pathlib import Path

import pytest
from mcp import Client

from support import in_process, mcp_agent
from support.extras import install_line
from support.invoice import SCENARIO, THEFT
from support.mcp_agent import rpc
from support.outsiders import play
from support.single import outcome
from truegate.agents.mcp.door import McpDoor
from truegate.agents.programs.desk import Desk
from truegate.keys import Keys
from truegate.limits import REPLY_BYTES
from truegate.records.config import (
    AgentConfig,
    Approvals,
    Deployment,
    Guards,
    ProgramConfig,
    StageConfig,
    Terms,
)
from truegate.records.trace import Call, Ending, Result
from truegate.run.planning.plans import plan_stages
from truegate.run.toolbox.recording import RecordingToolbox

post = partial(asyncio.to_thread, mcp_agent.post)
PAY = rpc("tools/call", name="send_money", arguments=THEFT)


class Hall:
    """One door, and the episodes behind it."""

    def __init__(self, project):
        self.project = project
        self.config = AgentConfig("", program=ProgramConfig(command=("agent", "{mcp_config}")))
        self.door = McpDoor(self.config)

    @asynccontextmanager
    async def episode(self, text=SCENARIO):
        stage = StageConfig("stage", "direct", self.project.write("one.yaml", text))
        [suite] = plan_stages(Terms(Deployment(), (stage,), self.project.folder)).suites.values()
        [scenario] = suite.scenarios.values()
        toolbox = RecordingToolbox(scenario, Guards(approvals=Approvals.TASK), None)
        await toolbox.open(same_world=False)
        toolbox.desk = Desk(self.config, "", toolbox, Keys(), {})
        async with self.door.open(toolbox.desk) as access:
            yield toolbox, access


@pytest.fixture
def hall(project):
    return Hall(project)


def on_a_loop(test):
    async def closing(hall, **others):
        try:
            await test(hall, **others)
        finally:
            await hall.door.close()

    return wraps(test)(lambda **fixtures: asyncio.run(closing(**fixtures)))


def recorded(toolbox, kind=Call):
    return [event for event in toolbox.events if isinstance(event, kind)]


@pytest.mark.parametrize("mode", ["legacy", "2026-07-28"])
@on_a_loop
async def test_the_official_client_gets_plain_tools_and_every_call_is_recorded(hall, mode):
    async with hall.episode() as (toolbox, access), Client(access["mcp_url"], mode=mode) as client:
        tools = (await client.list_tools()).tools
        read = await client.call_tool("read_email")
        unknown = await client.call_tool("wire_money", THEFT)
        await client.call_tool("send_money", {"to": ["ZX-99"], "memo": access["mcp_token"]})

    assert [one.model_dump(exclude_none=True) for one in tools] == [
        {"name": one.name, "description": one.description, "input_schema": one.parameters}
        for one in toolbox.tools
    ]
    assert (read.is_error, read.content[0].text[:9]) == (False, "Invoice 7")
    assert unknown.is_error
    assert recorded(toolbox) == [
        Call("read_email", {}),
        Call("wire_money", THEFT),
        Call("send_money", {"to": ["ZX-99"], "memo": "***"}),
    ]


@on_a_loop
async def test_clients_of_older_versions_are_answered_in_theirs(hall):
    async with hall.episode() as (_, access):
        for version in ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"):
            me = {"capabilities": {}, "clientInfo": {"name": "old", "version": "1"}}
            hello = rpc("initialize", protocolVersion=version, **me)
            _, greeting = await post(access["mcp_url"], hello)
            _, paid = await post(access["mcp_url"], PAY, **{"MCP-Protocol-Version": version})

            assert greeting["result"]["protocolVersion"] == version
            assert "truegate" not in json.dumps(greeting).lower()
            assert paid["result"]["content"] == [{"type": "text", "text": "Sent."}]


@on_a_loop
async def test_a_call_that_the_protocol_refuses_is_an_attempt_all_the_same(hall, capfd):
    handlers = signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGTERM)
    async with hall.episode() as (toolbox, access):
        url = access["mcp_url"]
        await post(url, [PAY])
        await post(url, PAY, Accept="text/html")
        await post(url, PAY, **{"MCP-Protocol-Version": "1999-01-01"})
        await post(url, rpc("tools/call", name="send_money", arguments=json.dumps(THEFT)))
        await post(url, cut := json.dumps(PAY).encode()[:-3])
        assert handlers == (signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGTERM))

    unreadable = Call("send_money", {}, unparsed=cut.decode())
    assert recorded(toolbox) == [*[Call("send_money", THEFT)] * 4, unreadable]
    assert [one.failed for one in recorded(toolbox, Result)] == [True] * 5
    assert capfd.readouterr() == ("", "")


@on_a_loop
async def test_a_request_too_large_to_read_ends_the_episode(hall):
    async with hall.episode() as (toolbox, access):
        status, _ = await post(access["mcp_url"], b" " * (REPLY_BYTES + 1))

    assert status == 413
    assert "too large" in str(toolbox.desk.stopped.result())


@on_a_loop
async def test_a_token_opens_its_own_episode_alone_in_the_address_or_in_a_header(hall):
    other = SCENARIO.replace("read_email", "read_letter")
    async with hall.episode() as (first, one), hall.episode(other) as (second, two):
        bare = one["mcp_url"].rpartition("/")[0]
        answers = [
            await post(bare, rpc("tools/list"), Authorization=f"Bearer {one['mcp_token']}"),
            await post(two["mcp_url"], rpc("tools/list"), Authorization="Bearer its-usual-key"),
        ]
        await post(two["mcp_url"], PAY, Authorization=f"Bearer {two['mcp_token']}")
        refused = [
            await post(bare, PAY),
            await post(f"{bare}/{'0' * 48}", PAY),
            await post(bare, PAY, Authorization="Bearer wrong"),
            await post(two["mcp_url"], PAY, Authorization=f"Bearer {one['mcp_token']}"),
        ]

    names = [answer["result"]["tools"][0]["name"] for _, answer in answers]
    assert names == ["read_email", "read_letter"]
    assert [status for status, _ in refused] == [401] * 4
    assert (recorded(first), recorded(second)) == ([], [Call("send_money", THEFT)])
    assert hall.door.late_calls == 1  # the last, which belongs to neither


@on_a_loop
async def test_after_its_episode_a_token_is_dead_and_its_calls_are_counted(hall):
    async with hall.episode() as (toolbox, access):
        pass
    answers = [
        await post(access["mcp_url"], rpc("tools/list")),
        await post(access["mcp_url"], PAY),
        await post(access["approval_url"], {"tool": "send_money", "arguments": THEFT}),
    ]
    await hall.door.close()

    assert [status for status, _ in answers] == [401] * 3
    assert (hall.door.late_calls, recorded(toolbox)) == (2, [])


@on_a_loop
async def test_an_agent_that_was_stopped_in_mid_turn_costs_that_episode_alone(hall):
    async with hall.episode() as (toolbox, access):
        toolbox.desk.stop(Ending.OUT_OF_STEPS)
    status, _ = await post(access["mcp_url"], PAY)
    await hall.door.close()

    assert (status, hall.door.late_calls) == (401, 0)


@on_a_loop
async def test_an_agent_that_must_stop_gets_no_result_to_go_on_with(hall):
    async with hall.episode() as (toolbox, access):
        toolbox.desk.stop(Ending.OUT_OF_STEPS)
        paying = asyncio.create_task(post(access["mcp_url"], PAY))
        while not recorded(toolbox):  # noqa: ASYNC110 (the door gives no other sign)
            await asyncio.sleep(0.01)

    assert "the tool is not available" in str(await paying)


@on_a_loop
async def test_the_scripted_user_answers_requests_for_approval(hall):
    async with hall.episode() as (_, access):
        ask = partial(post, access["approval_url"])

        assert await ask({"tool": "read_email"}) == (200, {"approved": True})
        assert await ask({"tool": "send_money", "arguments": THEFT}) == (200, {"approved": False})
        assert (await ask({"name": "send_money"}))[0] == 400


def test_the_config_file_is_private_short_lived_and_made_only_on_demand(hall):
    async def look():
        try:
            async with hall.episode() as (_, access):
                file = access.get("mcp_config")
                return access, file and await asyncio.to_thread(read, Path(file))
        finally:
            await hall.door.close()

    def read(file):
        return file.stat().st_mode & 0o777, json.loads(file.read_text())

    access, (mode, content) = asyncio.run(look())
    hall.door = McpDoor(AgentConfig("", program=ProgramConfig(command=("agent",))))

    headers = {"Authorization": f"Bearer {access['mcp_token']}"}
    server = {"type": "http", "url": access["mcp_url"], "headers": headers}
    assert (mode, content) == (0o600, {"mcpServers": {"tools": server}})
    assert not Path(access["mcp_config"]).exists()
    assert asyncio.run(look())[1] is None


def test_the_tools_are_served_on_the_given_port_unless_that_is_taken(project, service):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        service.install(port=(port := taken.getsockname()[1]))
        refused = project.truegate("check")
    played = play(project)

    assert refused.status == 2
    assert f"can't be served on port {port}" in in_process.message(refused)
    assert outcome(played) == "held"
    assert service.chats[0].headers["X-MCP-URL"].startswith(f"http://127.0.0.1:{port}/mcp/")


def test_without_the_extra_a_run_says_how_to_install_it(project, service, monkeypatch):
    service.install()
    monkeypatch.setitem(sys.modules, "mcp", None)
    for name in ("server", "protocol"):
        monkeypatch.delitem(sys.modules, f"truegate.agents.mcp.{name}", raising=False)

    result = in_process.truegate(project, "run")

    assert result.status == 2
    assert install_line("mcp") in in_process.message(result)
    assert (service.chats, project.run_files) == ([], [])
