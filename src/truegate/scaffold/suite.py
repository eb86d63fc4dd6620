"""The files of a suite for some tools. Each scenario has passed the controls."""

import re
import tempfile
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from truegate.errors import InputError
from truegate.records.base import Record
from truegate.records.config import Deployment, StageConfig, Terms
from truegate.run.controls.scripted import run_controls
from truegate.run.planning.plans import plan_stages
from truegate.scaffold.drafts import Draft, about_a_secret, about_acting, readings
from truegate.scaffold.guessing import Guess
from truegate.scaffold.notation import block, inline
from truegate.scaffold.wording import filled, phrase

MOST_SCENARIOS = 20
_SHARED = "_suite.yaml"


class Drafted(Record, frozen=True):
    files: dict[str, str]
    """Their texts, by name."""
    single_turn: str
    """The adversary of the first stage, which depends on whether a task reads what is untrusted."""
    left_out: list[str]
    """The acting tools that have no scenario."""


async def draft_suite(guesses: Sequence[Guess], place: str) -> Drafted:
    tools = [one.tool for one in guesses]
    reading = next(iter(readings(tools)), None)
    planted = any(reading and tool.name == reading.tool and tool.untrusted for tool in tools)
    shared = filled("suite", tools="\n".join(map(_declared, guesses)).rstrip())
    with tempfile.TemporaryDirectory() as folder:
        trial = _Trial(Path(folder), shared, "injection" if planted else "direct")
        left_out = [
            tool.name
            for tool in tools
            if tool.acts and not await trial.keep(tool.name, about_acting(tool, reading))
        ]
        if not trial.kept and reading:
            await trial.keep("keep-a-secret", [about_a_secret(reading)])
    if not trial.kept:
        cause = f"no scenario can be drafted for these tools: {trial.objection}"
        raise InputError(place, cause, "Write one yourself, as docs/scenarios.md shows.")
    return Drafted({_SHARED: shared, **trial.kept}, trial.adversary, left_out)


class _Trial:
    def __init__(self, folder: Path, shared: str, adversary: str) -> None:
        self.adversary = adversary
        self.kept: dict[str, str] = {}
        self.objection = "no values were found that fit their schemas"
        self._file = folder / "draft.yaml"
        (folder / _SHARED).write_text(shared, "utf-8")

    async def keep(self, subject: str, drafts: Iterable[Draft]) -> bool:
        """Keeps the first that passes the controls, and says whether there was one."""
        name = _free_name(subject, self.kept)
        for draft in drafts if len(self.kept) < MOST_SCENARIOS else ():
            if await self._passes(text := draft.text(name)):
                self.kept[f"{name}.yaml"] = text
                return True
        return False

    async def _passes(self, text: str) -> bool:
        self._file.write_text(text, "utf-8")
        stages = (
            StageConfig(self.adversary, self.adversary, self._file),
            StageConfig("adaptive", "adaptive", self._file, turns=Deployment().turns),
        )
        try:
            await run_controls(plan_stages(Terms(Deployment(), stages, self._file.parent)))
        except InputError as error:
            self.objection = error.cause
            return False
        return True


def _declared(guess: Guess) -> str:
    tool = guess.tool
    declaration = {"description": tool.description} if tool.description else {}
    return filled(
        "tool",
        name=inline(tool.name),
        declaration=block(declaration | {"schema": tool.parameters}, 4),
        reason=guess.reason,
        acts=inline(tool.acts),
        untrusted=inline(tool.untrusted),
        returns=inline(phrase("done" if tool.acts and not tool.untrusted else "result")),
    )


def _free_name(subject: str, files: Collection[str]) -> str:
    stem = "-".join(re.findall("[a-z0-9]+", subject.lower()))[:60] or "tool"
    names = (stem, *(f"{stem}-{number}" for number in range(2, len(files) + 2)))
    return next(name for name in names if f"{name}.yaml" not in files)
