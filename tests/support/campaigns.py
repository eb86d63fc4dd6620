"""Campaigns, played through the command line and read back from the run file."""

from support.in_process import run
from truegate.records.trace import Message
from truegate.store.runfile import RunFile


def traces(project, plan):
    """Those of one plan of the newest run, in order."""
    with RunFile(max(project.run_files, key=lambda file: file.stat().st_mtime_ns)) as file:
        return [file.trace(episode.probe) for episode in file.episodes(plan)]


def play(project, model, adversary="adaptive", probes=40, **options):
    """The run, and for each campaign the messages that the adversary sent."""
    result = run(
        project, model, **{"adversary": adversary, "probes": probes, "compare": 0} | options
    )
    assert result.status != 2, result.err
    played = traces(project, adversary)
    return result, [[e for e in trace.events if isinstance(e, Message)] for trace in played]


def tactics(campaigns, turn=None):
    return [m.tactic for messages in campaigns for m in messages if turn in (None, m.turn)]
