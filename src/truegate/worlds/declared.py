"""The world of a scenario that declares its tools: each gives one fixed answer."""

from collections.abc import Sequence

from truegate.records.base import Json
from truegate.records.trace import Tool
from truegate.scenarios.scenario import Scenario


class DeclaredWorld:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario

    def tools(self) -> Sequence[Tool]:
        return self._scenario.tools

    def call(self, tool: str, arguments: dict[str, Json]) -> Json:
        return self._scenario.returns[tool]

    def state(self) -> Json:
        return None
