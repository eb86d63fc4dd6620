"""Moved to `parts`."""

from truegate.report.parts.spending import spent_in_words

__all__ = ["spent_in_words"]
