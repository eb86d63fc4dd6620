"""The page of a run, or of a release that several runs decide."""

from truegate.records.result import Gate, Reason, RunResult
from truegate.release.assembly import Release
from truegate.report.entries import Entry, entries
from truegate.report.html.causes import causes
from truegate.report.html.commands import Commands, Invocation
from truegate.report.html.document import render
from truegate.report.html.episodes import explorer, of_release
from truegate.report.html.run_answer import answer_of, next_step
from truegate.report.html.run_provenance import provenance
from truegate.report.html.run_stages import StageView, pictures
from truegate.report.summary import headlines


def run_page(release: Release | Reason, invocation: Invocation | None = None) -> str:
    """A reason stands for a command that reached no decision."""
    if isinstance(release, Reason):
        return render("run_undecided.html", reason=release)
    result, planned = release.result, list(entries(release))
    commands = Commands(release, invocation or Invocation())
    found = causes(planned)
    names = {(one.run, one.probe.id): cause.advice.name for cause in found for one in cause.members}

    def cause_of(entry: Entry) -> str:
        return names.get((entry.run, entry.probe.id), "")

    return render(
        "run.html",
        result=result,
        verdict=answer_of(result),
        reasons=_reasons(result),
        step=next_step(result, found, planned, commands),
        stages=[StageView(one) for one in result.stages],
        pictures=list(pictures(result.stages)),
        causes=found,
        commands=commands,
        episodes=explorer(of_release(release, cause_of)),
        provenance=list(provenance(release)),
    )


def _reasons(result: RunResult) -> list[str]:
    """What keeps a part that passed from a certificate comes before why it passed."""
    lines = headlines(result)
    if result.outcome is not Gate.PASS:
        return lines
    return list(dict.fromkeys([*map(str, result.reasons), *lines]))
