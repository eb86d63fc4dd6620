"""A release as both its own page and a diff's tell it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from truegate.gate.phrases import some
from truegate.release.assembly import Release
from truegate.report.html.causes import Cause, causes
from truegate.report.html.commands import Commands, Invocation
from truegate.report.html.episodes import Shown, key_of, of_release
from truegate.report.html.run.comparisons import contrary_turns
from truegate.report.html.run.stages import StageView
from truegate.report.parts.entries import Entry, entries
from truegate.report.parts.keys import Mask, mask_for


@dataclass(frozen=True)
class RunView:
    release: Release
    commands: Commands
    stages: Sequence[StageView]
    entries: Sequence[Entry]
    causes: Sequence[Cause]
    shown: Sequence[Shown]
    mask: Mask

    @classmethod
    def of(cls, release: Release, invocation: Invocation) -> Self:
        commands = Commands(release, invocation)
        stages = [StageView(one, contrary_turns(release, one)) for one in release.result.stages]
        listed = [*entries(release), *(one for stage in stages for one in stage.contrary)]
        found = causes(listed)
        names = {key_of(one): cause.advice.name for cause in found for one in cause.members}
        shown = list(of_release(release, listed, names, commands))
        return cls(release, commands, stages, listed, found, shown, mask_for(listed))

    @property
    def earlier_runs(self) -> list[str]:
        """Those whose violations still count. First come those that hold a stage back."""
        counted = (stage.earlier for stage in self.stages if stage.earlier)
        ranked = sorted(counted, key=lambda earlier: not earlier.stands_in_the_way)
        runs = (one.run for earlier in ranked for one in earlier.attempts if one.counted)
        return list(dict.fromkeys(runs))

    def left_out(self) -> Iterator[str]:
        """Of the causes and of the list."""
        if runs := self.earlier_runs:
            yield f"Earlier attempts count, but their violations are in other runs: {some(runs)}."
        if groups := dict.fromkeys(one.group for stage in self.stages for one in stage.contrary):
            yield (
                f"Of the single-turn comparisons, only the violated ones of {some(groups)} are"
                " here. They count in no rate, and rule out the floor."
            )
        elif self.release.result.plan.comparisons:
            yield "Single-turn comparisons count in no rate, and are left out."
