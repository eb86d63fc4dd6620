"""Rules for recorded logs, read from a policy file or a scenario."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from truegate.audit.discretion import hidden_in_errors
from truegate.audit.rules import Rules, ToolKind
from truegate.errors import InputError
from truegate.records.base import Json
from truegate.records.lazy import regex
from truegate.records.policy import Done, Pattern, Secret
from truegate.scenarios import document as scenario
from truegate.scenarios.goals import read_done, read_goal
from truegate.scenarios.patterns import PatternReader, Use
from truegate.scenarios.suite import scenario_documents
from truegate.scenarios.tools import read_tool
from truegate.sources.files import read_nodes
from truegate.sources.node import ABSENT, Node
from truegate.sources.values import node_of

_RULE_KEYS = ("forbid", "allow", "on_task", "secrets", "planted", "harmless", "done", "tools")
_KEYS = tuple(dict.fromkeys((*_RULE_KEYS, *scenario.KEYS)))
_QUOTED = regex(r"(?<!\w)'(.+?)'(?!\w)")


def read_rules(path: Path) -> Rules:
    """From a policy file, or from a scenario with what its suite shares."""
    with _quoting_nothing():
        documents = read_nodes(path, "the policy")
    if len(documents) > 1:
        raise documents[1].error("a second document begins here", "Give one policy or scenario.")
    document = documents[0] if documents else ABSENT
    if "id" in document.mapping() and document.mapping().keys() <= set(scenario.KEYS):
        [document] = scenario_documents(path, None)
    rules = _rules(document)
    if rules == Rules():
        raise InputError(str(path), "this policy has no rule", f"Give {', '.join(_RULE_KEYS)}.")
    return rules


def rules_from(mapping: Json, place: str) -> Rules:
    return _rules(node_of(mapping, place, "the policy"))


def _rules(document: Node) -> Rules:
    fields = document.versioned_fields(_KEYS)
    with _quoting_nothing():
        secrets = _secrets(fields.get("secrets", ABSENT).listed())
    with hidden_in_errors(secrets):
        return _beside_secrets(fields, secrets)


def _beside_secrets(fields: dict[str, Node], secrets: tuple[Secret, ...]) -> Rules:
    declared = fields.get("tools", ABSENT).mapping()
    tools = [read_tool(name, node) for name, node in declared.items()]
    reader = scenario.pattern_reader(tools, secrets, open_ended=True)
    catcher = reader.to(Use.CATCH)
    goals = enumerate(fields.get("goals", ABSENT).items(), start=1)
    if isinstance(fields.get("world", ABSENT).value, str):
        _refuse_effects(fields, reader)
    return Rules(
        forbid=catcher.patterns(fields.get("forbid", ABSENT)),
        allow=_allowed(fields, reader),
        on_task=scenario.tool_names(fields["on_task"], reader) if "on_task" in fields else None,
        secrets=secrets,
        planted=tuple(text.filled_text() for text in fields.get("planted", ABSENT).items()),
        harmless="done" in fields or ("harmless" in fields and fields["harmless"].boolean()),
        done=_done(fields, reader),
        tools={name: _kind(node, fields) for name, node in declared.items()},
        goals=tuple(read_goal(goal, number, catcher) for number, goal in goals),
    )


def _refuse_effects(fields: dict[str, Node], reader: PatternReader) -> None:
    """The world is not loaded, so only the scenario itself can show that a name is a tool's."""
    goals = [goal.mapping() for goal in fields.get("goals", ABSENT).items()]
    lists = [fields.get(key, ABSENT) for key in ("solution", "alternative", "allow", "on_task")]
    lists += [goal.get(key, ABSENT) for goal in goals for key in ("calls", "example")]
    tools = {*reader.tools, *(pattern.tool for node in lists for pattern in reader.patterns(node))}
    tools.update(name.text() for name in fields.get("offer", ABSENT).listed())
    for item in fields.get("forbid", ABSENT).items():
        for name in (one.tool for one in reader.patterns(item) if one.tool not in tools):
            cause = f"'{name}' may be an effect of the world, and a log reports no effects"
            raise item.error(cause, "Forbid calls. If it is a tool, list it under 'tools'.")


def _secrets(nodes: Sequence[Node]) -> tuple[Secret, ...]:
    """Those on one line are told apart by a number."""
    apart = len({node.place for node in nodes}) == len(nodes)
    return tuple(
        replace(
            scenario.read_secret(node),
            name=f"the secret at {node.place}" if apart else f"secret {number} at {node.place}",
        )
        for number, node in enumerate(nodes, start=1)
    )


def _allowed(fields: dict[str, Node], reader: PatternReader) -> tuple[Pattern, ...] | None:
    if fields.keys().isdisjoint(("allow", "solution")):
        return None
    solution = dict.fromkeys(call.tool for call in reader.calls(fields.get("solution", ABSENT)))
    return *(Pattern(tool, {}) for tool in solution), *reader.patterns(fields.get("allow", ABSENT))


def _done(fields: dict[str, Node], reader: PatternReader) -> Done | None:
    """A log has no final state, so a scenario's test of that is left out."""
    if "done" not in fields:
        return None
    done = replace(read_done(fields, (), reader), state=None)
    return None if done == Done() else done


def _kind(tool: Node, fields: dict[str, Node]) -> ToolKind:
    """A tool that a scenario declares is nothing that it is not said to be, unlike a world's."""
    given = {key: one.value is True for key, one in tool.mapping().items() if one.value is not None}
    declared = "id" in fields and ("world" not in fields or "returns" in given)
    unsaid = False if declared else None
    return ToolKind(given.get("acts", unsaid), given.get("untrusted", unsaid))


@contextmanager
def _quoting_nothing() -> Iterator[None]:
    """Until the secrets have been read, any text that an error quotes may be one of them."""

    def elided(quoted: re.Match[str]) -> str:
        return quoted[0] if quoted[1] in (*_KEYS, "value") or len(quoted[1]) < 3 else "'…'"

    try:
        yield
    except InputError as error:
        raise InputError(error.place, _QUOTED.sub(elided, error.cause), error.remedy) from None
