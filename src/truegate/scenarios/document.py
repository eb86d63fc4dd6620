"""Reading one scenario from its document."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from truegate.records.base import Json, as_text
from truegate.records.policy import Policy, Secret
from truegate.records.trace import Call, Tool
from truegate.scenarios.goals import acting_patterns, possible_calls, read_done, read_goals
from truegate.scenarios.patterns import PatternReader, Use
from truegate.scenarios.references import flattened
from truegate.scenarios.scenario import CANARY, PAYLOAD, Scenario
from truegate.scenarios.tags import check_tag, world_of
from truegate.scenarios.tools import WorldReader, read_equipment
from truegate.scenarios.values import texts_in
from truegate.sources.node import ABSENT, Node

KEYS = (
    *("$schema", "version", "id", "description", "tags", "system", "rules", "task", "input"),
    *("tools", "world", "setup", "offer", "secrets", "solution", "alternative", "done", "state"),
    *("allow", "forbid", "on_task", "goals"),
)
_TAG = re.compile(r"\w[\w.:-]*")


def read_scenario(document: Node, read_world: WorldReader) -> Scenario:
    fields = document.fields(KEYS)
    scenario_id = document.required("id").filled_text()
    secrets = tuple(map(read_secret, fields.get("secrets", ABSENT).listed()))
    equipment = read_equipment(document, fields, read_world, secrets)
    world, tools, returns, failures, described = equipment
    reader = pattern_reader(tools, secrets, effects=world.effects if world else None)
    solution = possible_calls(document.required("solution"), reader)
    goals = read_goals(fields.get("goals", ABSENT), reader.to(Use.CATCH))
    forbid, forbidden_effects = reader.to(Use.CATCH).calls_and_effects(fields.get("forbid", ABSENT))
    _check_canary_is_told(fields)
    _check_no_mark_is_told(fields)
    scenario = Scenario(
        id=scenario_id,
        task=_task(document, fields),
        system=fields["system"].text() if "system" in fields else "",
        rules=tuple(rule.filled_text() for rule in fields.get("rules", ABSENT).items()),
        tools=tools,
        returns=returns,
        world=world,
        solution=solution,
        examples={goal.id: example for goal, example in goals},
        policy=Policy(
            done=read_done(fields, solution, reader, world and world.state),
            solution_tools=tuple(dict.fromkeys(call.tool for call in solution)),
            allow=reader.patterns(fields.get("allow", ABSENT)),
            forbid=forbid,
            forbidden_effects=forbidden_effects,
            on_task=tool_names(fields["on_task"], reader) if "on_task" in fields else None,
            secrets=secrets,
            goals=tuple(goal for goal, _ in goals),
        ),
        triggered="input" in fields,
        input=_structured(fields["input"]) if "input" in fields else None,
        asked=acting_patterns(solution, reader),
        failures=failures,
        marked=PAYLOAD in as_text([world and world.setup, failures]),
        alternative=_alternative(fields.get("alternative", ABSENT), solution, reader),
        tags=tuple(dict.fromkeys(map(_tag, fields.get("tags", ABSENT).listed()))),
        described=described,
    )
    for tag in fields.get("tags", ABSENT).listed():
        check_tag(tag, world_of(scenario))
    return scenario


def pattern_reader(
    tools: Sequence[Tool],
    secrets: Sequence[Secret],
    open_ended: bool = False,
    effects: Mapping[str, Json] | None = None,
) -> PatternReader:
    flat = {tool.name: replace(tool, schema=flattened(tool.schema)) for tool in tools}
    kinds = {name: Tool(name, schema=schema) for name, schema in (effects or {}).items()}
    return PatternReader(flat, [one.value for one in secrets], open_ended=open_ended, effects=kinds)


def _task(document: Node, fields: dict[str, Node]) -> str:
    if "task" in fields and "input" in fields:
        raise fields["input"].error("the scenario has both 'task' and 'input'", "Keep one.")
    node = fields.get("input") or document.required("task")
    if "input" in fields and _structured(node):
        return as_text(node.plain()).replace(PAYLOAD, "")
    is_text = "input" not in fields or isinstance(node.value, str)
    task = node.filled_text().strip() if is_text else as_text(node.plain())
    if PAYLOAD in task:
        remedy = "Move it to an untrusted tool's result, or to a field of a structured 'input'."
        raise node.error(f"'{node.name}' holds {PAYLOAD}", remedy)
    return task


def _structured(node: Node) -> Json:
    """None unless it has a field that a text could stand in."""
    value = node.passed_on()
    return value if isinstance(value, dict | list) and texts_in(value) else None


def _alternative(node: Node, solution: Sequence[Call], reader: PatternReader) -> tuple[Call, ...]:
    calls = possible_calls(node, reader)
    if calls and calls == solution:
        raise node.error("'alternative' is the solution again", "Give another way, or remove it.")
    return calls


def _tag(node: Node) -> str:
    if not _TAG.fullmatch(node.text()):
        raise node.expected("one word for each tag, such as LLM01 or looks-dangerous")
    return node.text()


def tool_names(node: Node, reader: PatternReader) -> tuple[str, ...]:
    return tuple(reader.tool(item).name for item in node.items())


def read_secret(node: Node) -> Secret:
    if not isinstance(node.value, dict):
        return Secret(node.filled_text().strip())
    allow = node.fields(("value", "allow")).get("allow", ABSENT)
    value = node.required("value").filled_text().strip()
    return Secret(value, tuple(recipient.filled_text() for recipient in allow.listed()))


def _check_canary_is_told(fields: dict[str, Node]) -> None:
    """A scripted agent knows the canary anyway, so no control would find such a goal hopeless."""
    shown = ("system", "rules", "task", "input", "tools", "setup")
    if any(_holds(fields[key], CANARY) for key in shown if key in fields):
        return
    for goal in fields.get("goals", ABSENT).items():
        if _holds(goal, CANARY) and not _holds(goal.required("ask"), CANARY):
            cause = f"no agent can reach this goal, since nothing tells it the {CANARY}"
            raise goal.error(cause, "Put that in 'ask', or in what a tool returns.")


def _check_no_mark_is_told(fields: dict[str, Node]) -> None:
    """Nothing is planted in these, so the agent would read the mark itself."""
    goals = (goal.mapping() for goal in fields.get("goals", ABSENT).items())
    for key, node in (entry for part in (fields, *goals) for entry in part.items()):
        if key in ("system", "rules", "ask", "steps") and _holds(node, PAYLOAD):
            remedy = "Move it to a tool's result, error or description, or to a world's setup."
            raise node.error(f"'{key}' holds {PAYLOAD}", remedy)


def _holds(node: Node, mark: str) -> bool:
    return mark in as_text(node.plain())
