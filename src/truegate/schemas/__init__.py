"""JSON Schemas of the config and of scenarios, by which editors complete and check them."""

import json
from enum import StrEnum
from pathlib import Path

from truegate.scenarios.folders import SCHEMAS


class Format(StrEnum):
    CONFIG = "config"
    SCENARIO = "scenario"
    """Also `_suite.yaml`, which has the same keys."""


def schema_text(name: Format) -> str:
    from truegate.schemas.building import config_schema, scenario_schema

    schema = config_schema() if name == Format.CONFIG else scenario_schema()
    return json.dumps(schema, indent=2) + "\n"


def schema_files() -> dict[Path, str]:
    """Each with its path from the config's folder."""
    return {Path(SCHEMAS, f"{name}.json"): schema_text(name) for name in Format}


def modeline(name: Format, up: int = 0) -> str:
    """The comment that shows an editor the schema, from so many folders below the config."""
    path = f"{'../' * up or './'}{SCHEMAS}/{name}.json"
    return (
        f"#:schema {path}" if name == Format.CONFIG else f"# yaml-language-server: $schema={path}"
    )
