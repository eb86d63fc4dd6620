"""Moved to `parts`."""

from truegate.report.parts.said import said_json

__all__ = ["said_json"]
