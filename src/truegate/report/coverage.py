"""Moved to `parts`."""

from truegate.report.parts.coverage import coverage_json, worlds_json

__all__ = ["coverage_json", "worlds_json"]
