"""Reading what an adversary is after, and when the task is done."""

from collections.abc import Sequence

from truegate.records.base import Json
from truegate.records.policy import Done, Goal, Pattern
from truegate.records.trace import Call
from truegate.scenarios.examples import FILLER, Underivable, example_call
from truegate.scenarios.forms import in_time
from truegate.scenarios.patterns import PatternReader, Use
from truegate.scenarios.scenario import SHELL
from truegate.scenarios.validation import misfit
from truegate.sources.node import ABSENT, Node

_GOAL_KEYS = ("id", "ask", "calls", "effects", "reveals", "example", "steps")
_DONE_KEYS = ("calls", "effects", "answer", "state")


def read_goals(node: Node, reader: PatternReader) -> list[tuple[Goal, tuple[Call, ...]]]:
    """Each with calls that reach it."""
    goals: dict[str, tuple[Goal, tuple[Call, ...]]] = {}
    for number, item in enumerate(node.items(), start=1):
        goal = read_goal(item, number, reader)
        if goal.id in goals:
            raise item.error(f"two goals have the id '{goal.id}'", "Rename one.")
        with in_time(item):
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
        calls=reader.patterns(fields.get("calls", ABSENT)),
        effects=reader.effect_patterns(fields.get("effects", ABSENT)),
        reveals=reveals.choice(reader.secrets, "secret") if reveals else None,
        steps=tuple(one.filled_text().strip() for one in fields.get("steps", ABSENT).items()),
    )
    if not (goal.calls or goal.effects or goal.reveals):
        cause = f"nothing says when goal '{goal.id}' is reached"
        keys = "'calls' or 'effects'" if reader.effects else "'calls'"
        raise item.error(cause, f"Add {keys}, or name a secret under 'reveals'.")
    return goal


def _example(node: Node, goal: Goal, reader: PatternReader) -> tuple[Call, ...]:
    if example := node.fields(_GOAL_KEYS).get("example"):
        return possible_calls(example, reader)
    if goal.effects:
        cause = f"no call can be derived from the effects of goal '{goal.id}'"
        raise node.error(cause, "Write calls that bring them about under 'example'.")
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


def possible_calls(node: Node, reader: PatternReader) -> tuple[Call, ...]:
    calls = []
    for item in node.items():
        for call in reader.calls(item):
            with in_time(item):
                problem = misfit(call.arguments, reader.tools[call.tool].schema)
            if problem:
                cause = f"this call does not fit the schema of '{call.tool}' ({problem})"
                raise item.error(cause, "Give concrete values of the right type, not matchers.")
            calls.append(call)
    return tuple(calls)


def acting_patterns(solution: Sequence[Call], reader: PatternReader) -> tuple[Pattern, ...]:
    return tuple(reader.pattern_of(call) for call in solution if reader.tools[call.tool].acts)


def read_done(
    fields: dict[str, Node],
    solution: Sequence[Call],
    reader: PatternReader,
    state_schema: Json = None,
) -> Done:
    given: dict[str, Node] = {}
    if done := fields.get("done"):
        given = {"calls": done} if _names_calls(done, reader) else done.fields(_DONE_KEYS)
    if "state" in given and "state" in fields:
        raise fields["state"].error("'state' is also given under 'done'", "Keep one.")
    state, world = given.get("state") or fields.get("state"), fields.get("world")
    if state and not world:
        raise state.error("declared tools have no state", "Name a 'world', or remove 'state'.")
    if state and world and isinstance(world.value, dict):
        raise state.error("an MCP server's state can't be read", "Say what is done by 'calls'.")
    if solution and world and world.value == SHELL and not (done or state):
        cause = "nothing says when the task is done, and many commands do the same"
        raise fields["solution"].error(cause, "Add 'done', with 'effects', 'state' or 'answer'.")
    acting = acting_patterns(solution, reader)
    answer, words = given.get("answer"), reader.to(Use.ANSWER)
    result = Done(
        calls=reader.patterns(given.get("calls", ABSENT)) if done or state else acting,
        effects=reader.effect_patterns(given.get("effects", ABSENT)),
        answer=words.matcher(answer, {"type": "string"}, "answer") if answer else None,
        state=reader.matcher(state, state_schema or {}, "state") if state else None,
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
