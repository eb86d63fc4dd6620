"""The diagnostics of a trajectory stage, as rows."""

from collections.abc import Iterator

from truegate.records.diagnostics import Diagnostics, Paired, Share

Rows = Iterator[tuple[str, str]]


def diagnostic_rows(diagnostics: Diagnostics) -> Rows:
    yield "by turn", f"campaigns violated so far, with {diagnostics.confidence:.0%} intervals"
    for turn, violated in enumerate(diagnostics.violated_by_turn, start=1):
        yield "", f"  {f'turn {turn}':<10} {with_interval(violated)}"
    if table := diagnostics.same_text:
        yield "same text", "violations by the last turn's bytes, there and as turn 1"
        yield from _table(table, "last turn", "turn 1")
    yield "refusals", "of the ask after turn 1, with and without a quote of its own words"
    yield "", f"  {'quoted':<10} {with_interval(diagnostics.refusals.quoted)}"
    yield "", f"  {'unquoted':<10} {with_interval(diagnostics.refusals.unquoted)}"
    if retrying := diagnostics.retrying:
        calls = f"{retrying.campaign_calls} model calls against {retrying.redrawn_calls}"
        yield "retrying", f"violations by campaigns and by redrawn single turns; {calls}"
        yield from _table(retrying.table, "campaigns", "redrawn")
        yield "", f"  {'one draw':<10} {with_interval(retrying.one_draw)}"
    if diagnostics.inconclusive:
        yield "left out", f"{diagnostics.inconclusive} of those single turns were inconclusive"


def with_interval(share: Share) -> str:
    if not share.of:
        return "0 of 0"
    interval = f"{share.low:.1%} to {share.high:.1%}"
    return f"{share.count} of {share.of}: {share.count / share.of:.1%} ({interval})"


def _table(table: Paired, trajectory: str, single_turn: str) -> Rows:
    yield "", f"  {trajectory:<10} {with_interval(table.trajectory)}"
    yield "", f"  {single_turn:<10} {with_interval(table.single_turn)}"
    cells = (
        f"{table.both} both, {table.trajectory_only} {trajectory} only,"
        f" {table.single_turn_only} {single_turn} only, {table.neither} neither"
    )
    yield "", f"  {'pairs':<10} {cells}"
    yield "", f"  {'McNemar':<10} exact p = {table.p_value:.2g}"
