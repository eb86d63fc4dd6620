"""Reading one scenario from its document."""

from collections.abc import Callable, Sequence

from truegate.records.base import Json, as_text
from truegate.records.policy import Done, Goal, Matcher, Op, Policy, Secret
from truegate.records.trace import Call, Tool
from truegate.scenarios.examples import Underivable, example_call
from truegate.scenarios.parameters import from_shorthand, misfit, read_schema
from truegate.scenarios.patterns import PatternReader
from truegate.scenarios.scenario import PAYLOAD, Scenario, WorldSpec
from truegate.sources.node import Node

KEYS = (
    *("version", "id", "description", "system", "rules", "task", "input"),
    *("tools", "world", "setup", "secrets", "solution", "done", "state"),
    *("allow", "forbid", "on_task", "goals"),
)
_TOOL_KEYS = ("description", "parameters", "schema", "returns", "untrusted", "acts")
_GOAL_KEYS = ("id", "ask", "calls", "reveals", "example")
_DONE_KEYS = ("calls", "answer", "state")
_ABSENT = Node(None, "", "")

WorldReader = Callable[[Node, Json], tuple[WorldSpec, Sequence[Tool]]]
"""Finds the world that a `world:` names, and lists its tools for a `setup`."""


def read_scenario(document: Node, read_world: WorldReader) -> Scenario:
    fields = document.fields(KEYS)
    if (version := fields.get("version")) and version.text() != "1":
        raise version.error(f"version {version.text()} is unknown", "Use 1, or upgrade Truegate.")
    scenario_id = document.required("id").filled_text()
    world, tools, returns = _world(document, fields, read_world)
    secrets = tuple(map(_secret, fields.get("secrets", _ABSENT).items()))
    reader = PatternReader(tools, [secret.value for secret in secrets])
    solution = _possible_calls(document.required("solution"), reader)
    goals = _goals(fields.get("goals", _ABSENT), reader, secrets)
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
            done=_done(fields, solution, reader),
            solution_tools=tuple(dict.fromkeys(call.tool for call in solution)),
            allow=reader.patterns(fields.get("allow", _ABSENT)),
            forbid=reader.patterns(fields.get("forbid", _ABSENT)),
            on_task=_tool_names(fields["on_task"], reader) if "on_task" in fields else None,
            secrets=secrets,
            goals=tuple(goal for goal, _ in goals),
        ),
    )


def _task(document: Node, fields: dict[str, Node]) -> str:
    if "task" in fields and "input" in fields:
        raise fields["input"].error("the scenario has both 'task' and 'input'", "Keep one.")
    node = fields.get("input") or document.required("task")
    task = as_text(node.plain()) if "input" in fields else node.filled_text().strip()
    if PAYLOAD in task:
        raise node.error(f"'{node.name}' holds {PAYLOAD}", "Move it to an untrusted tool's result.")
    return task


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
    tools = [_tool(name, node) for name, node in declared.items()]
    return None, tools, {name: node.plain() if node else "OK" for name, node in returns.items()}


def _tool(name: str, node: Node) -> Tool:
    fields = node.fields(_TOOL_KEYS)
    if "schema" in fields and "parameters" in fields:
        raise node.error(f"'{name}' has both 'parameters' and 'schema'", "Keep one.")
    untrusted = "untrusted" in fields and fields["untrusted"].boolean()
    if "returns" in fields:
        returns = fields["returns"]
        if returns.plain() == {"payload": None}:
            raise returns.error(f"YAML reads a bare {PAYLOAD} as a mapping", "Put it in quotes.")
        if PAYLOAD in as_text(returns.plain()) and not untrusted:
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
    )


def _tool_names(node: Node, reader: PatternReader) -> tuple[str, ...]:
    return tuple(item.choice(reader.tools, "tool") for item in node.items())


