"""The page of a run, or of a release that several runs decide."""

from truegate.records.result import Reason
from truegate.release.assembly import Release
from truegate.report.entries import entries
from truegate.report.html.causes import causes
from truegate.report.html.commands import Commands, Invocation
from truegate.report.html.document import render
from truegate.report.html.episodes import explorer, key_of, not_listed, of_release
from truegate.report.html.run_answer import answer_of
from truegate.report.html.run_next import next_step
from truegate.report.html.run_pictures import pictures
from truegate.report.html.run_provenance import provenance
from truegate.report.html.run_reasons import arranged_reasons
from truegate.report.html.run_stages import StageView


def run_page(release: Release | Reason, invocation: Invocation | None = None) -> str:
    """A reason stands for a command that reached no decision."""
    invocation = invocation or Invocation()
    if isinstance(release, Reason):
        return render("run_undecided.html", reason=release, remedy=invocation.remedy)
    result, planned = release.result, list(entries(release))
    commands = Commands(release, invocation)
    found = causes(planned)
    names = {key_of(one): cause.advice.name for cause in found for one in cause.members}
    shown = list(
        of_release(release, lambda one: names.get(key_of(one), ""), commands.replay, commands.pin)
    )
    return render(
        "run.html",
        result=result,
        verdict=answer_of(release),
        reasons=arranged_reasons(release),
        step=next_step(release, found, planned, commands),
        stages=[StageView(one) for one in result.stages],
        pictures=list(pictures(result.stages)),
        causes=found,
        commands=commands,
        episodes=explorer(shown, omits=not_listed(release)),
        key_of=key_of,
        shrunk={one.key for one in shown if one.shrunk},
        provenance=list(provenance(release)),
    )
