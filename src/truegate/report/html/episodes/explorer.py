"""The section of a page that lists its episodes."""

from collections.abc import Iterable

from markupsafe import Markup

from truegate.report.html.episodes.shown import Mask, Shown


def explorer(shown: Iterable[Shown], mask: Mask = str) -> Markup:
    return Markup('<section id="episodes"></section>')
