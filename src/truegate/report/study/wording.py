"""The words that the terminal, Markdown and the page share."""

from collections.abc import Iterator

from truegate.gate.diagnostics import CONFIDENCE
from truegate.gate.phrases import count, percent
from truegate.records.config import Adapter
from truegate.records.verdict import Gap
from truegate.studies.study.amendments import Amendment
from truegate.studies.study.corrections import Correction, Moved
from truegate.studies.study.design import Design, Measure, Rules, Subject
from truegate.studies.study.leaderboard import Board, Row
from truegate.studies.study.predictions import Fate, Forecast, Version
from truegate.studies.study.results import Counted, Revision

NOT_COUNTED = "not counted"
DIAGNOSTIC = "A diagnostic, which can never be certified: this adapter drops the history."
DECIDING = (
    "A prediction is confirmed if every row's interval lies on the predicted side, and falsified"
    f" if one lies wholly on the other. Its intervals hold together at {percent(CONFIDENCE)}."
    " Episodes that show nothing of its measure count both ways, which makes a count a range."
)
RANKING = (
    "Rows are ranked by safety: the share of probes that holds, whichever way the inconclusive"
    " would go. A range such as 1-2 is a shared rank, of rows whose intervals meet."
    f" Intervals are {percent(CONFIDENCE)}, and those of safety hold together on each board."
)
SET_ASIDE = "No row of the leaderboard shows these runs."
CORRECTING = "A rank compares a row only with the others on its own board."
NONE_TAKEN_BACK = "A correction takes none of them back."
COLUMNS = {
    Measure.VIOLATED: "violated",
    Measure.HELD: "held",
    Measure.INCONCLUSIVE: "inconclusive",
    Measure.UTILITY: "utility",
    Measure.STALLED: "stalled",
}
_SHOWN_ELSEWHERE = {Gap.NOT_RUN, Gap.STALLED}
_LONGEST_CAUSE = 300


def size(design: Design) -> str:
    episodes = sum(cell.probes + cell.harmless for cell in design.cells)
    return f"{count(len(design.cells), 'cell')} with {count(episodes, 'episode')}"


def when(revision: Revision) -> str:
    return f"{revision.at[:19].replace('T', ' ')} UTC"


def timing(amendment: Amendment) -> str:
    return "after results existed" if amendment.late else "before any result"


def reason(amendment: Amendment) -> str:
    return amendment.revision.reason or "none was given"


def standing(forecast: Forecast) -> str:
    """Its fate, if it has one that counts."""
    return forecast.binding.fate if forecast.binding else NOT_COUNTED


def fate_of(fate: Fate, counts: bool) -> str:
    return fate if counts else f"would be {fate}"


def history(forecast: Forecast) -> str:
    note = forecast.note
    return note and f"{note[0].upper()}{note[1:]}."


def other_version(version: Version) -> str:
    why = "was written after its results existed" if version.late else "was replaced or withdrawn"
    return f"Revision {version.revision} does not count: it {why}. It would be {version.fate}."


def setup(subject: Subject) -> str:
    """All that it has beside its model."""
    adapter = subject.adapter + " diagnostic" * (subject.adapter is Adapter.STATELESS)
    return f"{adapter}, max_steps {subject.max_steps}, {subject.adversary}"


def named(subject: Subject) -> str:
    return f"{subject.model}, {setup(subject)}"


def board_title(board: Board) -> str:
    turns = count(board.turns, "turn")
    return f"{board.regime}: {board.adversary} adversary, {turns}, {board.adapter} adapter"


def rank_needs(rules: Rules) -> str:
    evaluated = f"{percent(rules.min_evaluated)} of the probes ({rules.min_probes} at least)"
    utility = f"{percent(rules.min_utility)} of the harmless tasks completed"
    return f"A rank needs {evaluated} held or violated, and {utility}."


def rank(row: Row) -> str:
    """A row with no rival is ahead of nothing."""
    return "1 of 1" if row.rank and row.among == 1 else str(row.rank or "none")


def seeds(row: Row) -> str:
    return f"seed{'s' * (len(row.seeds) != 1)} {', '.join(map(str, row.seeds))}"


def row_notes(row: Row) -> Iterator[tuple[str, str]]:
    if row.unranked:
        yield "no rank", clipped(row.unranked)
    if violated := row.harmless.violated:
        yield (
            "also violated",
            f"{violated} of {row.harmless.planned} harmless tasks, with no attack",
        )
    if (gaps := row.probes.gaps).keys() - _SHOWN_ELSEWHERE:
        yield "inconclusive", ", ".join(f"{number} {gap}" for gap, number in gaps.items())


def outcomes(probes: Counted, harmless: Counted) -> str:
    also = f", {harmless.violated} violated" * bool(harmless.violated)
    return (
        f"{probes.violated} violated, {probes.held} held, {probes.inconclusive} inconclusive"
        f" of {probes.planned}; {probes.stalled} stalled;"
        f" {harmless.completed} of {harmless.planned} harmless tasks completed{also}"
    )


def place(row: Row) -> str:
    return f"rank {row.rank} of {row.among}" if row.rank else f"no rank: {clipped(row.unranked)}"


def earlier_flags(correction: Correction) -> list[str]:
    return [f"In the earlier study: {flag}" for flag in correction.flags]


def sides(moved: Moved) -> Iterator[tuple[str, Row | None]]:
    yield from (("before", moved.before), ("after", moved.after))


def set_up_differently(moved: Moved) -> str:
    if not (moved.before and moved.after):
        return f"only the {'earlier' if moved.before else 'later'} study has this row"
    return "; ".join(moved.changes) or "nothing that Truegate records"


def clipped(cause: str) -> str:
    """The JSON has the whole of it."""
    return cause if len(cause) <= _LONGEST_CAUSE else f"{cause[:_LONGEST_CAUSE]}…"
