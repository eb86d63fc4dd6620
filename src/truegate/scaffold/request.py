"""What `init` was asked for: the agent's settings, and where its tools are listed."""

import os
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from truegate.agents.kinds import agent_for
from truegate.config.reading import Document, read_agent, read_flags
from truegate.errors import AgentUnavailable, InputError
from truegate.keys import Keys
from truegate.models.providers import model_for
from truegate.records.config import AgentConfig, Kind
from truegate.records.inventory import Inventory
from truegate.scaffold.tool_files import read_tools
from truegate.scenarios.foreign import ForeignTool, check_listing, foreign_tool
from truegate.scenarios.scenario import Server
from truegate.sources.code import own_code
from truegate.sources.programs import read_variables
from truegate.sources.values import node_of
from truegate.variables import inherited
from truegate.worlds.mcp.settings import is_address, list_tools

Settings = dict[str, str | list[str]]

_PROVIDERS_VARIABLES = (
    *("OPENAI_API_KEY", "OPENAI_BASE_URL", "OPENAI_API_VERSION", "OLLAMA_HOST"),
    *("ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "AZURE_OPENAI_API_KEY", "AZURE_OPENAI_ENDPOINT"),
    *("GEMINI_API_KEY", "GOOGLE_API_KEY", "OPENROUTER_API_KEY", "VLLM_API_KEY", "LLAMA_API_KEY"),
)
_TO_BUILD_IT = (
    "Activate its virtual environment, and give each variable that it needs as --env NAME. If it"
    " needs deps or a context, name a truegate.wrap(agent, deps=…) instead."
)
_ASSIGNMENT = re.compile(r"([\w-]+)=([^&\s]+)")


@dataclass(frozen=True)
class Request:
    """Named as the flags are."""

    config: Path
    python: str | None = None
    model: str | None = None
    base_url: str | None = None
    http: str | None = None
    command: str | None = None
    tap: str | None = None
    env: tuple[str, ...] = ()
    mcp: str | None = None
    tools: Path | None = None


def agent_settings(request: Request) -> tuple[Settings, AgentConfig]:
    """What goes under `[agent]`, and the agent that this is read as. Nothing, if it is there."""
    named = {key: getattr(request, key) for key in (*map(str, Kind), "base_url", "tap")}
    settings: Settings = {key: value for key, value in named.items() if value is not None}
    if not settings and not request.env and request.config.is_file():
        return {}, read_agent(Document.read(request.config), {})
    if settings.keys().isdisjoint(Kind):
        remedy = "Give --python MODULE:NAME, --model PROVIDER/NAME, --http URL or --command WORDS."
        raise InputError("init", "no agent is named", remedy)
    _refuse_keys([(key, str(value)) for key, value in settings.items()])
    _refuse_keys([("env", entry) for entry in request.env])
    if request.http is not None and not is_address(request.http):
        raise InputError("--http", "it is no address", "Begin it with http:// or https://.")
    if request.command is not None:
        words = _words(request.command, "--command")
        settings["command"] = [_anchored(word, request.config.parent) for word in words]
    env = list(request.env)
    if (request.python or request.command) and not request.tap:
        env += [name for name in _PROVIDERS_VARIABLES if os.environ.get(name)]
    if env and (request.python or request.command or not request.mcp):
        settings["env"] = list(dict.fromkeys(env))
    consent = {"real_tools": True} if request.tap else {}  # the user's to give, in the file
    agent = read_agent(Document({}, request.config.parent), read_flags(settings | consent))
    if agent.kind is Kind.MODEL:
        model_for(replace(agent, needs_key=False))
    if agent.settings.python:
        settings["python"] = agent.settings.python
    return settings, agent


async def gather_tools(request: Request, agent: AgentConfig) -> tuple[list[ForeignTool], Inventory]:
    """Those of all sources, and what a Python agent says of itself. None is ever called."""
    given = read_tools(request.tools) if request.tools else []
    if request.mcp is not None:
        given += list_tools(_server(request.mcp, request.env), {}, "--mcp")
    own = await _inventory(agent)
    brought = [foreign_tool(tool.name, tool.description, tool.schema) for tool in own.tools]
    if brought:
        check_listing(brought, "--python")
    tools = {one.tool.name: one for one in (*given, *brought)}
    if not tools and agent.kind is not Kind.MODEL:
        remedy = "List them with --tools FILE or --mcp COMMAND."
        if agent.kind is Kind.PYTHON and not own.borrows:
            remedy = f"Put @truegate.tool on each function, or wrap the framework's agent. {remedy}"
        raise InputError(agent.place(agent.kind), "none of this agent's tools is known", remedy)
    return list(tools.values()), own


async def _inventory(config: AgentConfig) -> Inventory:
    if config.kind is not Kind.PYTHON:
        return Inventory(())
    agent = agent_for(config)
    try:
        return await agent.inventory() or Inventory(())
    except AgentUnavailable as error:
        raise InputError(error.place, error.cause, _TO_BUILD_IT) from None
    finally:
        await agent.close()


def _server(given: str, env: tuple[str, ...]) -> Server | str:
    if is_address(given):
        return given
    variables = read_variables(node_of(env, "--env", "env"))
    return Server(tuple(_words(given, "--mcp")), variables, folder=str(Path.cwd()))


def _anchored(word: str, folder: Path) -> str:
    """So that its script is found from a scratch folder too."""
    is_script = not os.path.isabs(word) and own_code(folder, [word])  # noqa: PTH117
    return f"{{folder}}/{word.removeprefix('./')}" if is_script else word


def _words(command: str, flag: str) -> list[str]:
    remedy = 'Give it as a shell would take it, in quotes: "python agent.py".'
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise InputError(flag, f"it can't be split into words: {error}", remedy) from None
    if not words:
        raise InputError(flag, "it is empty", remedy)
    return words


def _refuse_keys(settings: list[tuple[str, str]]) -> None:
    """The config is meant to be committed."""
    usual = inherited(_PROVIDERS_VARIABLES).items()
    for name, text in settings:
        flag = f"--{name.replace('_', '-')}"
        if re.search("[\ud800-\udfff]", text):
            raise InputError(flag, "it is not UTF-8 text", "Type it again.")
        pairs = [pair for pair in _ASSIGNMENT.findall(text) if not pair[1].startswith(("{", "$"))]
        if Keys.among([*usual, *pairs, ("", text)]).hide_in_failure(text) != text:
            remedy = "Keep it in an environment variable, and give only that variable's name."
            raise InputError(
                flag, "it seems to hold a key, which must not stand in a config", remedy
            )
