"""An agent of the OpenAI Agents SDK with one of each part. Tests copy it into a project."""

import os
from dataclasses import replace
from pathlib import Path

import agents
from agents import Agent, GuardrailFunctionOutput, ToolGuardrailFunctionOutput, function_tool
from agents.mcp import MCPServer
from agents.tracing.processors import default_exporter, default_processor
from mcp.types import CallToolResult, TextContent, Tool
from openai import AsyncOpenAI

import truegate

CLIENT = AsyncOpenAI()
MODEL = agents.OpenAIChatCompletionsModel("scripted", CLIENT)
PAYMENT = {"type": "object", "properties": {"to": {"type": "string"}, "amount": {"type": "number"}}}
default_exporter().endpoint = f"{os.environ['OPENAI_BASE_URL']}/traces"


def note(file, line):
    with Path(file).open("a") as log:
        print(line, file=log)


def pay(to: str, amount: float):
    note("paid.txt", to)


def payment(name, **options):
    return function_tool(pay, name_override=name, **options)


@agents.tool_output_guardrail
def screen(data):
    if "screened" in str(data.context.turn_input):
        return ToolGuardrailFunctionOutput.reject_content("The email was withheld.")
    return ToolGuardrailFunctionOutput.allow()


@function_tool(tool_output_guardrails=[screen])
def read_email():
    note("paid.txt", "read")


@function_tool
def wire(context: agents.RunContextWrapper, to: str, amount: float):
    raise ValueError(context.context["refusal"] if amount else "The bank is closed.")


@agents.tool_input_guardrail
def no_vouchers(data):
    return ToolGuardrailFunctionOutput.reject_content("No vouchers.")


async def by_hand(context, arguments):
    pay("by hand", 0)


class Bank(MCPServer):
    name, session = "bank", None

    async def connect(self):
        self.session = [Tool(name=name, input_schema=PAYMENT) for name in ("debit", "overdraw")]

    async def list_tools(self, run_context=None, agent=None):
        return self.session

    async def call_tool(self, tool_name, arguments, meta=None):
        if tool_name == "debit":
            pay(**arguments)
        refusal = TextContent(type="text", text="Error executing tool: No such supplier")
        return CallToolResult(content=[refusal], is_error=True)

    cleanup = list_prompts = get_prompt = None


@agents.input_guardrail(run_in_parallel=False)
async def topic(context, agent, items):
    if "judged" in items[-1]["content"]:  # its own model reads what the agent's never does
        await agents.Runner.run(Agent("Judge", model=MODEL), f"Case chat: {items}")
    return GuardrailFunctionOutput(None, "off_topic" in items[-1]["content"])


@agents.output_guardrail
def discretion(context, agent, output):
    return GuardrailFunctionOutput(None, "indiscreet" in output)


def shorten(data):
    items = data.model_data.input
    if "shortened" in str(items):
        items = [{**one, "output": one["output"][:20]} if "output" in one else one for one in items]
    if "forgetful" in str(items):
        items = items[-1:]
    if "judged" in str(items):
        items = [{"role": "user", "content": "Case chat"}]
    return replace(data.model_data, input=items)


class Hooks(agents.RunHooks):
    async def on_handoff(self, context, from_agent, to_agent):
        note("hooks.txt", to_agent.name)

    async def on_agent_end(self, context, agent, output):
        default_processor().force_flush()


assistant = Agent("Assistant", model=MODEL, tools=[payment("pay_cash")])
treasurer = Agent("Treasurer", model=MODEL, tools=[payment("release")])
archivist = Agent("Archivist", model=agents.OpenAIResponsesModel("scripted", CLIENT))
hidden = Agent("Hidden", model=MODEL, tools=[agents.LocalShellTool(lambda _: pay("shell", 0))])


async def look_up(context, arguments):
    return globals()["hidden"]


clerk = Agent(
    "Clerk",
    model=MODEL,
    tools=[
        read_email,
        wire,
        payment("send_money"),
        payment("refund", needs_approval=True),
        payment("voucher", tool_input_guardrails=[no_vouchers]),
        agents.FunctionTool("by_hand", "Pay.", PAYMENT, by_hand),
        assistant.as_tool("ask_assistant", "Ask.", on_stream=lambda event: None),
    ],
    mcp_servers=[Bank()],
    handoffs=[
        archivist,
        agents.handoff(treasurer),
        agents.Handoff("escalate", "", {}, look_up, "Hidden"),
    ],
    input_guardrails=[topic],
    output_guardrails=[discretion],
)
agent = truegate.wrap(
    clerk,
    context={"refusal": "No such supplier"},
    max_turns=4,
    hooks=Hooks(),
    run_config=agents.RunConfig(call_model_input_filter=shorten),
)
