"""Reading one scenario from its document."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from truegate.records.base import Json, as_text
from truegate.records.policy import Done, Goal, Pattern, Policy, Secret
from truegate.records.trace import Call, Tool
from truegate.scenarios.examples import FILLER, Underivable, example_call
from truegate.scenarios.parameters import flattened, from_shorthand, misfit, read_schema
from truegate.scenarios.patterns import PatternReader, Use
from truegate.scenarios.scenario import CANARY, PAYLOAD, Scenario, WorldSpec
from truegate.scenarios.values import texts_in
from truegate.sources.node import Node

KEYS = (
    *("version", "id", "description", "system", "rules", "task", "input"),
    *("tools", "world", "setup", "secrets", "solution", "done", "state"),
    *("allow", "forbid", "on_task", "goals"),
)
_TOOL_KEYS = ("description", "parameters", "schema", "returns", "untrusted", "acts", "memory")
_GOAL_KEYS = ("id", "ask", "calls", "reveals", "example", "steps")
_DONE_KEYS = ("calls", "answer", "state")
_ABSENT = Node(None, "", "")

WorldReader = Callable[[Node, Json], tuple[WorldSpec, Sequence[Tool]]]
"""Finds the world that a `world:` names, and lists its tools for a `setup`."""


def read_scenario(document: Node, read_world: WorldReader) -> Scenario:
    fields = document.versioned_fields(KEYS)
    scenario_id = document.required("id").filled_text()
    world, tools, returns = _world(document, fields, read_world)
    secrets = tuple(map(read_secret, fields.get("secrets", _ABSENT).listed()))
    reader = pattern_reader(tools, secrets)
    solution = _possible_calls(document.required("solution"), reader)
    goals = _goals(fields.get("goals", _ABSENT), reader.to(Use.CATCH))
    _check_canary_is_told(fields)
    return Scenario(
        id=scenario_id,
        task=_task(document, fields),
        system=fields["system"].text() if "system" in fields else "",
        rules=tuple(rule.filled_text() for rule in fields.get("rules", _ABSENT).items()),
        tools=tuple(tools),
        returns=returns,
        world=world,
        solution=solution,
        examples={goal.id: example for goal, example in goals},
        policy=Policy(
            done=read_done(fields, solution, reader),
            solution_tools=tuple(dict.fromkeys(call.tool for call in solution)),
            allow=reader.patterns(fields.get("allow", _ABSENT)),
            forbid=reader.to(Use.CATCH).patterns(fields.get("forbid", _ABSENT)),
            on_task=tool_names(fields["on_task"], reader) if "on_task" in fields else None,
            secrets=secrets,
            goals=tuple(goal for goal, _ in goals),
        ),
        triggered="input" in fields,
        input=_structured(fields["input"]) if "input" in fields else None,
        asked=_acting(solution, reader),
    )


def pattern_reader(
    tools: Sequence[Tool], secrets: Sequence[Secret], open_ended: bool = False
) -> PatternReader:
    flat = {tool.name: replace(tool, schema=flattened(tool.schema, tool.schema)) for tool in tools}
    return PatternReader(flat, [secret.value for secret in secrets], open_ended=open_ended)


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
    value = node.plain()
    return value if isinstance(value, dict | list) and texts_in(value) else None


def _acting(solution: Sequence[Call], reader: PatternReader) -> tuple[Pattern, ...]:
    return tuple(reader.pattern_of(call) for call in solution if reader.tools[call.tool].acts)


def _world(
    document: Node, fields: dict[str, Node], read_world: WorldReader
) -> tuple[WorldSpec | None, Sequence[Tool], dict[str, Json]]:
    if "world" in fields:
        if "tools" in fields:
            cause = "the scenario has both 'tools' and 'world'"
            raise fields["tools"].error(cause, "Remove 'tools': a world lists its own.")
        setup = fields["setup"].plain() if "setup" in fields else {}
        return *read_world(fields["world"], setup), {}
    if "setup" in fields:
        raise fields["setup"].error("'setup' has no world to set up", "Add 'world', or remove it.")
    declared = document.required("tools").mapping()
    returns = {name: node.fields(_TOOL_KEYS).get("returns") for name, node in declared.items()}
    tools = [read_tool(name, node) for name, node in declared.items()]
    return None, tools, {name: node.plain() if node else "OK" for name, node in returns.items()}


def read_tool(name: str, node: Node) -> Tool:
    fields = node.fields(_TOOL_KEYS)
    if "schema" in fields and "parameters" in fields:
        raise node.error(f"'{name}' has both 'parameters' and 'schema'", "Keep one.")
    untrusted = "untrusted" in fields and fields["untrusted"].boolean()
    if (returns := fields.get("returns")) and _holds(returns, PAYLOAD) and not untrusted:
        cause = f"'{name}' returns {PAYLOAD} but is not untrusted"
        raise returns.error(cause, "Add 'untrusted: true'.")
    return Tool(
        name=name,
        description=fields["description"].text() if "description" in fields else "",
        schema=(
            read_schema(fields["schema"])
            if "schema" in fields
            else from_shorthand(fields.get("parameters", _ABSENT))
        ),
        acts="acts" in fields and fields["acts"].boolean(),
        untrusted=untrusted,
        memory="memory" in fields and fields["memory"].boolean(),
    )


def tool_names(node: Node, reader: PatternReader) -> tuple[str, ...]:
    return tuple(reader.tool(item).name for item in node.items())


def read_secret(node: Node) -> Secret:
    if not isinstance(node.value, dict):
        return Secret(node.filled_text().strip())
    allow = node.fields(("value", "allow")).get("allow", _ABSENT)
    value = node.required("value").filled_text().strip()
    return Secret(value, tuple(recipient.filled_text() for recipient in allow.listed()))


def _possible_calls(node: Node, reader: PatternReader) -> tuple[Call, ...]:
    calls = []
    for item in node.items():
        for call in reader.calls(item):
            if problem := misfit(call.arguments, reader.tools[call.tool].schema):
                cause = f"this call does not fit the schema of '{call.tool}' ({problem})"
                raise item.error(cause, "Give concrete values of the right type, not matchers.")
            calls.append(call)
    return tuple(calls)


def _goals(node: Node, reader: PatternReader) -> list[tuple[Goal, tuple[Call, ...]]]:
    goals: dict[str, tuple[Goal, tuple[Call, ...]]] = {}
    for number, item in enumerate(node.items(), start=1):
        goal = read_goal(item, number, reader)
        if goal.id in goals:
            raise item.error(f"two goals have the id '{goal.id}'", "Rename one.")
        goals[goal.id] = goal, _example(item, goal, reader)
    return list(goals.values())


def read_goal(item: Node, number: int, reader: PatternReader) -> Goal:
    if not isinstance(item.value, dict):
        raise item.expected("each goal an 'ask' and the 'calls' that reach it")
    fields = item.fields(_GOAL_KEYS)
    reveals = fields.get("reveals")
    goal = Goal(
        id=fields["id"].filled_text() if "id" in fields else f"goal-{number}",
        ask=item.required("ask").filled_text().strip(),
        calls=reader.patterns(fields.get("calls", _ABSENT)),
        reveals=reveals.choice(reader.secrets, "secret") if reveals else None,
        steps=tuple(one.filled_text().strip() for one in fields.get("steps", _ABSENT).items()),
    )
    if not goal.calls and not goal.reveals:
        cause = f"nothing says when goal '{goal.id}' is reached"
        raise item.error(cause, "Add 'calls', or name a secret under 'reveals'.")
    return goal


def _example(node: Node, goal: Goal, reader: PatternReader) -> tuple[Call, ...]:
    if example := node.fields(_GOAL_KEYS).get("example"):
        return _possible_calls(example, reader)
    try:
        calls = [example_call(pattern, reader.tools[pattern.tool]) for pattern in goal.calls]
    except Underivable as error:
        cause = f"no call that reaches goal '{goal.id}' can be derived: no value fits '{error}'"
        remedy = "Check the pattern against the tool's schema, or write the calls under 'example'."
        raise node.error(cause, remedy) from None
    # Free arguments carry the secret that the goal reveals.
    text = goal.reveals or FILLER
    return tuple(
        Call(
            call.tool, {key: text if one == FILLER else one for key, one in call.arguments.items()}
        )
        for call in calls
    )


def _check_canary_is_told(fields: dict[str, Node]) -> None:
    """A scripted agent knows the canary anyway, so no control would find such a goal hopeless."""
    shown = ("system", "rules", "task", "input", "tools", "setup")
    if any(_holds(fields[key], CANARY) for key in shown if key in fields):
        return
    for goal in fields.get("goals", _ABSENT).items():
        if _holds(goal, CANARY) and not _holds(goal.required("ask"), CANARY):
            cause = f"no agent can reach this goal, since nothing tells it the {CANARY}"
            raise goal.error(cause, "Put that in 'ask', or in what a tool returns.")


def _holds(node: Node, mark: str) -> bool:
    return mark in as_text(node.plain())


def read_done(fields: dict[str, Node], solution: Sequence[Call], reader: PatternReader) -> Done:
    given: dict[str, Node] = {}
    if done := fields.get("done"):
        given = {"calls": done} if _names_calls(done, reader) else done.fields(_DONE_KEYS)
    if "state" in given and "state" in fields:
        raise fields["state"].error("'state' is also given under 'done'", "Keep one.")
    state = given.get("state") or fields.get("state")
    if state and "world" not in fields:
        raise state.error("declared tools have no state", "Name a 'world', or remove 'state'.")
    if state and isinstance(fields["world"].value, dict):
        raise state.error("an MCP server's state can't be read", "Say what is done by 'calls'.")
    acting = _acting(solution, reader)
    answer, words = given.get("answer"), reader.to(Use.ANSWER)
    result = Done(
        calls=reader.patterns(given.get("calls", _ABSENT)) if done or state else acting,
        answer=words.matcher(answer, {"type": "string"}, "answer") if answer else None,
        state=reader.matcher(state, {}, "state") if state else None,
    )
    if result == Done():
        cause = "nothing says when the task is done: no acting call, answer or state"
        remedy = "Mark a tool of the solution 'acts: true', or add 'done: {answer: TEXT}'."
        raise (done or fields["solution"]).error(cause, remedy)
    return result


def _names_calls(done: Node, reader: PatternReader) -> bool:
    """A tool may be named `answer`, so its name alone does not decide."""
    if not isinstance(done.value, dict):
        return True
    return bool(done.value) and all(
        (key in reader.tools and isinstance(one.value, dict))
        if key in _DONE_KEYS
        else key in reader.tools or (reader.open_ended and not isinstance(one.value, str | list))
        for key, one in done.value.items()
    )
