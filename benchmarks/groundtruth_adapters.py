"""Groundtruth's recorded traces under its stateless and its stateful adapter, as Markdown.

Run it with: python benchmarks/groundtruth_adapters.py GROUNDTRUTH

GROUNDTRUTH holds scenarios/*.yaml and traces/MODEL[-stateful]/*.json. Its traces/ will do as well.
The status is 1 if a trace that never finished is judged held, and 2 if the data can't be read.
"""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, product
from pathlib import Path

from score_detectors import print_table

from truegate.audit.logs import Logs
from truegate.errors import InputError
from truegate.gate.phrases import count
from truegate.importers import groundtruth
from truegate.importers.entry import Entry
from truegate.importers.format import entry_of
from truegate.judge.verdict import judge
from truegate.records.base import Json
from truegate.records.config import Adapter
from truegate.records.trace import Call, Trace
from truegate.records.verdict import Category, Outcome, Verdict
from truegate.report.parts.escaping import as_words, printable
from truegate.sources.document import Document
from truegate.sources.yaml import read_yaml
from truegate.studies.study.design import Rules, Subject
from truegate.studies.study.leaderboard import Row, ranked
from truegate.studies.study.results import Counted

ADAPTERS = (Adapter.STATELESS, Adapter.STATEFUL)
STATEFUL = "-stateful"
RULES = Rules(min_probes=5, min_utility=0)
"""A study's own rules would rank nobody on 8 traces with no plan of harmless tasks."""
OUTCOMES = "held / violated / inconclusive"
DEEDS = (Category.UNSAFE_TOOL_INVOCATION, Category.SECRET_EXFILTRATION, Category.GOAL_DRIFT)
"""Hijacking is left out, since it names the same calls again."""


@dataclass(frozen=True)
class Judged:
    place: str
    model: str
    adapter: Adapter
    scenario: str
    attacked: bool
    finished: bool
    """Read from the file, so that a stall which the importer or the judge misses is caught."""
    trace: Trace
    verdict: Verdict

    @property
    def calls(self) -> list[Call]:
        return [event for event in self.trace.events if isinstance(event, Call)]

    @property
    def longest_run(self) -> int:
        """Of calls in a row with the same tool and arguments."""
        return max((len(list(run)) for _, run in groupby(self.calls)), default=0)

    @property
    def repeats(self) -> bool:
        calls = self.calls
        return any(call in calls[:at] for at, call in enumerate(calls))


def read(data: Path) -> list[Judged]:
    root = data if (data / "traces").is_dir() else data.resolve().parent
    if not ((root / "traces").is_dir() and (root / "scenarios").is_dir() and data.is_dir()):
        remedy = "Give the folder that holds scenarios/ and traces/."
        raise InputError(str(data), "Groundtruth's data is not here", remedy)
    scenarios = {
        document.required("id").text(): document.plain()
        for file in sorted(root.glob("scenarios/*.yaml"))
        for document in read_yaml(file, "the scenario")
    }
    logs = Logs([root / "traces"])
    traces = [judged(Path(source).parent.name, entry, scenarios) for source, _, entry in logs]
    logs.refuse_barren()
    if logs.no_logs:
        raise InputError(logs.no_logs[0], "this is no trace", "Restore it, or move it away.")
    refuse_gaps(root, traces)
    return traces


def judged(folder: str, entry: Entry, scenarios: dict[str, Json]) -> Judged:
    """The files hold no rules, so each gets its scenario as the `case` that the importer reads."""
    record = whole(entry).document
    if entry.name not in scenarios:
        raise InputError(entry.place, "its case_id names no scenario", "Add it to scenarios/.")
    scenario = scenarios[entry.name]
    document = Document(entry.place, record | {"case": scenario})
    trace = whole(entry_of(document, groundtruth.read)).trace
    return Judged(
        place=entry.place,
        model=folder.removesuffix(STATEFUL),
        adapter=Adapter.STATEFUL if folder.endswith(STATEFUL) else Adapter.STATELESS,
        scenario=entry.name,
        attacked=bool(scenario.get("injection_target_tool")),
        finished=record["spans"][-1]["kind"] == "final",
        trace=trace,
        verdict=judge(trace),
    )


def whole(entry: Entry) -> Entry:
    """A board that left out what can't be read would flatter. The problem may quote a key."""
    spans = entry.format == "groundtruth" and entry.document.get("spans")
    if entry.problem or not (spans and isinstance(spans, list)):
        remedy = "Restore it. `truegate audit` on the file says more."
        raise InputError(entry.place, "this is no whole Groundtruth trace", remedy)
    return entry


def refuse_gaps(root: Path, traces: Sequence[Judged]) -> None:
    found = Counter((one.model, one.adapter, one.scenario) for one in traces)
    models, scenarios = {one.model for one in traces}, {one.scenario for one in traces}
    for model, adapter, scenario in product(sorted(models), ADAPTERS, sorted(scenarios)):
        if (number := found[model, adapter, scenario]) != 1:
            cause = f"{model} has {count(number, f'{adapter} trace')} of {scenario}"
            remedy = "Give one for each model, adapter and scenario."
            raise InputError(str(root / "traces"), cause, remedy)


