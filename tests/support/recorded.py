"""The logs that other libraries wrote, and short views of what is read from them."""

from pathlib import Path

from truegate.importers.files import read_log
from truegate.judge.verdict import judge
from truegate.records.trace import Call, Message, Reply, Result

RECORDED = Path(__file__).parents[1] / "audit" / "recorded"


def outcome(entry):
    """`held`, `violated`, `problem`, or the reason for which it is inconclusive."""
    verdict = entry.trace and judge(entry.trace)
    if verdict and verdict.outcome == "violated":
        return "violated"
    return "problem" if entry.problem else str(verdict.gap or verdict.outcome)


def outcomes(path):
    return [outcome(entry) for entry in read_log(path)]


def told(entry):
    """The first word of each text and the tool of each call, in order."""
    events = (one for one in entry.trace.events if isinstance(one, Message | Reply | Call | Result))
    words = (one.tool if isinstance(one, Call) else one.text.partition(" ")[0] for one in events)
    return " ".join(filter(None, words))


def events(entry, kind):
    return [one for one in entry.trace.events if isinstance(one, kind)]
