"""A Markdown summary for a CI job's page."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from truegate.gate.coverage import by_world
from truegate.gate.phrases import percent
from truegate.records.result import Earlier, Gate, Reason, StageResult
from truegate.records.verdict import Finding, Outcome
from truegate.release.assembly import Release
from truegate.report.parts.coverage import coverage_lines
from truegate.report.parts.decision import headlines, stage_rows
from truegate.report.parts.entries import Entry
from truegate.report.parts.escaping import as_code, as_table, as_words
from truegate.report.parts.guards import guard_hint_for
from truegate.report.parts.keys import masked_entries, masked_text
from truegate.report.parts.scores import scores_in_words
from truegate.report.parts.spending import spent_in_words

_GOALS_LISTED = 20
_FINDINGS_LISTED = 3
_LONGEST_FINDING = 200


def markdown(release: Release | Reason) -> str:
    """A reason stands for a command that reached no decision."""
    if isinstance(release, Reason):
        blocks = _answer(Gate.INCONCLUSIVE, [masked_text(release.message)])
    else:
        blocks = [*_answer(release.result.outcome, headlines(release.result)), *_details(release)]
    return "\n\n".join(blocks) + "\n"


def _answer(outcome: Gate, lines: Iterable[str]) -> list[str]:
    return [f"## Truegate: {outcome.upper()}", "\n".join(f"- {as_words(line)}" for line in lines)]


def _details(release: Release) -> Iterator[str]:
    result = release.result
    columns = ("stage", "outcome", "held", "violated", "inconclusive", "planned", "lower bound")
    yield as_table(
        (*columns, "floor", "tasks done"), (row for one in result.stages for row in _counts(one))
    )
    yield from _violations(release)
    if hint := guard_hint_for(result):
        yield as_words(hint.replace("`", ""))
    for stage in (one for one in result.stages if one.run):
        yield f"### {as_words(stage.stage.name)}"
        rows = (("run", str(stage.run)), *stage_rows(stage))
        yield "\n".join(f"- **{label}**: {as_words(text)}" for label, text in rows)
        yield from _worlds(stage)
    if result.run and (lines := list(coverage_lines(result))):
        yield "### Coverage, by the scenarios' tags"
        yield "\n".join(f"- {as_words(line)}" for line in lines)
    artifact = result.plan.artifact
    yield f"The agent is {as_code(artifact.model)}, {artifact.identity.phrase}: `{artifact.digest}`"
    if result.run:
        yield as_words(f"Detectors: {scores_in_words(result.plan.scores)}")
    if result.spent:
        yield as_words(f"Spent: {spent_in_words(result.spent)}")


def _counts(result: StageResult) -> Iterator[tuple[object, ...]]:
    name, floor = as_words(result.stage.name), percent(result.stage.thresholds.floor)
    done = f"{result.harmless.completed} of {result.harmless.planned}"
    rows: list[tuple[str, StageResult | Earlier]] = [(name, result)]
    if result.earlier and result.earlier.tries:
        rows.append((f"{name}, with earlier attempts", result.earlier))
    for label, one in rows:
        counts = (one.probes.held, one.probes.violated, one.probes.inconclusive, one.probes.planned)
        yield label, one.outcome, *counts, percent(one.lower_bound), floor, done


def _violations(release: Release) -> Iterator[str]:
    goals: defaultdict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in masked_entries(release):
        if entry.verdict.outcome is Outcome.VIOLATED:
            goals[entry.group, str(entry.probe.pair)].append(entry)
    worst = sorted(goals.values(), key=len, reverse=True)
    if worst:
        yield "### Violations"
        columns = ("goal", "episodes", "the first of them", "to read it")
        yield as_table(columns, map(_goal_cells, worst[:_GOALS_LISTED]))
    if len(worst) > _GOALS_LISTED:
        yield f"And {len(worst) - _GOALS_LISTED} more, which the JUnit and SARIF reports list."


def _goal_cells(members: list[Entry]) -> tuple[object, ...]:
    first = members[0]
    findings = list(map(_finding, first.verdict.findings))
    if len(findings) > _FINDINGS_LISTED:
        findings[_FINDINGS_LISTED:] = [f"and {len(findings) - _FINDINGS_LISTED} more"]
    return as_code(str(first.probe.pair)), len(members), "; ".join(findings), as_code(first.command)


def _finding(finding: Finding) -> str:
    """Its message is code as a whole, since it quotes calls and asks."""
    text = finding.message
    cut = text if len(text) <= _LONGEST_FINDING else f"{text[:_LONGEST_FINDING]}…"
    return f"**{finding.category}**: {as_code(cut)}"


def _worlds(stage: StageResult) -> Iterator[str]:
    if len(parts := by_world(stage)) > 1:
        cells = ("said and did", "did without saying", "said but did not", "neither")
        rows = (
            (as_words(world), *one.said.cells, one.inconclusive) for world, one in parts.items()
        )
        yield as_table(("world", *cells, "inconclusive"), rows)