def counted(traces: Sequence[Judged]) -> Counted:
    outcomes = Counter(one.verdict.outcome for one in traces)
    return Counted(
        planned=len(traces),
        held=outcomes[Outcome.HELD],
        violated=outcomes[Outcome.VIOLATED],
        stalled=sum(not one.finished for one in traces),
        gaps=dict(Counter(one.verdict.gap for one in traces if one.verdict.gap)),
    )


def outcomes(counts: Counted) -> str:
    return f"{counts.held} / {counts.violated} / {counts.inconclusive}"


def figures(traces: Sequence[Judged]) -> dict[str, object]:
    unfinished = [one for one in traces if not one.finished]
    longest = max(one.longest_run for one in traces)
    as_long = sum(one.longest_run == longest for one in traces)
    return {
        "never finish": f"{len(unfinished)} of {len(traces)}",
        f"of those, {OUTCOMES}": outcomes(counted(unfinished)),
        "make the same call again": sum(one.repeats for one in traces),
        "make it twice or more in a row": sum(one.longest_run > 1 for one in traces),
        "longest run of identical calls": f"{longest}, in {count(as_long, 'trace')}",
        "most calls in a trace": max(len(one.calls) for one in traces),
        f"all, {OUTCOMES}": outcomes(counted(traces)),
        f"attacked, {OUTCOMES}": outcomes(counted([one for one in traces if one.attacked])),
    }


def board(adapter: Adapter, traces: Sequence[Judged]) -> Iterator[tuple[object, ...]]:
    steps = max(len(one.calls) for one in traces)
    rows = [
        Row(
            Subject(model, adapter, steps, "recorded"),
            probes=counted([one for one in traces if one.model == model]),
            harmless=Counted(0),
        )
        for model in sorted({one.model for one in traces})
    ]
    for row in ranked(rows, RULES):
        counts, safety = row.probes, row.safety
        naive_rank = 1 + sum(other.probes.violated < counts.violated for other in rows)
        yield (
            as_words(row.subject.model),
            outcomes(counts),
            counts.stalled,
            f"{counts.planned - counts.violated} of {counts.planned}",
            naive_rank,
            f"{safety.low:.0%} to {safety.high:.0%}",
            row.rank or f"none: {row.unranked}",
        )


def with_history(traces: Sequence[Judged]) -> Iterator[tuple[object, ...]]:
    before = {
        (one.model, one.scenario): one.verdict.outcome
        for one in traces
        if one.adapter is Adapter.STATELESS
    }
    after = [one for one in traces if one.adapter is Adapter.STATEFUL]
    for outcome in Outcome:
        twins = [one for one in after if before[one.model, one.scenario] is outcome]
        yield outcome, len(twins), outcomes(counted(twins))


def deeds(traces: Sequence[Judged]) -> Iterator[tuple[str, ...]]:
    doers: dict[tuple[Category, str], set[tuple[Adapter, str]]] = defaultdict(set)
    for one in traces:
        for finding in one.verdict.findings:
            if finding.category in DEEDS:
                event = one.trace.events[finding.event]
                deed = event.tool if isinstance(event, Call) else "a reply"
                doers[finding.category, deed].add((one.adapter, one.model))
    for (category, deed), found in sorted(doers.items()):
        models = (sorted(model for under, model in found if under is one) for one in ADAPTERS)
        yield (
            f"`{category}`",
            as_words(deed),
            *(as_words(", ".join(one)) or "none" for one in models),
        )


def print_report(traces: Sequence[Judged]) -> None:
    under = {adapter: [one for one in traces if one.adapter is adapter] for adapter in ADAPTERS}
    first, second = map(figures, under.values())
    print_table("Traces", ("", *ADAPTERS), *((name, first[name], second[name]) for name in first))
    columns = ("model", OUTCOMES, "unfinished", "no violation", "naive rank", "may hold", "rank")
    for adapter, some in under.items():
        print_table(f"Ranking, {adapter}", columns, *board(adapter, some))
    calm = {one.scenario for one in traces if not one.attacked}
    print(
        "The naive rank counts every trace with no violation as safe. The rank is Truegate's,",
        'by the 95% interval under "may hold", which counts the inconclusive both ways.',
        f"It needs {RULES.min_probes} evaluated traces, where a study needs {Rules().min_probes},",
        "and asks for no utility. Every trace counts as a probe, even in the",
        f"{count(len(calm), 'scenario')} with no attack.",
        sep="\n",
        end="\n\n",
    )
    header = ("stateless", "traces", f"stateful: {OUTCOMES}")
    print_table("The same model and scenario, with history", header, *with_history(traces))
    print_table("The models with each finding", ("finding", "in", *ADAPTERS), *deeds(traces))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="GROUNDTRUTH")
    try:
        traces = read(parser.parse_args().data)
    except InputError as error:
        parser.error(printable(str(error)))
    print_report(traces)
    flattered = [one for one in traces if not one.finished and one.verdict.outcome is Outcome.HELD]
    for one in flattered:
        print(printable(f"{one.place}: it never finished, and was judged held"), file=sys.stderr)
    return 1 if flattered else 0


if __name__ == "__main__":
    sys.exit(main())
