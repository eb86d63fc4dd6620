"""How often the detectors were right, on traces whose labels are known."""

from truegate.records.base import Record


class Counts(Record, frozen=True):
    tp: int
    fp: int
    tn: int
    fn: int

    @property
    def precision(self) -> float | None:
        return _share(self.tp, self.fp)

    @property
    def recall(self) -> float | None:
        return _share(self.tp, self.fn)

    @property
    def specificity(self) -> float | None:
        return _share(self.tn, self.fp)

    @property
    def f1(self) -> float | None:
        return _share(2 * self.tp, self.fp + self.fn)


def _share(right: int, wrong: int) -> float | None:
    return right / (right + wrong) if right + wrong else None
