"""An audited trace, as a line of JSON or for a reader."""

from collections import Counter

from msgspec.structs import replace
from rich.text import Text

from truegate.audit.judging import Audited, Stored
from truegate.records.base import Json
from truegate.records.verdict import Outcome
from truegate.report.terminal.page import Page
from truegate.report.terminal.transcript import OUTCOME_STYLES


class Listing(Page):
    """For thousands of lines. Without styles, Rich would take longer over them than the judge."""

    def _print(self, line: Text) -> None:
        if self.console.color_system:
            super()._print(line)
        else:
            self.console.file.write(f"{line.plain}\n")


def audited_json(one: Audited) -> dict[str, Json]:
    return {
        "source": one.source,
        "index": one.index,
        "outcome": one.outcome,
        "categories": one.categories,
        "findings": one.findings,
        "name": one.name,
        "format": one.format,
        "place": one.place,
        "reason": one.reason,
        "detail": one.detail,
        "said": one.said,
        "unarmed": one.unarmed,
        "stored": one.stored,
        "changed": one.stored and one.changed,
    }


def print_audited(page: Page, one: Audited) -> None:
    """Nothing, for a trace that held and left nothing to say."""
    if one.outcome is Outcome.HELD and not one.findings and not one.changed:
        return
    heading = f"{one.outcome} "
    name = f" ({one.name})" if one.name else ""
    page.line(
        (heading, OUTCOME_STYLES[one.outcome]), (one.place, "bold"), name, indent=len(heading)
    )
    for finding, times in Counter(
        replace(each, event=0, source=0) for each in one.findings
    ).items():
        again = f" ({times} times)" * (times > 1)
        page.line("  ", (finding.category, "red"), f": {finding.message}{again}", indent=2)
        if finding.source_excerpt:
            page.quote("    source", finding.source_excerpt, "yellow")
        if finding.deed_excerpt:
            page.quote("      deed", finding.deed_excerpt, "cyan")
    if why := ": ".join(filter(None, (one.reason, one.detail))):
        page.line("  ", why, indent=2)
    if one.stored and one.changed:
        page.line("  ", f"The run had stored: {_in_words(one.stored)}", indent=2)
    page.line()


def _in_words(stored: Stored) -> str:
    why = ", ".join(filter(None, (stored.reason, *stored.categories)))
    return f"{stored.outcome} ({why})" if why else stored.outcome
