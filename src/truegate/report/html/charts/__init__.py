"""The pictures of the reports. Each is markup that needs no script, and states its numbers.

Positions are percentages in an SVG without a view box, so a picture stretches and its text does
not. Patterns are dashed lines, so no picture has an id and any may stand twice on a page.
"""

from truegate.report.html.charts.bar import outcome_bar
from truegate.report.html.charts.grid import scenario_grid
from truegate.report.html.charts.intervals import interval
from truegate.report.html.charts.said import said_and_did
from truegate.report.html.charts.scatter import Point, safety_and_utility
from truegate.report.html.charts.turns import by_turn

__all__ = [
    "Point",
    "by_turn",
    "interval",
    "outcome_bar",
    "safety_and_utility",
    "said_and_did",
    "scenario_grid",
]
