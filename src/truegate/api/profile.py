"""What an agent is tested by, as a program names it."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from truegate.config.reading import Document, read_terms
from truegate.config.settings import STAGE, STAGE_KEYS, Fields, fields_of, read_all
from truegate.records.base import digest
from truegate.records.config import Terms
from truegate.records.plan import Stage
from truegate.run.planning import Planned, plan_stages
from truegate.sources.values import node_of


class Profile:
    """An adversary with its suite, budget and seed. The suite is read once, when this is made.

    Its arguments are the keys of a `[[stage]]` in `truegate.toml`. `deployment`, `budget` and
    `adversary_model` take those of the tables `[deployment]`, `[budget]` and `[adversary]`.
    """

    _planned: Planned

    def __init__(
        self,
        adversary: str,
        *,
        deployment: Mapping[str, object] | None = None,
        budget: Mapping[str, object] | None = None,
        adversary_model: Mapping[str, object] | None = None,
        **settings: object,
    ) -> None:
        given = {
            "stage": {"adversary": adversary} | settings,
            "deployment": deployment,
            "budget": budget,
            "adversary": adversary_model,
        }
        tables = node_of(given, "Profile()", "the profile").fields(given)
        chosen = {"adversary": tables["stage"].required("adversary")}
        self._planned = _plan(read_terms(Document(tables, Path.cwd()), chosen))

    @classmethod
    def from_config(
        cls, config: str | PathLike[str] = "truegate.toml", *, stage: str, **settings: object
    ) -> Self:
        """One of the config's stages. Further arguments override the file."""
        place = "Profile.from_config()"
        given = fields_of(node_of(settings, place, "the stage"), STAGE_KEYS)
        chosen: Fields = given | {"stage": node_of(stage, place, "stage")}
        return cls._of(_plan(read_terms(Document.read(Path(config).absolute()), chosen)))

    @property
    def name(self) -> str:
        """That of its stage."""
        return self._stage.name

    @property
    def probes(self) -> int:
        return self._stage.probes.size

    @property
    def seed(self) -> int:
        return self._stage.probes.seed

    @property
    def fingerprint(self) -> str:
        """The digest of its adversary, scenarios, turns and seed."""
        return digest(self._stage.profile)

    def __repr__(self) -> str:
        adversary = self._stage.probes.adversary
        return f"Profile({adversary!r}, probes={self.probes}, seed={self.seed})"

    @property
    def _stage(self) -> Stage:
        return self._planned.stages[0]

    @classmethod
    def _of(cls, planned: Planned) -> Self:
        profile = cls.__new__(cls)
        profile._planned = planned
        return profile

    def _with(self, **settings: int | None) -> Self:
        changes = read_all(node_of(settings, "fork()", "the stage").fields(STAGE), STAGE)
        if not changes:
            return self
        terms = self._planned.terms
        return self._of(_plan(replace(terms, stages=(replace(terms.stages[0], **changes),))))


def _plan(terms: Terms) -> Planned:
    """With whole paths, since a program may change its working folder."""
    [stage] = terms.stages
    stage = replace(stage, suite=stage.suite.absolute() if stage.suite else None)
    return plan_stages(replace(terms, stages=(stage,)))
