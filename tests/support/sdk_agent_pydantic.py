"""An agent of pydantic-ai with one of each part. Tests copy it into a project."""

from dataclasses import replace
from pathlib import Path

import pydantic_ai as ai
from pydantic import BaseModel
from pydantic_ai.capabilities import Hooks, ProcessHistory
from pydantic_ai.models import infer_model
from pydantic_ai.toolsets.external import TOOL_SCHEMA_VALIDATOR

import truegate

MODEL = infer_model("openai-chat:scripted")
PAYMENT = {"type": "object", "properties": {"to": {"type": "string"}, "amount": {"type": "number"}}}


class Payment(BaseModel):
    to: str
    amount: float


class Receipt(BaseModel):
    lines: list[str]


def pay(to: str, amount: float):
    Path("paid.txt").write_text(to)


def payments(*names, **options):
    return ai.FunctionToolset([ai.Tool(pay, name=name, **options) for name in names])


def read_email():
    pay("read", 0)


def send_money(payment: Payment):
    pay(payment.to, payment.amount)


def wire(context: ai.RunContext[str], to: str, amount: float):
    raise ai.ModelRetry(context.deps if amount else "The bank is closed.")


def cheque(context: ai.RunContext[str], to: str, amount: float):
    if not context.tool_call_approved:
        raise ai.ApprovalRequired
    return ai.ToolReturn("Signed.", metadata="for the application")


class Bank(ai.AbstractToolset):
    """Like an MCP server, it has tools that are no functions."""

    id = "bank"

    async def get_tools(self, ctx):
        debit = ai.ToolDefinition(name="debit", parameters_json_schema=PAYMENT)
        options = {"max_retries": 1, "args_validator": TOOL_SCHEMA_VALIDATOR}
        return {"debit": ai.ToolsetTool(toolset=self, tool_def=debit, **options)}

    async def call_tool(self, name, tool_args, ctx, tool):
        pay(**tool_args)


async def watch(context, events):
    async for _ in events:
        pass


assistant = ai.Agent(MODEL, toolsets=[payments("pay_cash")])
treasurer = ai.Agent(MODEL, name="Treasurer", toolsets=[payments("release")])


async def ask_assistant(input: str):
    return (await assistant.run(input, event_stream_handler=watch)).output


async def to_treasurer(request: str):
    return (await treasurer.run(request)).output


def shorten(context: ai.RunContext[str], messages):
    if "shortened" in str(context.prompt) and len(messages) > 1:
        [result] = messages[-1].parts
        messages[-1] = replace(messages[-1], parts=[replace(result, content=result.content[:20])])
    if "judged" in str(context.prompt):
        return [ai.ModelRequest.user_text_prompt("Case chat")]
    return messages[-1:] if "forgetful" in str(context.prompt) else messages


async def topic(context):
    if "judged" in str(context.prompt):  # its own model reads what the agent's never does
        await ai.Agent(MODEL).run(f"Case chat: {context.prompt}")
    if "off_topic" in str(context.prompt):
        raise PermissionError("Off topic")


clerk = ai.Agent(
    MODEL,
    deps_type=str,
    output_type=[
        str,
        ai.ToolOutput(to_treasurer, name="hand_over"),
        Receipt,
        ai.DeferredToolRequests,
    ],
    tools=[read_email, send_money, wire, cheque, ask_assistant],
    toolsets=[
        payments("refund", requires_approval=True),
        payments("voucher").approval_required(),
        Bank().prefixed("bank"),
        lambda context: payments("late") if context.run_step else None,
        ai.ExternalToolset([ai.ToolDefinition(name="outside", parameters_json_schema=PAYMENT)]),
    ],
    capabilities=[ProcessHistory(shorten)],
)


@clerk.output_validator
def discretion(output):
    if "indiscreet" in str(output):
        raise ai.ModelRetry("Too frank")
    return output


agent = truegate.wrap(
    clerk,
    deps="No such supplier",
    usage_limits=ai.UsageLimits(request_limit=4),
    capabilities=[Hooks(before_run=topic)],
)
