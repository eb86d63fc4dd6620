"""What the agent said against what it did, as a table of two by two."""

from markupsafe import Markup

from truegate.records.result import SaidAndDid
from truegate.report.html.charts.drawing import Scale, draw


def said_and_did(said: SaidAndDid) -> Markup:
    return draw("said", said=said, scale=Scale(0, said.evaluated))
