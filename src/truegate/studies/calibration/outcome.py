"""The scores of a sample, and whether they are good enough."""

from truegate.errors import InputError
from truegate.gate.phrases import count
from truegate.records.base import Record
from truegate.records.result import Gate, Reason
from truegate.studies.calibration.parts import Part
from truegate.studies.calibration.sample import Sample
from truegate.studies.calibration.scoring import Table, table, within
from truegate.studies.calibration.trials import Mistake


class Calibration(Record, frozen=True):
    sample: Sample
    own_corpus: bool
    part: Part | None
    """The only part that was scored, if one was asked for."""
    whole: Table
    parts: dict[Part, Table]
    mistakes: list[Mistake]
    min_f1: float | None

    @property
    def objections(self) -> dict[Reason, Gate]:
        f1, found = self.whole.micro.counts.f1, {}
        if self.min_f1 is not None and f1 is None:
            message = "With no label to find and no alarm, there is no F1 to hold to --min-f1."
            found[Reason("no_f1", message)] = Gate.INCONCLUSIVE
        if self.min_f1 is not None and f1 is not None and f1 < self.min_f1:
            found[Reason("below_min_f1", f"Micro F1 is below {self.min_f1:g}.")] = Gate.FAIL
        if unreadable := len(self.sample.unreadable):
            message = f"{count(unreadable, 'trace')} could not be read in full."
            found[Reason("unreadable", message)] = Gate.INCONCLUSIVE
        return found

    @property
    def outcome(self) -> Gate:
        return Gate.worst([Gate.PASS, *self.objections.values()])


def calibrated(
    sample: Sample, own_corpus: bool, part: Part | None, min_f1: float | None
) -> Calibration:
    trials = within(part, sample.trials)
    if not trials:
        raise _nothing_to_score(sample, part)
    parts = {} if part else {one: table(within(one, trials)) for one in Part}
    mistakes = [one for trial in trials for one in trial.mistakes]
    return Calibration(sample, own_corpus, part, table(trials), parts, mistakes, min_f1)


def _nothing_to_score(sample: Sample, part: Part | None) -> InputError:
    if sample.trials:
        cause = f"no group of labelled traces falls in the {part} part"
        return InputError("--part", cause, "Leave it out, or label traces of more groups.")
    if not sample.unlabelled:
        first = sample.unreadable[0]
        cause = f"no trace could be read, and {first.detail}"
        return InputError(first.where.place, cause, "`truegate audit` lists all that is wrong.")
    unreadable = f" and {len(sample.unreadable)} unreadable" if sample.unreadable else ""
    cause = f"no trace is labelled, with {len(sample.unlabelled)} unlabelled{unreadable}"
    remedy = "Give each record `labels` ([] for none), or --labels FILE with columns place,labels."
    return InputError(sample.unlabelled[0].source, cause, remedy)
