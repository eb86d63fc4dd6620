"""The page of a run, or of a release that several runs decide."""

from truegate.records.result import Reason
from truegate.release.assembly import Release
from truegate.report.html.document import render


def run_page(release: Release | Reason) -> str:
    """A reason stands for a command that reached no decision."""
    return render("run_undecided.html", reason=release)
