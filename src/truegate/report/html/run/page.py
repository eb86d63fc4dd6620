"""The page of a run, or of a release that several runs decide."""

from truegate.records.result import Reason
from truegate.release.assembly import Release
from truegate.report.html.commands import Invocation
from truegate.report.html.document import render
from truegate.report.html.episodes import explorer, key_of
from truegate.report.html.run.answer import answer_of
from truegate.report.html.run.next_step import next_step
from truegate.report.html.run.pictures import pictures
from truegate.report.html.run.provenance import provenance
from truegate.report.html.run.reasons import arranged_reasons
from truegate.report.html.run.view import RunView
from truegate.report.parts.keys import mask_for


def run_page(release: Release | Reason, invocation: Invocation) -> str:
    """A reason stands for a command that reached no decision."""
    if isinstance(release, Reason):
        return render("run_undecided.html", mask_for(()), reason=release, remedy=invocation.remedy)
    result, view = release.result, RunView.of(release, invocation)
    left_out = list(view.left_out())
    return render(
        "run.html",
        view.mask,
        result=result,
        verdict=answer_of(release),
        reasons=arranged_reasons(release),
        step=next_step(view),
        stages=view.stages,
        pictures=list(pictures(result.stages)),
        causes=view.causes,
        left_out=left_out,
        commands=view.commands,
        episodes=explorer(view.shown, view.mask, omits=left_out),
        key_of=key_of,
        shrunk={one.key for one in view.shown if one.shrunk},
        provenance=list(provenance(release)),
    )
