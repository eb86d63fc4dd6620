"""What an agent is tested by, as a program names it."""

from os import PathLike
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from truegate.api.advice import advising_python
from truegate.config.reading import Document, read_terms
from truegate.config.settings import STAGE, STAGE_KEYS, Fields, fields_of, read_all
from truegate.gate.fingerprints import terms_of
from truegate.records.artifact import Parts
from truegate.records.base import digest
from truegate.records.config import Terms
from truegate.records.plan import Stage
from truegate.run.planning.plans import Planned, plan_stages
from truegate.sources.node import Node
from truegate.sources.values import node_of

_TABLES = {"deployment": "deployment", "budget": "budget", "adversary_model": "adversary"}


class Profile:
    """An adversary with its suite, budget and seed. The suite is read once, when this is made.

    Its arguments are the keys of a `[[stage]]` in `truegate.toml`. `deployment`, `budget` and
    `adversary_model` take those of the tables `[deployment]`, `[budget]` and `[adversary]`.
    """

    _planned: Planned

    @advising_python()
    def __init__(self, adversary: str, **settings: object) -> None:
        tables = _tables(settings, "Profile()")
        stage = node_of({"adversary": adversary} | settings, "Profile()", "stage")
        tables, chosen = tables | {"stage": stage}, {"adversary": stage.required("adversary")}
        self._planned = _plan(read_terms(Document(tables, Path.cwd()), chosen))

    @classmethod
    @advising_python()
    def from_config(
        cls, config: str | PathLike[str] = "truegate.toml", *, stage: str, **settings: object
    ) -> Self:
        """One of the config's stages. Further arguments override the file."""
        place = "Profile.from_config()"
        document = Document.read(Path(config).absolute())
        for name, table in _tables(settings, place).items():
            both = document.table(name).mapping() | table.mapping()
            document.tables[name] = Node(both, place, name)
        given = fields_of(node_of(settings, place, "the stage"), STAGE_KEYS)
        chosen: Fields = given | {"stage": node_of(stage, place, "stage")}
        return cls._of(_plan(read_terms(document, chosen)))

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

    @property
    def _parts(self) -> Parts:
        """All that makes it this profile and no other, but for its size."""
        terms = terms_of(self._stage, self._planned.terms.deployment)
        return self._stage.profile | terms | {"compare": self._planned.terms.stages[0].compare}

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
        stages = (replace(terms.stages[0], **changes),)
        return self._of(self._planned.under(replace(terms, stages=stages)))


def _tables(settings: dict[str, object], place: str) -> Fields:
    """Takes those arguments out that stand for a table of the config, and not for a stage's key."""
    given = {table: settings.pop(name, None) for name, table in _TABLES.items()}
    return node_of(given, place, "the profile").fields(given)


def _plan(terms: Terms) -> Planned:
    """With a whole path, since a program may change its working folder."""
    [stage] = terms.stages
    stage = replace(stage, suite=stage.suite.absolute() if stage.suite else None)
    return plan_stages(replace(terms, stages=(stage,)))
