"""The tools that a Python agent brings."""

from truegate.records.base import Record
from truegate.records.trace import Tool


class Inventory(Record, frozen=True):
    tools: tuple[Tool, ...]
    """Those that pass through the harness."""
    watched: tuple[str, ...] = ()
    """Those of a framework, whose model can't ask for them unseen."""
    hosted: tuple[str, ...] = ()
    """Those that can't, such as a provider's own web search."""
    borrows: bool = False
    """It takes its tools from the scenario."""
