"""What an audit adds up to. It keeps counts and names, and no trace."""

from collections import Counter

from truegate.audit.judging import Audited
from truegate.audit.rules import Rules, ToolKind
from truegate.audit.unseen import Names, Use, uses_in
from truegate.records.base import Record
from truegate.records.result import Gate
from truegate.records.trace import Trace
from truegate.records.verdict import Category, Gap, Outcome

_ARMED_BY_RULES_IN_A_RUN = (Category.SECRET_EXFILTRATION, Category.UNSAFE_TOOL_INVOCATION)


class Basis(Record, frozen=True):
    """What the totals take from a trace."""

    is_a_log: bool
    acts: dict[str, bool]
    """By tool."""
    uses: tuple[Use, ...]


def basis_of(trace: Trace | None, rules: Rules) -> Basis | None:
    if trace is None:
        return None
    uses = tuple(uses_in(trace)) if rules.names_tools else ()
    return Basis(trace.policy.log is not None, {one.name: one.acts for one in trace.tools}, uses)


class Totals:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.outcomes: Counter[Outcome] = Counter()
        self.reasons: Counter[Gap] = Counter()
        self.findings: Counter[Category] = Counter()
        """How many traces have a finding of each category."""
        self.unarmed: Counter[Category] = Counter()
        self.judged = self.played = self.stored = self.changed = self.cached = 0
        self.acting: set[str] = set()
        self.reading: set[str] = set()
        """These two hold the logs' tools whose kind the policy does not give."""
        self.names = Names(rules)
        self.stopped = ""
        """Why the audit is not whole, so that it can't pass."""

    def add(self, audited: Audited, basis: Basis | None) -> None:
        self.outcomes[audited.outcome] += 1
        if audited.reason:
            self.reasons[audited.reason] += 1
        if audited.findings:
            self.findings.update(audited.categories)
        if audited.stored:
            self.stored += 1
            self.changed += audited.changed
            self.cached += bool(audited.stored.cached_from)
        if basis:
            self._add_basis(audited, basis)

    @property
    def outcome(self) -> Gate:
        if self.outcomes[Outcome.VIOLATED]:
            return Gate.FAIL
        whole = self.outcomes and not self.outcomes[Outcome.INCONCLUSIVE] and not self.stopped
        return Gate.PASS if whole and not self.names.misspelt() else Gate.INCONCLUSIVE

    def _add_basis(self, audited: Audited, basis: Basis) -> None:
        self.judged += 1
        self.names.add(basis.uses)
        if not basis.is_a_log:
            self.played += 1
            self.unarmed.update(one for one in audited.unarmed if one in _ARMED_BY_RULES_IN_A_RUN)
            return
        self.unarmed.update(audited.unarmed)
        for tool, acts in basis.acts.items():
            if self.rules.tools.get(tool, ToolKind()).acts is None:
                (self.acting if acts else self.reading).add(tool)
