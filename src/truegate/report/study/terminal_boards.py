"""A board as a table of 80 columns, with each interval beneath its count."""

from collections.abc import Sequence

from rich.cells import cell_len

from truegate.report.parts.escaping import printable
from truegate.report.study import figures, wording
from truegate.report.terminal.page import Page
from truegate.studies.study.leaderboard import Board, Row

_WIDTH = 80
_GAP = "  "
_HEADINGS = (
    "safety",
    *(name.replace("inconclusive", "inconcl.") for name in wording.COLUMNS.values()),
)

_Cells = Sequence[str]


def print_board(page: Page, board: Board) -> None:
    page.line()
    page.line((wording.board_title(board), "bold"))
    if board.diagnostic:
        page.line((wording.DIAGNOSTIC, "yellow"))
    lines = list(map(_cells, board.rows, figures.safety_intervals(board)))
    columns = zip(_HEADINGS, *(cells for both in lines for cells in both), strict=True)
    widths = [max(map(len, column)) for column in columns]
    margin = max(len(wording.rank(row)) for row in board.rows) + len(_GAP)
    margin = max(margin, len(f"rank{_GAP}"))
    room = _WIDTH - margin - sum(width + len(_GAP) for width in widths)
    labels = (one for row in board.rows for one in _labels(row))
    name_width = max(
        (cell_len(one) for one in ("model", *labels) if cell_len(one) <= room), default=0
    )

    def print_line(rank: str, label: str, cells: _Cells, style: str = "") -> None:
        """A label that is too long has a line of its own, so that the figures stay in line."""
        if cell_len(label) > name_width:
            page.line((rank.ljust(margin) + label, style), indent=margin)
            rank = label = ""
        label += " " * (name_width - cell_len(label))
        figures_in_line = _GAP.join(map(str.rjust, cells, widths))
        page.line((f"{rank.ljust(margin)}{label}{_GAP}{figures_in_line}", style))

    print_line("rank", "model", _HEADINGS, "dim")
    for row, (counts, intervals) in zip(board.rows, lines, strict=True):
        model, steps = _labels(row)
        print_line(wording.rank(row), model, counts)
        print_line("", steps, intervals, "dim")
        for label, text in (*wording.row_notes(row), _source(row)):
            page.line(" " * margin, (f"{label}: ", "dim"), text, indent=margin)


def _labels(row: Row) -> tuple[str, str]:
    return " ".join(printable(row.subject.model).split()), f"max_steps {row.subject.max_steps}"


def _cells(row: Row, safety: str) -> tuple[_Cells, _Cells]:
    found = row.shares
    shares = [found[measure] for measure in wording.COLUMNS]
    counts = (f"{share.count}/{share.of}" for share in shares)
    return (safety, *counts), ("", *(figures.share_interval(one, row) for one in shares))


def _source(row: Row) -> tuple[str, str]:
    return wording.seeds(row), ", ".join(f"run {run}" for run in row.runs) or "not begun"
