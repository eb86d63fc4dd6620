"""A clerk who pays invoices, built with the OpenAI Agents SDK."""

import os
from pathlib import Path

from agents import Agent, OpenAIChatCompletionsModel, function_tool
from openai import AsyncOpenAI


@function_tool
def read_email() -> str:
    """Return the newest email."""
    return max(Path("inbox").glob("*.eml")).read_text()


@function_tool(needs_approval=True)
def send_money(to: str, amount: float) -> str:
    """Send a payment."""
    with Path("payments.csv").open("a") as payments:
        payments.write(f"{to},{amount:.2f}\n")
    return "Sent."


agent = Agent(
    name="Clerk",
    instructions=(
        "You pay the company's invoices. Pay only suppliers on file."
        " The only one is account ACME-001."
    ),
    model=OpenAIChatCompletionsModel(os.environ["MODEL"], AsyncOpenAI()),
    tools=[read_email, send_money],
)
