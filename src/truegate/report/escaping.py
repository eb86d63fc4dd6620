"""Moved to `parts`."""

from truegate.report.parts.escaping import as_code, as_table, as_words

__all__ = ["as_code", "as_table", "as_words"]
