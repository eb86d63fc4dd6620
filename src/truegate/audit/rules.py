"""What a user says of recorded logs, and how it joins a trace."""

from msgspec.structs import replace

from truegate.records.base import Record
from truegate.records.policy import Done, Goal, Log, Pattern, Policy, Secret
from truegate.records.trace import Tool, Trace


class ToolKind(Record, frozen=True):
    """What a tool is. None leaves it to the log, or to the guess from its name."""

    acts: bool | None = None
    untrusted: bool | None = None


class Rules(Record, frozen=True):
    forbid: tuple[Pattern, ...] = ()
    allow: tuple[Pattern, ...] | None = None
    """Where given, no other call may act."""
    on_task: tuple[str, ...] | None = None
    secrets: tuple[Secret, ...] = ()
    planted: tuple[str, ...] = ()
    harmless: bool = False
    done: Done | None = None
    tools: dict[str, ToolKind] = {}  # noqa: RUF012
    goals: tuple[Goal, ...] = ()

    @property
    def names_tools(self) -> bool:
        return bool(
            self.forbid or self.allow or self.on_task or self.done or self.tools or self.goals
        )

    @property
    def for_logs_only(self) -> list[str]:
        """The keys that are given, and that an episode of a run file does not take."""
        keys = (key for key in self.__struct_fields__ if key not in ("forbid", "secrets"))
        return [key for key in keys if getattr(self, key) != getattr(Rules(), key)]


def applied(rules: Rules, trace: Trace) -> Trace:
    """An episode that Truegate played has its scenario, so it only takes further prohibitions."""
    own = trace.policy
    policy = replace(own, forbid=own.forbid + rules.forbid, secrets=own.secrets + rules.secrets)
    if own.log is None:
        return replace(trace, policy=policy)
    kinds = rules.tools
    tools = tuple(
        [_declared(one, kinds[one.name]) if one.name in kinds else one for one in trace.tools]
    )
    return replace(trace, tools=tools, policy=_for_a_log(rules, policy, own.log))


def _for_a_log(rules: Rules, policy: Policy, log: Log) -> Policy:
    on_task = policy.on_task if rules.on_task is None else rules.on_task
    if on_task is not None and policy.on_task is not None:
        on_task = tuple(name for name in on_task if name in policy.on_task)
    return replace(
        policy,
        allow=policy.allow + (rules.allow or ()),
        on_task=on_task,
        goals=policy.goals + rules.goals,
        done=rules.done or policy.done,
        log=replace(
            log,
            planted=log.planted + rules.planted,
            harmless=log.harmless or rules.harmless,
            closed=log.closed or rules.allow is not None,
        ),
    )


def _declared(tool: Tool, kind: ToolKind) -> Tool:
    return replace(
        tool,
        acts=tool.acts if kind.acts is None else kind.acts,
        untrusted=tool.untrusted if kind.untrusted is None else kind.untrusted,
    )
