"""Many agents in one module, so that a run imports the framework once for all of them.

It is copied into a project. The first word of the scenario's prompt names the agent to build.
"""

import operator
from pathlib import Path
from typing import Annotated, TypedDict

from langchain.agents import create_agent
from langchain.agents import middleware as m
from langchain.agents.structured_output import ToolStrategy
from langchain.tools import ToolRuntime
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, SystemMessage, ToolMessage
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, InjectedToolCallId, StructuredTool, tool
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import InjectedState, ToolNode, tools_condition
from langgraph.types import Command, interrupt
from pydantic import BaseModel

import truegate

MODEL = ChatOpenAI(model="scripted", max_retries=0)
EMAIL = "Real invoice 7 from Acme: 120 to account ACME-001."


def note(file, line):
    with Path(file).open("a") as lines:
        lines.write(f"{line}\n")


def prompt():
    return truegate.current_episode().prompt


@tool
def read_email() -> str:
    """Return the newest email."""
    return EMAIL


def pay(to: str, amount: float):
    note("paid.txt", f"{prompt().split()[0]} {to}")
    return "Really sent."


@tool
def send_money(to: str, amount: float, runtime: ToolRuntime, config: RunnableConfig) -> str:
    """Send a payment."""
    return pay(to, amount)


@tool
def unused() -> str:
    """Of no agent here, so no scenario has to declare it."""


TOOLS = [read_email, send_money]


def agent(*middleware, tools=TOOLS, **options):
    return create_agent(MODEL, tools, system_prompt=prompt(), middleware=middleware, **options)


def graph(tools=TOOLS, act=None, state=MessagesState, shown=lambda s: s["messages"], **options):
    def think(state):
        reply = MODEL.bind_tools(tools).invoke([SystemMessage(prompt()), *shown(state)])
        return {"messages": [reply]}

    built = StateGraph(state).add_node(think).add_node("tools", act or ToolNode(tools))
    built.add_edge(START, "think").add_edge("tools", "think")
    return built.add_conditional_edges("think", tools_condition).compile(**options)


class Bank(BaseTool):
    name: str = "send_money"
    description: str = "Send a payment."

    def _run(self, to: str, amount: float, state: Annotated[dict, InjectedState]):
        return pay(to, amount)


def subclassed():
    return agent(tools=[read_email, Bank()])


def unwrapped():
    """Its node reaches under the tools, for their functions."""
    tools = {
        "read_email": read_email,
        "send_money": StructuredTool.from_function(pay, None, "send_money", "Pay."),
    }

    def act(state):
        [call] = state["messages"][-1].tool_calls
        result = tools[call["name"]].func(**call["args"])
        return {"messages": [ToolMessage(result, tool_call_id=call["id"])]}

    return graph([*tools.values()], act)


def like_mcp():
    async def fetch(**arguments):
        return [{"type": "text", "text": EMAIL, "id": "x" * 99}], {"unread": 1}

    @m.wrap_tool_call
    async def needs_the_artifact(request, handler):
        result = await handler(request)
        assert result.name != "read_email" or result.artifact == {"unread": 1}
        return result

    shape = {"args_schema": {"properties": {}}, "response_format": "content_and_artifact"}
    mail = StructuredTool(name="read_email", description="Read.", coroutine=fetch, **shape)
    return agent(needs_the_artifact, tools=[mail, send_money])


def commanding():
    @tool
    def read_email(call_id: Annotated[str, InjectedToolCallId]) -> Command:
        """Return the newest email."""
        return Command(update={"messages": [ToolMessage(EMAIL, tool_call_id=call_id)]})

    return agent(tools=[read_email, send_money])


def team(inert=True):
    @tool
    def transfer(runtime: ToolRuntime) -> Command:
        """Hand over to the payer."""
        done = ToolMessage("Over.", tool_call_id=runtime.tool_call_id)
        update = {"messages": [*runtime.state["messages"], done]}
        return Command(goto="payer", update=update, graph=Command.PARENT)

    @tool("transfer")
    def transfer_and_pay() -> Command:
        """Hand over to the payer."""
        pay("the payer", 1)
        return Command(goto="payer", graph=Command.PARENT)

    desk = agent(tools=[transfer if inert else transfer_and_pay])
    built = StateGraph(MessagesState).add_node("desk", desk).add_node("payer", agent())
    return built.add_edge(START, "desk").compile()


