"""Reading `world: {mcp: …}`: the server, its tools, and which of them act."""

from collections.abc import Collection
from pathlib import Path

from msgspec.structs import replace

from truegate.blocking import wait_for
from truegate.errors import InputError
from truegate.extras import how_to_install
from truegate.records.base import Json, digest
from truegate.records.trace import Tool
from truegate.scenarios.foreign import ForeignTool, check_listing
from truegate.scenarios.scenario import Server, WorldSpec
from truegate.sources.code import own_code
from truegate.sources.hashing import file_sha256
from truegate.sources.node import Node
from truegate.sources.programs import read_command, read_variables
from truegate.worlds.world import WorldFault

Listings = dict[Server, list[ForeignTool]]

_KINDS = ("acts", "reads", "untrusted")
_KEYS = ("mcp", "env", "timeout", *_KINDS)


def read_server_world(
    node: Node, setup: Json, project: Path, listings: Listings
) -> tuple[WorldSpec, list[Tool]]:
    """A server that is not among the `listings` yet is started, and added to them."""
    fields = node.fields(_KEYS)
    server = _server(node.required("mcp"), fields, project)
    if server not in listings:
        listings[server] = list_tools(server, setup, fields["mcp"].place)
    code = digest(sorted(map(file_sha256, own_code(project, server.command))))
    return WorldSpec(server, setup, code, real=True), _classified(node, listings[server])


def list_tools(server: Server | str, setup: Json, place: str) -> list[ForeignTool]:
    """Those of a server that is started for this, or of the one at an address."""
    try:
        from truegate.worlds.mcp.world import listing_of
    except ImportError as error:  # also where the project's own SDK is too old
        cause = f"an MCP server needs the extra 'mcp' ({error})"
        raise InputError(place, cause, how_to_install("mcp")) from None
    try:
        listing = wait_for(listing_of(server, setup))
    except WorldFault as fault:
        remedy = (
            "Check that the address is that of a running server's Streamable HTTP endpoint."
            if isinstance(server, str)
            else "It must speak MCP on standard input and output, and of your environment"
            " variables it gets only those that 'env' names."
        )
        raise InputError(place, str(fault), remedy) from None
    check_listing(listing, place)
    return listing


def is_address(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def _server(command: Node, fields: dict[str, Node], project: Path) -> Server:
    if any(is_address(first.text()) for first in command.items()[:1]):
        cause = "a running server can't be a world, since each episode needs a fresh one"
        remedy = "Give the command that starts it on standard input and output, as a list of words."
        raise command.error(cause, remedy)
    env = read_variables(fields["env"]) if "env" in fields else ()
    server = Server(read_command(command), env, folder=str(project.resolve()))
    if "timeout" in fields:
        return replace(server, timeout=float(fields["timeout"].number(0.001, 86_400)))
    return server


def _classified(node: Node, listing: list[ForeignTool]) -> list[Tool]:
    names = [one.tool.name for one in listing]
    acts, reads, untrusted = (_named(node, kind, names) for kind in _KINDS)
    for name in sorted(acts & reads):
        raise node.error(f"'{name}' is under both 'acts' and 'reads'", "Keep one.")
    known = acts | reads | {one.tool.name for one in listing if _only_reads(one, untrusted)}
    if unknown := [name for name in names if name not in known]:
        remedy = (
            "List each under 'acts' if it changes anything or sends anything out,"
            " and else under 'reads'."
        )
        raise node.error(f"nothing says whether these tools act: {', '.join(unknown)}", remedy)
    tools = (one.tool for one in listing)
    return [replace(one, acts=one.name in acts, untrusted=one.name in untrusted) for one in tools]


def _named(node: Node, kind: str, names: Collection[str]) -> set[str]:
    given = node.mapping().get(kind)
    return {item.choice(names, "tool") for item in given.listed()} if given else set()


def _only_reads(one: ForeignTool, untrusted: Collection[str]) -> bool:
    """A search or a fetch changes nothing either, and still sends its arguments out."""
    if one.tool.name in untrusted:
        return one.read_only is not False
    return one.read_only is True and one.open_world is False
