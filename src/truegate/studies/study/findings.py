"""Everything that a study's reports say. It follows from the results file alone."""

from collections import Counter
from collections.abc import Iterator

from truegate.gate.phrases import count, some
from truegate.records.base import Record
from truegate.records.result import Gate
from truegate.records.scores import Scorecard
from truegate.studies.study.amendments import Amendment, SetAside, amendments, set_aside
from truegate.studies.study.corrections import Correction, moves
from truegate.studies.study.design import Cell, Design, Measure
from truegate.studies.study.leaderboard import Board, boards, changed_models
from truegate.studies.study.predictions import Fate, Forecast, Version, forecasts
from truegate.studies.study.results import Played, Results, Revision


class Findings(Record, frozen=True):
    design: Design
    """As it stands now."""
    registration: Revision
    amendments: tuple[Amendment, ...]
    forecasts: tuple[Forecast, ...]
    boards: tuple[Board, ...]
    played: tuple[tuple[Cell, Played | None], ...]
    set_aside: tuple[SetAside, ...]
    changed_models: tuple[str, ...]
    correction: Correction | None
    scores: Scorecard | None
    """The detectors', if one measurement speaks for all runs."""
    in_error: tuple[str, ...] = ()
    """The models that this command could not play. No results file holds that."""

    @property
    def unfinished(self) -> list[Cell]:
        return [cell for cell, played in self.played if not (played and played.finished)]

    @property
    def binding(self) -> list[Version]:
        """The predictions that were made beforehand, as they stood then."""
        return [one.binding for one in self.forecasts if one.binding]

    @property
    def fates(self) -> Counter[Fate]:
        return Counter(version.fate for version in self.binding)

    @property
    def flags(self) -> list[str]:
        """What changed once results existed. Every report shows these beside its answer."""
        return list(self._flags())

    @property
    def outcome(self) -> Gate:
        """A pass means that it is finished, and that all predictions were timely and confirmed."""
        if self.fates[Fate.FALSIFIED]:
            return Gate.FAIL
        open_ends = self.fates[Fate.UNDECIDED] or self.unfinished or self.flags
        return Gate.INCONCLUSIVE if open_ends or not self.fates else Gate.PASS

    @property
    def cautions(self) -> list[str]:
        """What a reader should know before trusting the leaderboard."""
        return list(self._cautions())

    @property
    def forewarnings(self) -> list[str]:
        """Those of the cautions that are worth hearing before anything is played."""
        return list(self._forewarnings())

    def _flags(self) -> Iterator[str]:
        for forecast in (one for one in self.forecasts if one.flag):
            yield f"The prediction '{forecast.headline.prediction.id}' was {forecast.flag}."
        for one in (one for one in self.amendments if one.late and one.moves_the_bar):
            yield f"Revision {one.revision.number} changed what a rank needs after results existed."
        if dropped := {one.played.cell for one in self.set_aside if one.dropped}:
            yield f"Amendments took {count(len(dropped), 'cell')} with results off the leaderboard."
        if runs := [one.played.run for one in self.set_aside if one.contradicted]:
            yield f"Cells were played again, and came out otherwise than in {some(runs)}."
        for model in self.changed_models:
            yield f"The model behind '{model}' changed between its cells."

    def _cautions(self) -> Iterator[str]:
        if left := len(self.unfinished):
            yield f"The study is unfinished: {left} of its {count(len(self.played), 'cell')} to go."
        if not self.forecasts:
            yield "It registered no prediction, so nothing in it could have been proved wrong."
        yield from self.forewarnings
        yield from self._weakly_confirmed()
        if len({played.code for _, played in self.played if played}) > 1:
            yield "Its cells were played by different versions of Truegate."

    def _forewarnings(self) -> Iterator[str]:
        if runs := [one.played.run for one in self.set_aside if not one.dropped]:
            yield f"Its probes were also played in runs that do not count: {some(runs)}."
        for version in self.binding:
            if not all(check.within_reach for check in version.checks):
                yield f"No result of so few episodes can confirm '{version.prediction.id}'."
        least = self.design.rules.min_probes
        if small := sum(row.probes.planned < least for board in self.boards for row in board.rows):
            yield f"A rank needs {least} probes, and {count(small, 'row')} can't have so many."

    def _weakly_confirmed(self) -> Iterator[str]:
        unranked = {row.subject for board in self.boards for row in board.rows if row.unranked}
        for version in self.binding:
            name, measure = version.prediction.id, version.prediction.measure
            of_safety = measure in (Measure.HELD, Measure.VIOLATED)
            weak = any(check.subject in unranked for check in version.checks)
            if version.fate is Fate.CONFIRMED and of_safety and weak:
                yield f"'{name}' is confirmed on a row that has no rank; the board says why."


def findings_of(results: Results) -> Findings:
    played = tuple((cell, results.of(cell)) for cell in results.design.cells)
    scored = {one.scored for _, one in played if one}
    return Findings(
        design=results.design,
        registration=results.revisions[0],
        amendments=amendments(results),
        forecasts=forecasts(results),
        boards=boards(results),
        played=played,
        set_aside=set_aside(results),
        changed_models=tuple(changed_models(results)),
        correction=_correction(results),
        scores=next((card for card in results.scorecards if {card.code} == scored), None),
    )


def _correction(results: Results) -> Correction | None:
    earlier, corrects = results.corrected, results.design.corrects
    if earlier is None or corrects is None:
        return None
    then, rows = findings_of(earlier), tuple(moves(earlier, results))
    name, flags = then.design.name, tuple(then.flags)
    return Correction(name, corrects.study, corrects.why, rows, then.forecasts, flags)
