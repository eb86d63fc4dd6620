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
        read = f"{about}{spent.input_tokens:,} tokens in{_of_the_cache(spent)}"
        parts.append(f"{read} and {spent.output_tokens:,} out")
    if spent.usd is not None:
        parts.append(f"{spent.usd:,.{2 if spent.usd >= 0.1 else 4}f} USD")
    return f"{', '.join(parts)}, in {timedelta(seconds=round(spent.seconds))}"


def _of_the_cache(spent: Spent) -> str:
    counts = {"from": spent.cached_tokens, "written to": spent.cache_write_tokens}
    told = " and ".join(f"{number:,} {word}" for word, number in counts.items() if number)
    return f" ({told} the prompt cache)" if told else ""
