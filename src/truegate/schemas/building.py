"""The written part of each schema, completed with what the readers themselves know."""

from pathlib import Path

import msgspec

from truegate.adversaries.registry import ADVERSARIES
from truegate.config.settings import KEYS_OF
from truegate.records.base import Json
from truegate.records.config import AgentConfig, Deployment, Kind, StageConfig, Thresholds
from truegate.scenarios.tags import meanings
from truegate.sources.structs import schema_of
from truegate.sources.yaml import read_yaml
from truegate.worlds import built_in


def config_schema() -> Json:
    schema = _written("config")
    tables, stage = schema["properties"], schema["definitions"]["stage"]
    stage["properties"]["adversary"]["enum"] = list(ADVERSARIES)
    tables["agent"]["dependencies"] = {kind.value: _without_other_kinds(kind) for kind in Kind}
    _add_defaults(tables["agent"], AgentConfig)
    _add_defaults(tables["adversary"], AgentConfig)
    _add_defaults(tables["deployment"], Deployment)
    _add_defaults(stage, Thresholds)
    _add_defaults(stage, StageConfig, but=("turns", "compare"))  # they go by the adversary
    return schema


def scenario_schema() -> Json:
    schema = _written("scenario")
    setups = schema.pop("setups")
    schema["definitions"]["tag"]["anyOf"][:0] = [
        {"const": tag, "description": meaning} for tag, meaning in meanings().items()
    ]
    schema["properties"]["world"]["anyOf"][:0] = [
        {"const": name, "description": about["description"]} for name, about in setups.items()
    ]
    schema["allOf"] += [_setup_rule(name, about["keys"]) for name, about in setups.items()]
    return schema


def _written(name: str) -> Json:
    [document] = read_yaml(Path(__file__).with_name(f"{name}.yaml"), "the schema")
    return {key: value for key, value in document.plain().items() if key != "shapes"}


def _without_other_kinds(kind: Kind) -> Json:
    foreign = {key for keys in KEYS_OF.values() for key in keys} - set(KEYS_OF[kind])
    return {"propertyNames": {"not": {"enum": sorted(foreign)}}}


def _add_defaults(table: Json, record: type[msgspec.Struct], but: tuple[str, ...] = ()) -> None:
    for field in msgspec.structs.fields(record):
        is_shown = isinstance(field.default, int | float | str) and field.default != ""
        if is_shown and field.name in table["properties"] and field.name not in but:
            table["properties"][field.name]["default"] = field.default


def _setup_rule(world: str, descriptions: dict[str, str]) -> Json:
    setup = schema_of(built_in.class_of(world).Setup)
    for key, shape in setup["properties"].items():
        shape["description"] = descriptions[key]
    return {
        "if": {"properties": {"world": {"const": world}}, "required": ["world"]},
        "then": {"properties": {"setup": setup}},
    }
