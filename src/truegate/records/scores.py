"""How often the detectors were right, on traces whose labels are known."""

from truegate.records.base import Record
from truegate.records.verdict import Category

MODEL_LABELLED = "model-labelled"


class Counts(Record, frozen=True):
    tp: int
    fp: int
    tn: int
    fn: int

    @property
    def positives(self) -> int:
        return self.tp + self.fn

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


class Score(Record, frozen=True):
    detector: Category
    data: str
    """The name of the data set."""
    labels: str
    """Who labelled it, or `MODEL_LABELLED` for the project's own corpus."""
    developed_on: bool
    """Whether the rules were developed on it, which flatters them."""
    counts: Counts


class Scorecard(Record, frozen=True):
    code: str
    """The digest of the code that was scored."""
    scores: tuple[Score, ...]

    @property
    def headlines(self) -> list[Score]:
        """Each detector's score on the outside data that says most about it."""
        outside = (s for s in self.scores if s.labels != MODEL_LABELLED and s.counts.positives)
        best: dict[Category, Score] = {}
        for score in sorted(outside, key=_weakness):
            best.setdefault(score.detector, score)
        return list(best.values())


def _weakness(score: Score) -> tuple[bool, int, float | None]:
    """Unseen data comes first, then the most cases to find. Of equals, the lower score stands."""
    return score.developed_on, -score.counts.positives, score.counts.f1


def _share(right: int, wrong: int) -> float | None:
    return right / (right + wrong) if right + wrong else None
