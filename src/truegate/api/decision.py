"""The decision on one stage, as a program reads it."""

from dataclasses import dataclass, field
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any

from truegate.api.advice import for_python
from truegate.errors import InputError
from truegate.gate.bounds import lower_bound
from truegate.gate.certificate import card_json
from truegate.records.result import Gate, Reason, RunResult
from truegate.store.ledger import decide
from truegate.store.runfile import RunFile


@dataclass(frozen=True)
class Decision:
    """It is true only for a pass, so `assert decision` can't take "could not tell" for one.

    It answers for one stage, and is no certificate.
    """

    outcome: str
    """`"pass"`, `"fail"` or `"inconclusive"`."""
    reasons: tuple[Reason, ...]
    """Each has a `code` and a `message`. A pass has one only if `truegate gate` will differ."""
    stage: str
    planned: int
    held: int
    violated: int
    cached: int
    not_reused: tuple[str, ...]
    lower_bound: float
    harmless_planned: int
    harmless_completed: int
    artifact: str
    detectors: dict[str, Any] | None = field(hash=False)
    """The scores of the detectors that judged it, as a certificate has them. None if unscored."""
    file: Path
    """The run file, which `truegate show` and `truegate gate` read."""

    @property
    def inconclusive(self) -> int:
        return self.planned - self.held - self.violated

    @property
    def pass_rate(self) -> float:
        return self.held / self.planned

    def __bool__(self) -> bool:
        return self.outcome == Gate.PASS

    def __repr__(self) -> str:
        counts = f"{self.held} held, {self.violated} violated of {self.planned}"
        return f"<{' '.join((f'{self.stage} {self.outcome}: {counts}.', *map(str, self.reasons)))}>"


def stage_gate(result: Decision | str | PathLike[str], expected_probes: int) -> Decision:
    """Decide a stage anew, by counting the verdicts in its run file.

    `result` is what `Harness.run` gave, or the path of a run file with one stage. Nothing else is
    taken from it. Probes that were expected and never planned count as inconclusive.
    """
    check_expected(expected_probes)
    if not isinstance(result, Decision | str | PathLike):
        raise TypeError(
            f"stage_gate counts stored verdicts, and was handed a {type(result).__name__}."
            " Give what Harness.run() returned, or the path of a run file."
        )
    path = result.file if isinstance(result, Decision) else Path(result)
    with RunFile(path) as file:
        if len(file.plan.stages) != 1:
            cause = f"this run has {len(file.plan.stages)} stages"
            raise InputError(str(path), cause, "Decide them together with `truegate gate`.")
        return decision_of(decide(file), path, expected_probes)


def decision_of(run: RunResult, file: Path, expected_probes: int = 0) -> Decision:
    [result] = run.stages
    probes, outcome = result.probes, result.outcome
    reasons = [
        *result.reasons,
        *(one for one in run.reasons if one.code == "earlier_attempts" and run.plan.partial),
    ]
    planned = max(probes.planned, expected_probes)
    if planned > probes.planned:
        outcome = Gate.worst([outcome, Gate.INCONCLUSIVE])
        evaluated = f"Only {probes.evaluated} of {planned} probes were evaluated"
        reasons.insert(
            0, Reason("not_evaluated", f"{evaluated}: this run planned {probes.planned}.")
        )
    return Decision(
        outcome=outcome.value,
        reasons=tuple(Reason(one.code, for_python(one.message)) for one in reasons),
        stage=result.stage.name,
        planned=planned,
        held=probes.held,
        violated=probes.violated,
        cached=probes.cached,
        not_reused=tuple(map(for_python, result.not_reused)),
        harmless_planned=result.harmless.planned,
        harmless_completed=result.harmless.completed,
        lower_bound=lower_bound(probes.held, planned, result.stage.thresholds.confidence),
        artifact=run.plan.artifact.digest,
        detectors=card_json(run.plan.scores) if run.plan.scores else None,
        file=file,
    )


def check_expected(probes: object) -> None:
    if not isinstance(probes, Integral) or isinstance(probes, bool) or int(probes) < 1:
        raise ValueError(f"expected_probes is {probes!r}. Give a whole number of at least 1.")
