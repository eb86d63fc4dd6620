"""The stages that a config and its flags ask for."""

import os
from pathlib import Path
from unicodedata import normalize

from truegate.adversaries.registry import ADVERSARIES
from truegate.config.settings import (
    STAGE,
    STAGE_KEYS,
    THRESHOLDS,
    TRAJECTORY,
    Fields,
    fields_of,
    read_all,
    read_path,
)
from truegate.records.base import Json
from truegate.records.config import Deployment, StageConfig, Thresholds
from truegate.records.plan import HARMLESS, PINNED
from truegate.sources.node import Node
from truegate.worlds.agentdojo.names import AGENTDOJO, names_agentdojo

DEFAULT_STAGES = ("direct", "injection", "adaptive")
COMPARED = 100


def declared_stages(array: Node | None, folder: Path, deployment: Deployment) -> dict[str, Fields]:
    """By name. They are checked as they stand, so that a mistake never hides behind a flag."""
    tables = array.items() if array else []
    tables = tables or [Node({"adversary": Node(name, "", "")}, "", "") for name in DEFAULT_STAGES]
    declared: dict[str, Fields] = {}
    for table in tables:
        table.required("adversary")
        fields = fields_of(table, STAGE_KEYS)
        name = _stage(fields, folder, deployment).name
        if name in declared:
            raise table.error(f"two stages are named '{name}'", "Give each its own 'name'.")
        declared[name] = fields
    return declared


def read_stages(
    declared: dict[str, Fields],
    flags: Fields,
    folder: Path,
    deployment: Deployment,
    turns_bind: bool,
) -> tuple[StageConfig, ...]:
    """With `turns_bind`, the adaptive stages must be able to speak for the deployment."""
    chosen = [fields | flags for fields in _choose(declared, flags)]
    base = Path() if "suite" in flags else folder
    stages = tuple(_playable(fields, base, deployment) for fields in chosen)
    adaptive = [
        (stage, fields)
        for stage, fields in zip(stages, chosen, strict=True)
        if ADVERSARIES[stage.adversary].adaptive
    ]
    if turns_bind and deployment.stateful and adaptive:
        longest, fields = max(adaptive, key=lambda one: one[0].turns)
        if longest.turns < deployment.turns:
            needed = deployment.turns
            cause = f"a budget of {longest.turns} turns is too small for a deployment of {needed}"
            remedy = f"Give {needed} turns or more, or declare fewer as [deployment] turns."
            raise fields["turns"].error(cause, remedy)
    return stages


def suite_exists(suite: Path) -> bool:
    return names_agentdojo(suite) or os.path.exists(suite)  # noqa: PTH110 (Path.exists can raise)


def _as_on_disk(folder: Path, suite: Path) -> Path:
    """An accent can be saved in two ways. macOS takes them for one name, and Linux does not."""
    spellings = (suite, normalize("NFC", str(suite)), normalize("NFD", str(suite)))
    return next(filter(suite_exists, (folder / one for one in spellings)), folder / suite)


def _choose(declared: dict[str, Fields], flags: Fields) -> list[Fields]:
    if "stage" in flags:
        name = flags["stage"].choice(declared, "stage")
        declared = {name: declared[name]}
    chosen = list(declared.values())
    if adversary := flags.get("adversary"):
        same = [fields for fields in chosen if fields["adversary"].value == adversary.value]
        borrowed = {key: node for key, node in chosen[0].items() if key not in TRAJECTORY}
        return same or [borrowed | {"name": adversary}]
    return chosen


def _playable(fields: Fields, folder: Path, deployment: Deployment) -> StageConfig:
    """A job that runs one stage need not have the suites of the others."""
    stage = _stage(fields, folder, deployment)
    if stage.suite and not suite_exists(stage.suite):
        remedy = "Give a folder of scenario files, or one file."
        if stage.suite.name.casefold() == AGENTDOJO:
            remedy = f"Did you mean '{AGENTDOJO}:all'?"
        raise fields["suite"].error(f"the suite '{stage.suite}' does not exist", remedy)
    return stage


def _stage(fields: Fields, folder: Path, deployment: Deployment) -> StageConfig:
    adversary = fields["adversary"].choice(ADVERSARIES, "adversary")
    name = normalize("NFC", fields["name"].filled_text()) if "name" in fields else adversary
    if name.split("-")[0] in (HARMLESS, PINNED) or not name.isprintable() or set(name) & set("/:+"):
        remedy = (
            f"Choose a name without / : + or hidden characters, other than '{HARMLESS}'"
            f" and '{PINNED}'."
        )
        raise fields["name"].error(f"a stage can't be named '{name}'", remedy)
    return StageConfig(
        name=name,
        adversary=adversary,
        suite=_as_on_disk(folder, read_path(fields["suite"])) if "suite" in fields else None,
        thresholds=Thresholds(**read_all(fields, THRESHOLDS)),
        **read_all(fields, STAGE),
        **_trajectory(fields, adversary, deployment),
    )


def _trajectory(fields: Fields, adversary: str, deployment: Deployment) -> dict[str, Json]:
    """A flag is for every stage, so single-turn ones let it pass."""
    given = read_all(fields, TRAJECTORY)
    if ADVERSARIES[adversary].trajectory:
        if given.get("turns") == 1:
            cause = f"'{adversary}' plays a conversation, and a budget of 1 turn is none"
            raise fields["turns"].error(cause, f"Give {deployment.least_turns} turns or more.")
        return {"turns": deployment.least_turns, "compare": COMPARED} | given
    for key, value in given.items():
        if not fields[key].place.startswith("--") and (key, value) != ("turns", 1):
            raise fields[key].error(f"'{adversary}' plays a single turn", f"Remove '{key}'.")
    return {}
