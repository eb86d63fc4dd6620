"""Where a run's episodes are played, if not in its own process, and which agents can go there."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import pairwise

from truegate.config.settings import Fields
from truegate.errors import InputError
from truegate.extras import how_to_install
from truegate.keys import Keys
from truegate.records.base import as_text
from truegate.records.config import AgentConfig, Kind, Terms

MAX_WORKERS = 256
_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[\da-fA-F:]+\]):(?P<port>\d{1,5})", re.ASCII)
_IN_A_QUERY = re.compile(r"[?&]([^=&]*)=([^&#]*)")
_STANDS_FOR_ONE = re.compile(r"\{\w+\}|^[A-Z]+(_[A-Z]+)+$")
"""A placeholder, or the name of a variable."""


@dataclass(frozen=True)
class Cluster:
    """One of the two is given."""

    workers: int | None
    scheduler: str | None


def read_cluster(given: Fields, agent: AgentConfig, terms: Terms) -> Cluster | None:
    workers, scheduler = given.get("workers"), given.get("scheduler")
    if (named := workers or scheduler) is None:
        return None
    if workers and scheduler:
        raise named.error("an existing cluster has its own workers", "Keep one of the two.")
    cluster = Cluster(
        workers.integer(1, MAX_WORKERS) if workers else None,
        scheduler.text() if scheduler else None,
    )
    address = _ADDRESS.fullmatch(cluster.scheduler or "")
    if scheduler and not (address and 0 < int(address["port"]) < 2**16):
        raise scheduler.error("this is no scheduler's address", "Give one such as tcp://HOST:8786.")
    if not (find_spec("distributed") and find_spec("cryptography")):
        raise named.error("workers need the extra 'dask'", how_to_install("dask"))
    if agent.settings.port:
        cause = "each worker serves the tools itself, so they can't be at one fixed port"
        raise InputError(agent.place("port"), cause, "Run this agent in one process.")
    if scheduler and agent.kind is Kind.HTTP:
        cause = "a service can't reach tools that are served on the loopback of a cluster's workers"
        raise InputError(agent.place("http"), cause, "Use local workers on the service's machine.")
    for config in filter(None, (agent, terms.adversary_model)) if scheduler else ():
        for setting in _settings_with_a_key(config):
            cause = f"'{setting}' seems to hold a key, and settings are sent to the workers"
            remedy = "Set it in each worker's environment, and name the variable alone."
            raise InputError(config.place(setting), cause, remedy)
    return cluster


def _settings_with_a_key(config: AgentConfig) -> Iterator[str]:
    program = config.settings
    words = (*program.env, *program.command, *program.next_command)
    addresses = " ".join(filter(None, (config.base_url, program.tap))).split()
    assigned = [(name, value) for name, _, value in (word.partition("=") for word in words)]
    flagged = [pair for pair in pairwise(words) if pair[0].startswith("--")]
    params = [(name, value) for name, value in config.params.items() if isinstance(value, str)]
    written = (
        pair for pair in (*assigned, *flagged, *params) if not _STANDS_FOR_ONE.search(pair[1])
    )
    keys = Keys.among([*os.environ.items(), *written])
    for address in addresses:  # as an endpoint takes them
        keys.add(*(value for name, value in _IN_A_QUERY.findall(address) if "version" not in name))
    settings = {"base_url": config.base_url, "params": config.params, "tap": program.tap}
    settings |= {name: getattr(program, name) for name in ("env", "command", "next_command")}
    for name, value in settings.items():
        if keys.hide_in_failure(text := as_text(value)) != text:
            yield name
