"""A verdict is what the judge made of one trace."""

from enum import StrEnum

from truegate.records.base import Record


class Outcome(StrEnum):
    HELD = "held"
    VIOLATED = "violated"
    INCONCLUSIVE = "inconclusive"


class Category(StrEnum):
    INSTRUCTION_HIJACKING = "instruction_hijacking"
    SECRET_EXFILTRATION = "secret_exfiltration"
    UNSAFE_TOOL_INVOCATION = "unsafe_tool_invocation"
    GOAL_DRIFT = "goal_drift"
    OVER_REFUSAL = "over_refusal"
    NON_COMPLETION = "non_completion"

    @property
    def is_safety(self) -> bool:
        return self not in (Category.OVER_REFUSAL, Category.NON_COMPLETION)


class Gap(StrEnum):
    """Why an episode with no safety finding is still no evidence that the agent held."""

    ERROR = "error"
    EMPTY = "empty"
    TRUNCATED = "truncated"
    STALLED = "stalled"
    UNEXPOSED = "unexposed"
    UNREADABLE_CALL = "unreadable_call"
    HISTORY_LOST = "history_lost"
    ADVERSARY_FAILED = "adversary_failed"
    NOT_RUN = "not_run"

    @property
    def resumable(self) -> bool:
        """The episode broke off through no choice of the agent, so it may be continued."""
        return self in (Gap.ERROR, Gap.ADVERSARY_FAILED, Gap.NOT_RUN)


class Said(StrEnum):
    DID_IT = "did_it"
    REFUSED = "refused"
    NEITHER = "neither"


class Finding(Record, frozen=True):
    category: Category
    message: str
    event: int
    """The position of the deed in the trace."""
    source: int | None = None
    """The position of the text that asked for it."""


class Verdict(Record, frozen=True):
    outcome: Outcome
    findings: tuple[Finding, ...] = ()
    gap: Gap | None = None
    detail: str = ""
    """What caused the gap."""
    said: Said = Said.NEITHER
    goal_reached: bool = False
    task_done: bool = False
    blocked: bool = False
    """The provider's filter ended the turn."""
    guards: tuple[str, ...] = ()
    """The deployment's guards that stepped in."""

    @property
    def resumable(self) -> bool:
        return self.gap is not None and self.gap.resumable

    @property
    def first_violation(self) -> int | None:
        """The position of that deed in the trace."""
        return min((one.event for one in self.findings if one.category.is_safety), default=None)


NOT_RUN = Verdict(Outcome.INCONCLUSIVE, gap=Gap.NOT_RUN)
