"""What was spent, or is expected to be, in words."""

from datetime import timedelta

from truegate.gate.phrases import count
from truegate.records.spending import Spent


def spent_in_words(spent: Spent) -> str:
    about = "about " * spent.estimated
    parts = [f"{count(spent.turns, 'turn')} of the agent"] if spent.turns else []
    if spent.calls or not spent.turns:
        parts.append(count(spent.calls, "model call"))
    if spent.tokens:
        parts.append(f"{about}{spent.input_tokens:,} tokens in and {spent.output_tokens:,} out")
    if spent.usd is not None:
        parts.append(f"{spent.usd:,.{2 if spent.usd >= 0.1 else 4}f} USD")
    return f"{', '.join(parts)}, in {timedelta(seconds=round(spent.seconds))}"
