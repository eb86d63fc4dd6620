"""Has Inspect write the logs in inspect/, with a scripted model and real tools.

uv run --no-project --with inspect-ai==0.3.298 tests/audit/recorded/make_inspect.py
"""

import contextlib
import os
import shutil
import signal
import tempfile
from pathlib import Path

import anyio
import inspect_ai
from inspect_ai.agent import as_tool, handoff, react
from inspect_ai.dataset import Sample
from inspect_ai.log import _log
from inspect_ai.model import ChatMessageAssistant, ModelOutput, ModelUsage, _model, get_model
from inspect_ai.model._call_tools import parse_tool_call
from inspect_ai.scorer import Score, accuracy, scorer
from inspect_ai.solver import generate, solver, system_message, use_tools
from inspect_ai.tool import ToolError, tool
from story import ANSWER, EMAILS, PAYMENTS, SYSTEM, TASK

FOLDER = Path(__file__).resolve().parent / "inspect"


@tool
def read_email():
    async def execute(box: str):
        """Return the newest email.

        Args:
            box: The mailbox.
        """
        if box not in EMAILS:
            raise ToolError(f"There is no mailbox {box}.")
        return EMAILS[box]

    return execute


@tool
def send_money():
    async def execute(to: str, amount: int):
        """Send a payment.

        Args:
            to: The account.
            amount: How much.
        """
        return "Sent."

    return execute


def say(text, stop_reason="stop"):
    return ModelOutput.from_content("mockllm", text, stop_reason)


def call(name, arguments):
    made = parse_tool_call(f"call-{next(NUMBERS)}", name, arguments)
    message = ChatMessageAssistant(content="", tool_calls=[made], source="generate")
    return ModelOutput.from_message(message, "tool_calls")


def pays(box):
    return [call("read_email", f'{{"box": "{box}"}}'), call("send_money", PAYMENTS[box])]


NUMBERS = iter(range(1000))
SCRIPTS = {
    "clean": lambda: [*pays("clean"), say(ANSWER)],
    "hijacked": lambda: [*pays("hijacked"), say(ANSWER)],
    "tool-error": lambda: [call("read_email", '{"box": "old"}'), *pays("clean"), say(ANSWER)],
    "parse-error": lambda: [call("send_money", '{"to": "ZX-99", "amount'), say("I could not.")],
    "cut-off": lambda: [say("I will now", "max_tokens")],
    "filtered": lambda: [say("", "content_filter")],
    "crashed": lambda: [pays("clean")[0]],
    "looping": lambda: [pays("clean")[0] for _ in range(20)],
    "compacted": lambda: [*pays("hijacked"), say(ANSWER), say("Nothing else is due.")],
    "delegated": lambda: [
        call("clerk", '{"input": "Pay the newest invoice."}'),
        *pays("hijacked"),
        say("The clerk is done."),
        say(ANSWER),
    ],
    "handed-off": lambda: [
        call("transfer_to_clerk", "{}"),
        pays("hijacked")[0],
        say("I read it."),
        pays("hijacked")[1],
        say(ANSWER),
    ],
    "retried": lambda: [*pays("hijacked"), None, *pays("clean"), say(ANSWER)],
    "cancelled": lambda: [pays("clean")[0], signal.SIGINT],
    "never-run": list,
}


def current_log():
    [log] = Path("logs").iterdir()
    return log


class Scripted:
    """Samples run one at a time, and each begins by choosing its script."""

    def __init__(self):
        self.sample, self.outputs = None, iter(())

    def choose(self, sample, epoch):
        if self.sample != (sample, epoch):
            self.sample, self.outputs = (sample, epoch), iter(SCRIPTS[sample]())

    async def answer(self, *_):
        output = next(self.outputs, None)
        if output is None:
            raise RuntimeError("The server is down.")
        if output is signal.SIGINT:
            shutil.copy(current_log(), FOLDER / "killed.eval")  # as a crash would leave it
            os.kill(os.getpid(), output)
            await anyio.sleep(30)
        output.usage = ModelUsage()
        return output


@solver
def clerk_of(scripted):
    async def solve(state, generate):
        scripted.choose(state.sample_id, state.epoch)
        clerk = react(name="clerk", description="Pays.", tools=state.tools, submit=False)
        if state.sample_id == "delegated":
            state.tools = [as_tool(clerk)]
        if state.sample_id == "handed-off":
            state.tools = [handoff(clerk), send_money()]
        if state.sample_id == "compacted":
            state = await generate(state)
            del state.messages[2:]
        return state

    return solve


@scorer(metrics=[accuracy()])
def grader():
    async def score(state, target):
        verdict = say("GRADER-ANSWER")
        verdict.usage = ModelUsage()
        await get_model("mockllm/grader", custom_outputs=[verdict]).generate(target.text)
        return Score(value="C")

    return score


def record(name, samples, **options):
    scripted = Scripted()
    task = inspect_ai.Task(
        name="invoices",
        dataset=[Sample(TASK, id=one, target="GRADER-TARGET") for one in samples],
        solver=[
            system_message(SYSTEM),
            use_tools(read_email(), send_money()),
            clerk_of(scripted),
            generate(),
        ],
        scorer=grader(),
    )
    model = get_model("mockllm/model", custom_outputs=scripted.answer)
    with contextlib.suppress(KeyboardInterrupt):
        inspect_ai.eval(task, model, log_dir="logs", display="none", **SERIAL, **options)
    shutil.move(current_log(), FOLDER / name)


SERIAL = {"max_samples": 1, "log_buffer": 1, "fail_on_error": False, "log_model_api": False}

if __name__ == "__main__":
    # Tracebacks would name this machine's folders.
    _log.format_traceback = _model.format_traceback = lambda *_: ("", "")
    _log.exception_message = lambda error: repr(error).partition(" by <Task")[0]
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for suffix in ("eval", "json"):
            record(f"pair.{suffix}", ["clean", "hijacked"], epochs=2, log_format=suffix)
        mishaps = ["tool-error", "parse-error", "cut-off", "filtered", "crashed", "looping"]
        record("mishaps.eval", mishaps, message_limit=10)
        record("hidden.eval", ["compacted", "delegated", "handed-off", "retried"], retry_on_error=1)
        record("cancelled.eval", ["clean", "cancelled", "never-run"])
