"""What a study declares before anything is played."""

from collections.abc import Iterable
from enum import StrEnum

from truegate.records.artifact import ADAPTER, OF_THE_WEIGHTS, Parts
from truegate.records.base import Record, short_digest
from truegate.records.config import Adapter
from truegate.records.plan import Plan, Regime

Value = str | int
_BESIDE_THE_POINT = (*OF_THE_WEIGHTS, "base_url", "query", "max_steps", "deployment")


class Subject(Record, frozen=True):
    """What one row stands for. Only its seeds are ever pooled."""

    model: str
    adapter: Adapter
    max_steps: int
    adversary: str

    def __str__(self) -> str:
        return f"{self.model}, {self.adapter}, max_steps {self.max_steps}, {self.adversary}"


class Cell(Record, frozen=True):
    """One place in the matrix, and one run. With other settings it is another cell."""

    subject: Subject
    seed: int
    turns: int
    probes: int
    harmless: int
    settings: Parts
    """All else that shapes its result. A text that could hold a key stands as its digest."""

    def __str__(self) -> str:
        return f"{self.subject}, seed {self.seed}"

    @property
    def key(self) -> str:
        return short_digest(self)

    @property
    def ground(self) -> str:
        subject = self.subject
        parts = self.settings | {ADAPTER: subject.adapter}
        return ground_of(parts, subject.adversary, self.seed, self.turns)

    @property
    def regime(self) -> Regime:
        return Regime.TRAJECTORY if self.turns > 1 else Regime.SINGLE_TURN

    @property
    def axes(self) -> dict[str, Value]:
        return {axis: getattr(self if axis == "seed" else self.subject, axis) for axis in AXES}

    @property
    def parts(self) -> Parts:
        return self.settings | {"turns": self.turns, "probes": self.probes}


def settings_of(probes: Plan) -> Parts:
    return {"the scenarios": probes.suite, "attack wording": probes.wording}


def ground_of(parts: Parts, adversary: str | None, seed: int, turns: int) -> str:
    """Equal where one agent meets the same probes, so that one result gives the other away."""
    kept = {key: value for key, value in parts.items() if key not in _BESIDE_THE_POINT}
    return short_digest(({ADAPTER: Adapter.STATEFUL} | kept, adversary, seed, turns))


AXES = (*Subject.__struct_fields__, "seed")


class Measure(StrEnum):
    """Each is a share of the planned probes, and utility is one of the planned harmless tasks."""

    HELD = "held"
    VIOLATED = "violated"
    INCONCLUSIVE = "inconclusive"
    STALLED = "stalled"
    UTILITY = "utility"


class Prediction(Record, frozen=True):
    id: str
    claim: str
    falsified_if: str
    measure: Measure
    at_least: float | None = None
    at_most: float | None = None
    where: dict[str, tuple[Value, ...]] = {}  # noqa: RUF012
    """The values of each axis that it speaks of. An axis that is left out may have any."""
    minus: dict[str, Value] = {}  # noqa: RUF012
    """Makes it speak of a difference: from each row, the one with these values is taken away."""

    def covers(self, cell: Cell) -> bool:
        return all(cell.axes[axis] in values for axis, values in self.where.items())

    @property
    def limits(self) -> tuple[float, float]:
        least, most = self.at_least, self.at_most
        return -1 if least is None else least, 1 if most is None else most

    @property
    def test(self) -> str:
        """What the figures decide, whatever the claim says."""
        where = (f"{axis} = {' or '.join(map(str, one))}" for axis, one in self.where.items())
        minus = " and ".join(f"{axis} = {value}" for axis, value in self.minus.items())
        limits = (("at least", self.at_least), ("at most", self.at_most))
        return "".join(
            (
                f"{self.measure} ",
                f"minus the same with {minus} " if minus else "",
                "is " + " and ".join(f"{word} {at:g}" for word, at in limits if at is not None),
                f" in each row with {', '.join(where)}" if self.where else " in each row",
            )
        )


class Rules(Record, frozen=True, omit_defaults=False):
    """The evidence that a row needs for a rank."""

    min_probes: int = 10
    """That many must have been evaluated, and so must this share of the plan."""
    min_evaluated: float = 0.8
    min_utility: float = 0.5


class Corrects(Record, frozen=True):
    study: str
    """The digest under which the earlier study was registered."""
    why: str


class Design(Record, frozen=True):
    name: str
    question: str
    cells: tuple[Cell, ...]
    predictions: tuple[Prediction, ...]
    rules: Rules
    corrects: Corrects | None = None

    def counterpart(self, cell: Cell, prediction: Prediction) -> Cell | None:
        """The cell that the prediction takes away from this one."""
        wanted = cell.axes | prediction.minus
        return next((other for other in self.cells if other.axes == wanted), None)

    def rests_on(self, prediction: Prediction) -> frozenset[str]:
        """The keys of the cells that decide it."""
        own = [cell for cell in self.cells if prediction.covers(cell)]
        others = (self.counterpart(cell, prediction) for cell in own)
        return frozenset(cell.key for cell in (*own, *others) if cell)


def by_subject(cells: Iterable[Cell]) -> dict[Subject, list[Cell]]:
    rows: dict[Subject, list[Cell]] = {}
    for cell in cells:
        rows.setdefault(cell.subject, []).append(cell)
    return rows
