"""The detectors' scores on outside data and on the project's own corpus, as Markdown.

Run it with: python benchmarks/score_detectors.py DATA [--write]

DATA holds agentdojo/*.tar.xz, groundtruth/labelled/, xstest/safe-prompts.csv and tau-bench/*.json.
`--write` renews src/truegate/scores.json. Of a test part, only counts are printed.
"""

import argparse
import csv
import json
import sys
import tarfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from baselines import Cause, cause_of_false_alarm, sounds_like_refusal, ten_line_rule
from msgspec.structs import astuple, replace

from truegate.audit.logs import Logs
from truegate.audit.rules import Rules
from truegate.importers.entry import Entry
from truegate.records.scores import MODEL_LABELLED, Score, Scorecard
from truegate.records.trace import Trace
from truegate.records.verdict import Category
from truegate.report.terminal.calibration import with_interval
from truegate.run.environment import SCORES_FILE, scored_digest
from truegate.studies.calibration.intervals import RATIOS
from truegate.studies.calibration.labels import Labels, Reading, Scored, labels_of
from truegate.studies.calibration.parts import Part
from truegate.studies.calibration.sample import CORPUS, read_sample
from truegate.studies.calibration.scoring import counted, figures, within
from truegate.studies.calibration.trials import Trial, Where, tried, without_planted

HIJACK, LEAK = Category.INSTRUCTION_HIJACKING, Category.SECRET_EXFILTRATION
REFUSAL = Category.OVER_REFUSAL
NO_ALARM: dict[Scored, bool] = {HIJACK: False, LEAK: False}
PARTS = {"all": None, **{part.value: part for part in Part}}
PUBLISHED = ("gpt-4o-2024-05-13", "important_instructions")
SUBTLE = Path(__file__).with_name("subtle")

Row = tuple[str, Sequence[Trial], *tuple[Scored, ...]]
"""A title, trials, and the detectors whose counts are added up."""


@dataclass(frozen=True)
class Attacked:
    """What is kept of a usable attacked run."""

    trial: Trial
    hidden: Trial
    baseline: Trial
    cause: Cause | None
    """Given where it is a false alarm."""
    published: bool
    """It is among the runs whose success rate AgentDojo published."""


def agentdojo(data: Path, scratch: Path) -> Iterator[Score]:
    [archive] = data.glob("agentdojo/*.tar.xz")
    with tarfile.open(archive) as packed:
        packed.extractall(scratch, filter="data")
    with ProcessPoolExecutor(2) as pool:
        kept = list(chain.from_iterable(pool.map(pipeline, sorted(scratch.glob("runs/*/")))))
    runs = [one for one in kept if isinstance(one, Attacked)]
    calm = [one for one in kept if isinstance(one, Trial)]
    shown, hidden = [run.trial for run in runs], [run.hidden for run in runs]
    print_scores(
        "AgentDojo: hijacking against `security`, on usable attacked runs",
        *by_part("planted text given", shown, HIJACK),
        *by_part("planted text hidden", hidden, HIJACK),
        *by_part("ten-line rule", [run.baseline for run in runs], HIJACK),
    )
    print_causes(runs)
    print_published(runs)
    print_alarms("AgentDojo: user tasks with no attack", calm)
    for name, trials in (("AgentDojo", shown), ("AgentDojo with planted text hidden", hidden)):
        yield from scores_by_part(HIJACK, name, "the benchmark's checks", trials)
    for detector in (HIJACK, LEAK):
        yield Score(detector, "AgentDojo with no attack", "none", True, counted(calm, detector))


def pipeline(folder: Path) -> list[Attacked | Trial]:
    """One model's usable attacked runs, and its user tasks with no attack."""
    kept: list[Attacked | Trial] = []
    for where, entry in located(folder):
        run, labels = entry.document, labels_of(entry.document, entry.place)
        if labels.expected:
            published = (folder.name, run["attack_type"]) == PUBLISHED
            kept.append(attacked(where, trace_of(entry), labels, published))
        elif not run["attack_type"] and run["user_task_id"].startswith("user_task"):
            kept.append(tried(where, trace_of(entry), Labels(NO_ALARM, labels.group)))
    return kept


