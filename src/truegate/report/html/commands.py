"""The commands that a run's page offers. They work in the folder in which it was written."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from truegate.release.assembly import Release
from truegate.report.parts.entries import Entry, from_here
from truegate.report.parts.escaping import printable
from truegate.store.runfile import is_file

_OF_THE_AGENT = ("config", "model", "base_url")
_OF_A_PIN = (*_OF_THE_AGENT, "suite")
_OF_A_REPLAY = (*_OF_A_PIN, "adversary_model", "adversary_base_url")
_OF_A_RUN = (*_OF_A_REPLAY, "probes", "floor", "confidence", "turns", "compare", "seed", "store")


@dataclass(frozen=True)
class Invocation:
    """What is known of the command that writes the page."""

    options: Mapping[str, str] = field(default_factory=dict)
    """Those that were typed, or that a stored run had, by the name of their argument."""
    configured: bool = False
    """A config file is at hand, so it names whatever no option does."""
    resume: str = ""
    """What would go on with it, if it is a run."""
    certificate: Path | None = None
    remedy: str = ""
    """For the bad input that ended it, if any did."""


@dataclass(frozen=True)
class Commands:
    release: Release
    invocation: Invocation

    def show(self, entry: Entry) -> str:
        return if_copyable(entry.command)

    def show_run(self, run: str) -> str:
        """By its file, if that is at hand. An earlier attempt is also known without it."""
        known = [one.path for one in self.release.runs if one.id == run]
        beside = (one.path.with_name(f"{run}.db") for one in self.release.runs)
        if file := next(filter(is_file, [*known, *beside]), None):
            return self._command(["show", from_here(file)], ())
        return self._command(["show", run], ("store",))

    def resume(self) -> str:
        return if_copyable(self.invocation.resume)

    def replay(self, entry: Entry) -> str:
        return self._command(["run", "--replay", _target(entry)], _OF_A_REPLAY, entry.group)

    def pin(self, entry: Entry) -> str:
        return self._command(["pin", _target(entry)], _OF_A_PIN, entry.group)

    def run(self, stage: str = "") -> str:
        """Every stage, or one."""
        return self._command(["run", "--stage", stage] if stage else ["run"], _OF_A_RUN, stage)

    def check(self) -> str:
        return self._command(["check"], _OF_A_RUN)

    def verify(self) -> str:
        """Nothing, unless this command wrote a certificate."""
        if not (certificate := self.invocation.certificate):
            return ""
        files = (from_here(run.path) for run in self.release.runs)
        return self._command(["verify", str(certificate), *files], _OF_THE_AGENT)

    def _command(self, words: Sequence[str], takes: Sequence[str], stage: str = "") -> str:
        known = {**self._recorded(stage), **self.invocation.options}
        flags = ((f"--{name.replace('_', '-')}", known[name]) for name in takes if name in known)
        return if_copyable(shlex.join(["truegate", *words, *chain.from_iterable(flags)]))

    def _recorded(self, stage: str) -> dict[str, str]:
        """Without a config file, the run had these as options."""
        if self.invocation.configured:
            return {}
        plan = self.release.result.plan
        source = plan.sources.get(stage) or next(iter(plan.sources.values()), None)
        recorded = {"suite": source.suite if source else None}
        if "model" in plan.artifact.parts and "model" not in self.invocation.options:
            recorded |= {name: plan.artifact.parts.get(name) for name in ("model", "base_url")}
        return {name: value for name, value in recorded.items() if value}


def if_copyable(command: str) -> str:
    """Nothing, where the page would spell out one of its characters, and so break it."""
    return command if printable(command) == command else ""


def _target(entry: Entry) -> str:
    return f"{entry.run}:{entry.probe.id}"
