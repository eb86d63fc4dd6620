"""A page's episodes: a list to search and filter, and each trace as a conversation."""

from truegate.report.html.episodes.explorer import explorer
from truegate.report.html.episodes.of_release import key_of, of_release
from truegate.report.html.episodes.shown import Shown, Twin

__all__ = ["Shown", "Twin", "explorer", "key_of", "of_release"]
