"""What came of a replay."""

from truegate.gate.phrases import some
from truegate.records.base import Json
from truegate.records.verdict import Outcome
from truegate.report.as_json import episode_json, undecided_json
from truegate.report.parts.guards import guard_hint
from truegate.report.parts.scores import scores_json
from truegate.report.parts.spending import spent_in_words
from truegate.report.terminal.page import Page
from truegate.report.terminal.summary import print_answer, print_guard_hint
from truegate.report.terminal.transcript import print_event, print_transcript
from truegate.run.environment import detector_scores
from truegate.run.replaying import REPLAY, Replayed


def print_replayed(page: Page, replayed: Replayed) -> None:
    episode, before = replayed.episode, replayed.recorded.verdict.outcome
    print_transcript(page, episode, replayed.trace, whole=True)
    page.line()
    lines = [
        f"{episode.probe.id} is {episode.verdict.outcome}, and was {before} in {replayed.run}."
    ]
    if replayed.parted_at is None:
        lines.append("The trace matched the recorded one.")
    else:
        lines.append(f"The trace did not match: it differs from event {replayed.parted_at} on.")
    if replayed.changes:
        lines.append(f"Since the run, {some(replayed.changes)}.")
    print_answer(page, replayed.outcome, [*lines, REPLAY.message])
    if episode.verdict.outcome is Outcome.VIOLATED:
        acting = [tool.name for tool in replayed.trace.tools if tool.acts]
        print_guard_hint(page, guard_hint(replayed.artifact, acting, episode.tools))
    page.row("spent", spent_in_words(replayed.spent))
    if replayed.recorded_event:
        page.line()
        page.line((f"event {replayed.parted_at} as it was recorded", "bold"))
        print_event(page, replayed.recorded_event, replayed.trace)


def replay_json(replayed: Replayed) -> dict[str, Json]:
    """The keys of a run, of which it is none."""
    return undecided_json(REPLAY) | {
        "run": replayed.run,
        "outcome": replayed.outcome,
        "artifact": replayed.artifact.digest,
        "identity": replayed.artifact.identity,
        "spent": replayed.spent,
        "detectors": scores_json(detector_scores()),
        "replay": {
            "matched": replayed.parted_at is None,
            "parted_at": replayed.parted_at,
            "recorded": replayed.recorded.verdict.outcome,
            "changes": replayed.changes,
            **episode_json(replayed.episode, replayed.trace),
        },
    }