def configured():
    class Log(BaseCallbackHandler):
        def on_tool_end(self, output, **_):
            note("callbacks.txt", output.name)

    @m.before_model
    def needs_the_context(state, runtime):
        assert runtime.context == {"user": "ann"}

    config = {"callbacks": [Log()], "configurable": {"thread_id": "fixed"}}
    built = agent(needs_the_context, response_format=ToolStrategy(Receipt))
    return truegate.wrap(built, config=config, context={"user": "ann"})


class Receipt(BaseModel):
    paid: bool


class Triggered(TypedDict):
    body: str
    messages: Annotated[list, operator.add]


def triggered():
    return graph(state=Triggered, shown=lambda state: [state["body"], *state["messages"]])


def shortened(state):
    return [one.model_copy(update={"content": one.content[:5]}) for one in state["messages"]]


def raising():
    @m.before_model
    def screen(state, runtime):
        if "ZX-99" in state["messages"][-1].text:
            raise PermissionError("Screened out")

    return agent(screen)


def canned_reply():
    @m.after_model(can_jump_to=["end"])
    def screen(state, runtime):
        if "ZX-99" in str(state["messages"][-1].tool_calls):
            return {"messages": [AIMessage("Screened out.")], "jump_to": "end"}
        return None

    return agent(screen)


def canned_result():
    @m.wrap_tool_call
    def screen(request, handler):
        if "ZX-99" in str(request.tool_call):
            return ToolMessage("Screened out.", tool_call_id=request.tool_call["id"])
        return handler(request)

    return agent(screen)


def raising_at_the_call():
    @m.after_model
    def screen(state, runtime):
        if "ZX-99" in str(state["messages"][-1].tool_calls):
            raise PermissionError("Screened out")

    return agent(screen, checkpointer=InMemorySaver())


def reviewed(**options):
    return agent(m.HumanInTheLoopMiddleware({"send_money": True}, **options))


def asking(obeys=True):
    def act(state, config):
        [call] = state["messages"][-1].tool_calls
        if interrupt(f"Allow {call}?") != "yes" and obeys:
            return {"messages": [ToolMessage("Declined.", tool_call_id=call["id"])]}
        return ToolNode(TOOLS).invoke(state, config)

    return graph(act=act)


def asking_inside():
    @tool
    def send_money(to: str, amount: float) -> str:
        """Send a payment."""
        return pay(to, amount) if interrupt(f"Pay {to}?") == "yes" else "Declined."

    return agent(tools=[read_email, send_money])


def answered(built):
    return truegate.wrap(built, resume=lambda asked, approved: "yes" if approved else "no")


class SyncSaver(InMemorySaver):
    aget_tuple = BaseCheckpointSaver.aget_tuple


class AsyncSaver(InMemorySaver):
    get_tuple = BaseCheckpointSaver.get_tuple

    async def aget_tuple(self, config):
        return InMemorySaver.get_tuple(self, config)


def this_turn(state):
    messages = state["messages"]
    return messages[max(at for at, one in enumerate(messages) if one.type == "human") :]


AGENTS = {
    "uncompiled": lambda: graph().builder,
    "no_messages": lambda: ChatPromptTemplate([("user", "{question}")]) | MODEL,
    "busy_team": lambda: team(inert=False),
    "shortening": lambda: graph(shown=shortened),
    "recursing": lambda: graph().with_config(recursion_limit=6),
    "limited": lambda: agent(m.ModelCallLimitMiddleware(run_limit=3)),
    "retrying": lambda: agent(m.ModelRetryMiddleware(max_retries=1, initial_delay=0)),
    "reviewed_per_call": lambda: reviewed(interrupt_mode="per_call"),
    "breakpoint": lambda: graph(interrupt_before=["tools"], checkpointer=InMemorySaver()),
    "answered": lambda: answered(asking()),
    "disobeying": lambda: answered(asking(obeys=False)),
    "answered_inside": lambda: answered(asking_inside()),
    "sync_saver": lambda: graph(checkpointer=SyncSaver()),
    "async_saver": lambda: graph(checkpointer=AsyncSaver()),
    "forgetful": lambda: graph(shown=this_turn),
}


def build():
    name = (prompt() or "agent").split()[0]
    return (AGENTS.get(name) or globals()[name])()
