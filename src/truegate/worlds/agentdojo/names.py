"""How AgentDojo's suites are named where a folder of scenarios could be."""

from pathlib import Path

from truegate.errors import InputError, suggest

AGENTDOJO = "agentdojo"
SUITES = ("banking", "slack", "travel", "workspace")

_ALL = "all"


def names_agentdojo(suite: Path) -> bool:
    """By the last part, since a config joins each suite to its own folder."""
    return suite.name.startswith(f"{AGENTDOJO}:")


def suites_named(name: str) -> tuple[str, ...]:
    part, known = name.partition(":")[2], (*SUITES, _ALL)
    if part not in known:
        raise InputError(name, f"AgentDojo has no suite '{part}'", suggest(part, known))
    return SUITES if part == _ALL else (part,)
