"""Moved to `parts`."""

from truegate.report.parts.scores import scores_in_brief, scores_in_words, scores_json

__all__ = ["scores_in_brief", "scores_in_words", "scores_json"]
