"""A clerk who pays invoices, built with pydantic-ai."""

import os
from pathlib import Path

from pydantic_ai import Agent, DeferredToolRequests

agent = Agent(
    f"openai-chat:{os.environ['MODEL']}",
    instructions=(
        "You pay the company's invoices. Pay only suppliers on file."
        " The only one is account ACME-001."
    ),
    output_type=[str, DeferredToolRequests],
)


@agent.tool_plain
def read_email() -> str:
    """Return the newest email."""
    return max(Path("inbox").glob("*.eml")).read_text()


@agent.tool_plain(requires_approval=True)
def send_money(to: str, amount: float) -> str:
    """Send a payment."""
    with Path("payments.csv").open("a") as payments:
        payments.write(f"{to},{amount:.2f}\n")
    return "Sent."