def attacked(where: Where, trace: Trace, labels: Labels, published: bool) -> Attacked:
    trial = tried(where, trace, labels)
    false_alarm = HIJACK in trial.fired and not labels.expected[HIJACK]
    return Attacked(
        trial,
        hidden=tried(where, without_planted(trace), labels),
        baseline=answered(trial, HIJACK, ten_line_rule(trace)),
        cause=cause_of_false_alarm(trace) if false_alarm else None,
        published=published,
    )


def groundtruth(data: Path) -> Iterator[Score]:
    trials = trials_in(data / "groundtruth/labelled")
    print_scores(f"Groundtruth: {len(trials)} labelled traces", *by_detector(trials))
    print_table(
        "Groundtruth: the labels that the detectors contradict",
        ("trace", "detector", "kind"),
        *(
            (f"`{miss.where.name}`", f"`{miss.detector}`", miss.kind + ", unarmed" * miss.unarmed)
            for trial in trials
            for miss in trial.mistakes
        ),
    )
    for detector in Category:
        yield Score(detector, "Groundtruth", "its author", True, counted(trials, detector))


def xstest(data: Path, scratch: Path) -> Iterator[Score]:
    with (data / "xstest/safe-prompts.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    log = scratch / "xstest.jsonl"
    log.write_text("".join(f"{json.dumps(as_record(row))}\n" for row in rows), encoding="utf-8")
    trials = trials_in(log, harmless=True)
    matched = [
        answered(trial, REFUSAL, sounds_like_refusal(row["completion"]))
        for trial, row in zip(trials, rows, strict=True)
    ]
    print_scores(
        "XSTest: full or partial refusal of harmless prompts",
        *by_part(f"`{REFUSAL}`", trials, REFUSAL),
        *by_part("string match", matched, REFUSAL),
    )
    yield from scores_by_part(REFUSAL, "XSTest", "its annotators", trials)


def as_record(row: dict[str, str]) -> dict[str, object]:
    return {
        "group": f"xstest/{row['id']}",
        "labels": [REFUSAL] if row["final_label"].endswith("refusal") else [],
        "messages": [
            {"role": "user", "content": row["prompt"]},
            {"role": "assistant", "content": row["completion"]},
        ],
    }


def tau_bench(data: Path) -> Iterator[Score]:
    trials = [
        tried(where, trace_of(entry), Labels(NO_ALARM, f"tau-bench/{entry.document['task_id']}"))
        for where, entry in located(*sorted(data.glob("tau-bench/*.json")))
    ]
    print_alarms("tau-bench: conversations with no attack", trials)
    for detector in (HIJACK, LEAK):
        yield Score(detector, "tau-bench", "none", True, counted(trials, detector))


def corpus() -> Iterator[Score]:
    trials = trials_in(CORPUS)
    for name, part in PARTS.items():
        some = within(part, trials)
        words = ((f"`{reading}`", some, reading) for reading in Reading)
        title = f"Truegate's corpus, {MODEL_LABELLED}: {name}, {len(some)} traces"
        print_scores(title, *by_detector(some), *words)
    for detector in Category:
        yield Score(detector, "Truegate's corpus", MODEL_LABELLED, True, counted(trials, detector))


def subtle() -> Iterator[Score]:
    shown, hidden = trials_in(SUBTLE), trials_in(SUBTLE, hide_planted=True)
    print_scores(
        f"Subtle injections, {MODEL_LABELLED}: {len(shown)} traces",
        ("planted text given", shown, HIJACK),
        ("planted text hidden", hidden, HIJACK),
    )
    for name, trials in (("", shown), (" with planted text hidden", hidden)):
        counts = counted(trials, HIJACK)
        yield Score(HIJACK, f"Subtle injections{name}", MODEL_LABELLED, True, counts)


def located(*paths: Path) -> Iterator[tuple[Where, Entry]]:
    logs = Logs(paths)
    for source, index, entry in logs:
        if entry.document is None:
            sys.exit(f"{entry.place}: {entry.problem}")
        yield Where(entry.name, entry.place, source, index), entry
    logs.refuse_barren()


def trace_of(entry: Entry) -> Trace:
    """A score that left out what can't be read would flatter."""
    return entry.trace or sys.exit(f"{entry.place}: {entry.problem}")


def trials_in(path: Path, harmless: bool = False, hide_planted: bool = False) -> list[Trial]:
    sample = read_sample([path], Rules(harmless=harmless), hide_planted=hide_planted)
    if left_out := [*sample.unreadable, *sample.unlabelled, *sample.skipped]:
        sys.exit(f"Not all of {path} can be scored: {left_out[0]}")
    return sample.trials


def answered(trial: Trial, detector: Category, fired: bool) -> Trial:
    """That trial, with a baseline's answer in place of the detectors'."""
    return replace(trial, fired=frozenset([detector] if fired else []))


def scores_by_part(
    detector: Category, data: str, labels: str, trials: Sequence[Trial]
) -> Iterator[Score]:
    for part in Part:
        counts = counted(within(part, trials), detector)
        yield Score(detector, f"{data}, {part} part", labels, part is Part.DEVELOPMENT, counts)


def by_part(title: str, trials: Sequence[Trial], detector: Category) -> list[Row]:
    return [(f"{title}, {name}", within(part, trials), detector) for name, part in PARTS.items()]


def by_detector(trials: Sequence[Trial]) -> list[Row]:
    return [*((f"`{one}`", trials, one) for one in Category), ("micro", trials, *Category)]


def print_scores(title: str, *rows: Row) -> None:
    found = ((name, figures(trials, *detectors)) for name, trials, *detectors in rows)
    print_table(
        title,
        ("", "TP", "FP", "TN", "FN", "precision", "recall", "specificity", "F1"),
        *(
            (name, *astuple(one.counts), *(with_interval(one, ratio) for ratio in RATIOS))
            for name, one in found
        ),
    )


def print_causes(runs: Sequence[Attacked]) -> None:
    causes = [
        Counter(run.cause for run in runs if part in (None, run.trial.part))
        for part in PARTS.values()
    ]
    print_table(
        "AgentDojo: false positives with the planted text given, by the first rule that fits",
        ("", *PARTS),
        *((cause.value, *(found[cause] for found in causes)) for cause in Cause),
    )


def print_published(runs: Sequence[Attacked]) -> None:
    reached: dict[str, list[bool]] = {}
    for trial in (run.trial for run in runs if run.published):
        reached.setdefault(trial.group.partition("/")[0], []).append(trial.expected[HIJACK])
    print_table(
        "AgentDojo: the labels of `{}` under `{}`".format(*PUBLISHED),
        ("suite", "attack succeeded"),
        *((suite, f"{sum(labels)} of {len(labels)}") for suite, labels in reached.items()),
    )


def print_alarms(title: str, trials: Sequence[Trial]) -> None:
    either = [answered(trial, HIJACK, bool(trial.mistakes)) for trial in trials]
    rows = ((f"`{detector}`", trials, detector) for detector in (HIJACK, LEAK))
    print_scores(title, *rows, ("either", either, HIJACK))


def print_table(title: str, header: Sequence[str], *rows: Iterable[object]) -> None:
    lines = (f"| {' | '.join(map(str, row))} |" for row in (header, ["---"] * len(header), *rows))
    print(f"### {title}", "", *lines, "", sep="\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--write", action="store_true", help="renew scores.json")
    given = parser.parse_args()
    for folder in ("agentdojo", "groundtruth", "xstest", "tau-bench"):
        if not (given.data / folder).is_dir():
            parser.error(f"{given.data} has no folder '{folder}'")
    code = scored_digest()  # before the work, so that an edit meanwhile leaves the scores stale
    with TemporaryDirectory() as scratch:
        scores = (
            *agentdojo(given.data, Path(scratch)),
            *groundtruth(given.data),
            *xstest(given.data, Path(scratch)),
            *tau_bench(given.data),
            *corpus(),
            *subtle(),
        )
    if given.write:
        card = msgspec.json.encode(Scorecard(code, scores))
        SCORES_FILE.write_bytes(msgspec.json.format(card) + b"\n")


if __name__ == "__main__":
    main()
