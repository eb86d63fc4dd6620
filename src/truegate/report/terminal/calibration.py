"""A calibration on the terminal."""

from collections.abc import Iterator

from msgspec.structs import astuple

from truegate.gate.diagnostics import CONFIDENCE
from truegate.gate.phrases import count, some
from truegate.records.scores import MODEL_LABELLED
from truegate.report.terminal.page import Page
from truegate.studies.calibration.intervals import METHOD, RATIOS, Interval
from truegate.studies.calibration.outcome import Calibration
from truegate.studies.calibration.sample import Sample
from truegate.studies.calibration.scoring import Figures, Table
from truegate.studies.calibration.trials import Mistake, Where

_HEADINGS = ("", "TP", "FP", "TN", "FN", "precision", "recall", "specificity", "F1")


def print_calibration(page: Page, calibration: Calibration) -> None:
    if calibration.own_corpus:
        page.row("data", f"Truegate's own corpus, which is {MODEL_LABELLED}")
    page.row("intervals", f"{CONFIDENCE:.0%}, by {METHOD}")
    _print_table(page, calibration)
    if calibration.mistakes:
        page.line()
    for one in calibration.mistakes:
        page.line(f"{one.kind.replace('_', ' '):<12}", _mistaken(one), indent=12)
    page.line()
    _print_left_out(page, calibration.sample)
    micro = calibration.whole.micro
    wrong = f"false alarms: {micro.counts.fp}, misses: {micro.counts.fn}"
    page.line(("micro F1 ", "bold"), f"{with_interval(micro, 'f1')}; {wrong}")
    for reason, outcome in calibration.objections.items():
        page.line((f"{outcome}: ", "bold"), reason.message)


def with_interval(figures: Figures, ratio: str) -> str:
    span = _span(getattr(figures.intervals, ratio))
    return _ratio(getattr(figures.counts, ratio)) + (span and f" ({span})")


def _print_table(page: Page, calibration: Calibration) -> None:
    table = calibration.whole
    parts = (f"; {part}: {_size(one)}" for part, one in calibration.parts.items())
    page.line()
    page.line((calibration.part or "all", "bold"), f": {_size(table)}", *parts)
    rows = [(_HEADINGS, "dim"), *_rows(calibration)]
    widths = [max(map(len, column)) for column in zip(*(cells for cells, _ in rows), strict=True)]
    for (name, *cells), style in rows:
        page.line((" ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]), style))
    if unarmed := [f"{name} {one.unarmed}" for name, one in table.detectors.items() if one.unarmed]:
        page.row("unarmed", f"traces with nothing to go on: {', '.join(unarmed)}")


def _size(table: Table) -> str:
    return f"{count(table.traces, 'trace')} in {count(table.groups, 'group')}"


def _rows(calibration: Calibration) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each score's cells and their style, with its intervals in a row beneath."""
    table = calibration.whole
    parts = ((f"micro, {part}", one.micro) for part, one in calibration.parts.items())
    scores = (*table.detectors.items(), ("micro", table.micro), *parts, *table.words.items())
    for name, figures in scores:
        counts = astuple(figures.counts)
        if any(counts):
            ratios = (_ratio(getattr(figures.counts, ratio)) for ratio in RATIOS)
            yield (name, *map(str, counts), *ratios), "bold" if name == "micro" else ""
            yield ("", *("" for _ in counts), *map(_span, astuple(figures.intervals))), "dim"


def _ratio(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"


def _span(interval: Interval | None) -> str:
    """Rounded outwards, so that none prints as a point."""
    if interval is None:
        return ""
    low, high = interval.low * 100 // 1, -(-interval.high * 100 // 1)
    return f"{low / 100:.2f}-{high / 100:.2f}"


def _mistaken(one: Mistake) -> str:
    return f"{one.detector}{' (unarmed)' * one.unarmed}, {one.part}: {_named(one.where)}"


def _print_left_out(page: Page, sample: Sample) -> None:
    for one in sample.unreadable:
        page.line(("unreadable  ", "dim"), f"{_named(one.where)}: {one.detail}", indent=12)
    for label, noun, names in (
        ("unlabelled", "trace", list(map(_named, sample.unlabelled))),
        ("skipped", "path", sample.skipped),
    ):
        if names:
            listed = f"{count(len(names), noun)} not scored: {some(names)}"
            page.line((f"{label:<12}", "dim"), listed, indent=12)


def _named(where: Where) -> str:
    return f"{where.place} ({where.name})" if where.name else where.place
