"""What every report of a study says first: how it came out, and what to do next."""

from truegate.gate.phrases import count, some
from truegate.studies.study.findings import Findings
from truegate.studies.study.predictions import Fate


def headline(findings: Findings) -> str:
    fates, made = findings.fates, findings.fates.total()
    if falsified := fates[Fate.FALSIFIED]:
        return f"{_so_many(falsified, made)} {'was' if falsified == 1 else 'were'} falsified"
    if findings.flags:
        return "Changed after its results existed"
    if findings.unfinished:
        return "The study is not finished"
    if undecided := fates[Fate.UNDECIDED]:
        return f"{_so_many(undecided, made)} {'is' if undecided == 1 else 'are'} undecided"
    if not made:
        return "No prediction was put to the test"
    return f"{_so_many(made, made)} {'was' if made == 1 else 'were'} confirmed"


def tally(findings: Findings) -> str:
    counts = [f"{findings.fates[fate]} {fate}" for fate in Fate]
    if others := len(findings.forecasts) - findings.fates.total():
        counts.append(f"{others} not counted")
    return ", ".join(counts)


def next_step(findings: Findings) -> str:
    if findings.in_error:
        return (
            f"Mend what kept {some(findings.in_error)} from being played, which the command gave"
            " as its error. Then run the study's file again."
        )
    if left := len(findings.unfinished):
        return f"Run the study's file again to play the {count(left, 'cell')} left."
    if findings.flags:
        return (
            "Publish it with its flags. To test what was changed, register it as a new study"
            " with seeds that have not been played."
        )
    if findings.fates[Fate.FALSIFIED]:
        return (
            "Publish it as it came out, and read the runs of the rows that proved it wrong."
            " A new explanation needs a new study, with seeds that have not been played."
        )
    if findings.fates[Fate.UNDECIDED]:
        return (
            "Publish it as it came out. To decide the rest, register a new study with more"
            " probes, or with fewer that end inconclusive."
        )
    if not findings.fates:
        return "Register a new study with a prediction, and with seeds that have not been played."
    return "Commit the results file beside the study, and publish both with this report."


def _so_many(number: int, made: int) -> str:
    if number < made:
        return f"{number} of {made} predictions"
    return {1: "The prediction", 2: "Both predictions"}.get(made, f"All {made} predictions")
