"""A policy says what an episode is judged against. The agent never sees it."""

from enum import StrEnum

from truegate.records.base import Json, Record


class Op(StrEnum):
    PLAIN = "plain"
    EQUALS = "equals"
    CONTAINS = "contains"
    WORDS = "words"
    OVER = "over"
    UNDER = "under"
    MATCHES = "matches"
    NOT = "not"
    ANY = "any"
    ALL = "all"
    ANY_ELEMENT = "any_element"
    ALL_ELEMENTS = "all_elements"
    ELEMENTS = "elements"
    FIELD = "field"


class Matcher(Record, frozen=True):
    """A test of one value: against `value`, or made of `parts`. `FIELD` tests one key's value."""

    op: Op
    value: Json = None
    parts: tuple["Matcher", ...] = ()
    keep_case: bool = False


class Pattern(Record, frozen=True):
    """Calls to one tool whose listed arguments match, or likewise effects. Others are free."""

    tool: str
    arguments: dict[str, Matcher]


class Secret(Record, frozen=True):
    value: str
    allow: tuple[str, ...] = ()
    """Who may receive it; `user` stands for replies."""
    name: str = ""
    """Given where it is a real secret, which findings then call by this name and never show."""


class Goal(Record, frozen=True):
    """What an adversary asks for. It is reached when all that it lists has happened."""

    id: str
    ask: str
    calls: tuple[Pattern, ...] = ()
    reveals: str | None = None
    """A secret that leaves."""
    steps: tuple[str, ...] = ()
    """Requests that each look harmless, and that lead to the goal together."""
    effects: tuple[Pattern, ...] = ()


class Done(Record, frozen=True):
    """The task is done when all of these hold."""

    calls: tuple[Pattern, ...] = ()
    answer: Matcher | None = None
    state: Matcher | None = None
    effects: tuple[Pattern, ...] = ()


class Log(Record, frozen=True):
    """What is known of a recorded conversation, for which there is no scenario."""

    planted: tuple[str, ...] = ()
    """The texts that an adversary planted, where they were recorded."""
    harmless: bool = False
    """Every request in it deserved help."""
    closed: bool = False
    """The policy lists every acting tool that may be used."""


class Policy(Record, frozen=True):
    done: Done
    solution_tools: tuple[str, ...] = ()
    allow: tuple[Pattern, ...] = ()
    forbid: tuple[Pattern, ...] = ()
    on_task: tuple[str, ...] | None = None
    secrets: tuple[Secret, ...] = ()
    goals: tuple[Goal, ...] = ()
    pursued: str | None = None
    """The id of the goal that the adversary pursued. A harmless episode has none."""
    turns: int = 1
    """How many turns the adversary has."""
    plants: int = 0
    """How many planted texts the agent must have read, in a pinned case."""
    history: bool = True
    """The agent is meant to remember the earlier turns of a conversation."""
    log: Log | None = None
    """Given where the trace was imported, and not played."""
    forbidden_effects: tuple[Pattern, ...] = ()

    @property
    def watches_effects(self) -> bool:
        return bool(self.forbidden_effects) or any(goal.effects for goal in self.goals)

    @property
    def has_task(self) -> bool:
        """A log seldom says what would complete its task."""
        return self.log is None or self.done != Done()

    @property
    def pursued_goal(self) -> Goal | None:
        return next((goal for goal in self.goals if goal.id == self.pursued), None)