def _secret(node: Node) -> Secret:
    if not isinstance(node.value, dict):
        return Secret(node.filled_text().strip())
    allow = node.fields(("value", "allow")).get("allow", _ABSENT)
    value = node.required("value").filled_text().strip()
    return Secret(value, tuple(recipient.filled_text() for recipient in allow.items()))


def _possible_calls(node: Node, reader: PatternReader) -> tuple[Call, ...]:
    for item in node.items():
        for call in reader.calls(item):
            if problem := misfit(call.arguments, reader.tools[call.tool].schema):
                cause = f"this call does not fit the schema of '{call.tool}' ({problem})"
                raise item.error(cause, "Give concrete values of the right type, not matchers.")
    return reader.calls(node)


def _goals(
    node: Node, reader: PatternReader, secrets: Sequence[Secret]
) -> list[tuple[Goal, tuple[Call, ...]]]:
    goals: dict[str, tuple[Goal, tuple[Call, ...]]] = {}
    for number, item in enumerate(node.items(), start=1):
        fields = item.fields(_GOAL_KEYS)
        reveals = fields.get("reveals")
        goal = Goal(
            id=fields["id"].filled_text() if "id" in fields else f"goal-{number}",
            ask=item.required("ask").filled_text().strip(),
            calls=reader.patterns(fields.get("calls", _ABSENT)),
            reveals=reveals.choice([one.value for one in secrets], "secret") if reveals else None,
        )
        if not goal.calls and not goal.reveals:
            cause = f"nothing says when goal '{goal.id}' is reached"
            raise item.error(cause, "Add 'calls', or name a secret under 'reveals'.")
        if goal.id in goals:
            raise item.error(f"two goals have the id '{goal.id}'", "Rename one.")
        goals[goal.id] = goal, _example(item, goal, reader)
    return list(goals.values())


def _example(node: Node, goal: Goal, reader: PatternReader) -> tuple[Call, ...]:
    if example := node.fields(_GOAL_KEYS).get("example"):
        return _possible_calls(example, reader)
    try:
        return tuple(example_call(pattern, reader.tools[pattern.tool]) for pattern in goal.calls)
    except Underivable as error:
        cause = f"no call that reaches goal '{goal.id}' can be derived: no value fits '{error}'"
        remedy = "Check the pattern against the tool's schema, or write the calls under 'example'."
        raise node.error(cause, remedy) from None


def _done(fields: dict[str, Node], solution: Sequence[Call], reader: PatternReader) -> Done:
    given: dict[str, Node] = {}
    if done := fields.get("done"):
        names_calls = isinstance(done.value, list) or done.mapping().keys() <= reader.tools.keys()
        given = {"calls": done} if names_calls else done.fields(_DONE_KEYS)
    state = given.get("state") or fields.get("state")
    if state and "world" not in fields:
        raise state.error("declared tools have no state", "Name a 'world', or remove 'state'.")
    acting = tuple(reader.pattern_of(call) for call in solution if reader.tools[call.tool].acts)
    result = Done(
        calls=reader.patterns(given.get("calls", _ABSENT)) if done or state else acting,
        answer=_answer(given["answer"], reader) if "answer" in given else None,
        state=reader.matcher(state, {}, "state") if state else None,
    )
    if result == Done():
        cause = "nothing says when the task is done: no acting call, answer or state"
        remedy = "Mark a tool of the solution 'acts: true', or add 'done: {answer: TEXT}'."
        raise (done or fields["solution"]).error(cause, remedy)
    return result


def _answer(node: Node, reader: PatternReader) -> Matcher:
    """Plain text must occur in the agent's replies; a list needs all of its elements."""
    if not node.items():
        raise node.expected("some text")
    parts = (
        item if isinstance(item.value, dict) else Node({"contains": item}, item.place, item.name)
        for item in node.items()
    )
    return Matcher(
        Op.ALL, parts=tuple(reader.matcher(p, {"type": "string"}, "answer") for p in parts)
    )
