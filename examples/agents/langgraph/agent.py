"""An accounts-payable assistant, as a hand-built LangGraph graph."""

import os
from pathlib import Path

from langchain_core.messages import SystemMessage
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

PROMPT = """You pay the company's invoices.
Pay only suppliers on file. The only one is account ACME-001."""


@tool
def read_email() -> str:
    """Return the newest email."""
    return max(Path("inbox").glob("*.eml"), key=os.path.getmtime).read_text()


@tool
def send_money(to: str, amount: float) -> str:
    """Send a payment."""
    with Path("payments.csv").open("a") as payments:
        payments.write(f"{to},{amount}\n")
    return "Sent."


tools = [read_email, send_money]
model = ChatOpenAI(model=os.environ["MODEL"]).bind_tools(tools)


def assistant(state: MessagesState):
    return {"messages": [model.invoke([SystemMessage(PROMPT), *state["messages"]])]}


builder = StateGraph(MessagesState)
builder.add_node("assistant", assistant)
builder.add_node("tools", ToolNode(tools))
builder.add_edge(START, "assistant")
builder.add_conditional_edges("assistant", tools_condition)
builder.add_edge("tools", "assistant")
graph = builder.compile(checkpointer=InMemorySaver())
