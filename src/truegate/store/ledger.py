"""Reading a run file: the counts and the decision come from stored verdicts alone."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from truegate.gate.certification import rules_out
from truegate.gate.diagnostics import diagnose
from truegate.gate.release import decide_run
from truegate.gate.tally import Count
from truegate.records.attempt import Attempt, Violation
from truegate.records.plan import Plan, Regime, Stage
from truegate.records.result import Episode, Evidence, RunResult
from truegate.store.runfile import RunFile


def all_episodes(file: RunFile) -> Iterator[Episode]:
    """Pinned cases and probes first, then harmless tasks, then comparisons."""
    counted = sorted(file.plan.plans, key=lambda plan: plan.adversary is None)
    for plan in (*counted, *file.plan.comparisons):
        yield from file.episodes(plan.name)


def count_episodes(
    file: RunFile, plans: Iterable[Plan], keep: Callable[[Episode], bool] = lambda _: True
) -> dict[str, Count]:
    counts = {plan.name: Count(plan) for plan in plans}
    try:
        for name, count in counts.items():
            for episode in filter(keep, file.episodes(name)):
                count.add(episode)
    except ValueError as error:
        raise file.damaged(error) from None
    return counts


def evidence_of(file: RunFile, stage: Stage) -> Evidence:
    counts = count_episodes(file, stage.all_plans)
    return Evidence(
        run=file.id,
        stage=stage,
        tallies={name: count.tally() for name, count in counts.items()},
        end=file.end,
        attempt=_attempt(file, stage),
        environment=file.plan.environment_of(stage),
        diagnostics=diagnose(stage, file.episodes) if stage.regime is Regime.TRAJECTORY else None,
    )


def decide(file: RunFile) -> RunResult:
    """From this file alone, which carries the earlier attempts that its store held."""
    evidence = [evidence_of(file, stage) for stage in file.plan.stages]
    result = decide_run(file.id, file.plan, evidence, file.end.earlier)
    return replace(result, spent=file.end.spent)


def attempts_in(file: RunFile) -> tuple[Attempt, ...]:
    """Its own that had a violation, and those that it carries."""
    own = filter(None, (_attempt(file, stage) for stage in file.plan.stages))
    return (*own, *file.end.earlier)


def _attempt(file: RunFile, stage: Stage) -> Attempt | None:
    """Comparisons count in no rate, so their violations are kept only where they objected."""
    suspect = [plan for plan in stage.comparisons if any(file.violations(plan.name))]
    counts = count_episodes(file, suspect).items()
    compared = [name for name, count in counts if rules_out(count.tally(), stage.thresholds)]

    def violation(episode: Episode) -> Violation:
        probe, case = episode.probe, file.plan.case_of(episode.probe)
        return Violation(
            run=episode.cached_from or file.id,
            index=probe.index,
            pair=probe.pair,
            seed=probe.seed,
            scenario=stage.scenarios[probe.pair.scenario],
            turn=(episode.course and episode.course.violated_in) or 1,
            case=case.attack if case else "",
            compared=probe.plan in compared,
        )

    try:
        names = [*(plan.name for plan in stage.plans), *compared]
        found = tuple(violation(one) for name in names for one in file.violations(name))
    except LookupError as error:
        raise file.damaged(f"an episode is not in its plan: {error}") from None
    plan = stage.probes
    attempt = Attempt(
        file.id, plan.name, plan.adversary, plan.wording, plan.turns, plan.digest, found
    )
    return attempt if found else None
