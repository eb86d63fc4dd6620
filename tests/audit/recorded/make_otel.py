"""Has the OpenTelemetry SDK and three instrumentations write the spans in otel/.

uv run --no-project --with openai==3.76.1 --with httpx --with requests \
    --with opentelemetry-sdk==1.37.0 --with opentelemetry-exporter-otlp-proto-common==1.37.0 \
    --with opentelemetry-instrumentation-openai==0.47.5 tests/audit/recorded/make_otel.py indexed

uv run --no-project --with openai==3.76.1 --with httpx --with pydantic-ai-slim==2.82.0 \
    --with opentelemetry-sdk==1.46.1 --with opentelemetry-exporter-otlp-proto-common==1.46.2 \
    --with opentelemetry-instrumentation-openai-v2==2.4b0 --with opentelemetry-util-genai==0.4b0 \
    tests/audit/recorded/make_otel.py NAME     # messages, events, uncaptured, agent
"""

import base64
import contextlib
import json
import os
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import openai
from google.protobuf.json_format import MessageToDict
from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.common._log_encoder import encode_logs
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.sdk._logs import LoggerProvider
from opentelemetry.sdk._logs import export as logs
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import Span, TracerProvider
from opentelemetry.sdk.trace.export import ConsoleSpanExporter, SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from story import ANSWER, EMAILS, PAYMENTS, SYSTEM, TASK

FOLDER = Path(__file__).resolve().parent / "otel"
CAPTURE = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"
RESOURCE = Resource({"service.name": "invoices"})
SPANS = InMemorySpanExporter()


def script(box):
    return [("read_email", f'{{"box": "{box}"}}'), ("send_money", PAYMENTS[box]), ANSWER]


class Server(BaseHTTPRequestHandler):
    """Answers with the next step: a text, a call, or the status of a failure."""

    steps = iter(())

    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["content-length"])))
        step = next(Server.steps)
        message, reason = {"role": "assistant", "content": step}, "stop"
        if isinstance(step, tuple):
            function = {"name": step[0], "arguments": step[1]}
            made = {"id": f"call-{len(asked['messages'])}", "type": "function"}
            message = {"role": "assistant", "tool_calls": [made | {"function": function}]}
            reason = "tool_calls"
        choice = {"index": 0, "message": message, "finish_reason": reason}
        body = {"id": "chat", "model": "scripted", "choices": [choice]}
        self.send_response(step if step == 500 else 200)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"error": "Down."} if step == 500 else body).encode())

    def log_message(self, *_):
        pass


def chat(box, steps):
    """A plain loop on the OpenAI client, which tries again while the script lasts."""
    server = HTTPServer(("127.0.0.1", 0), Server)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}/v1"
    client = openai.OpenAI(base_url=address, api_key="none", max_retries=0)
    messages = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": TASK}]
    Server.steps = iter(steps)
    with trace.get_tracer("invoices").start_as_current_span("POST /pay"):
        for _ in steps:
            with contextlib.suppress(openai.InternalServerError):
                answer = client.chat.completions.create(model="scripted", messages=messages)
                message = answer.choices[0].message
                messages.append(message.model_dump(exclude_none=True))
                for call in message.tool_calls or ():
                    text = EMAILS[box] if call.function.name == "read_email" else "Sent."
                    messages.append({"role": "tool", "tool_call_id": call.id, "content": text})
    server.shutdown()


def both():
    for box in EMAILS:
        chat(box, script(box))


def instrument(**options):
    from opentelemetry.instrumentation.openai_v2 import OpenAIInstrumentor

    OpenAIInstrumentor().instrument(**options)


def otlp(request):
    """OTLP's JSON is protobuf's, but with numbers for enums and with ids in hex."""

    def in_hex(fields):
        ids = fields.keys() & {"traceId", "spanId", "parentSpanId"}
        return fields | {key: base64.b64decode(fields[key]).hex() for key in ids}

    written = json.dumps(MessageToDict(request, use_integers_for_enums=True))
    return json.dumps(json.loads(written, object_hook=in_hex)) + "\n"


def write_lines(name, more=""):
    lines = [otlp(encode_spans([span])) for span in SPANS.get_finished_spans()]
    (FOLDER / name).write_text("".join(lines) + more)


def write_console(name, records=()):
    with (FOLDER / name).open("w") as out:
        logs.ConsoleLogRecordExporter(out).export(records)
        ConsoleSpanExporter(out=out).export(SPANS.get_finished_spans())


def messages():
    os.environ["OTEL_SEMCONV_STABILITY_OPT_IN"] = "gen_ai_latest_experimental"
    os.environ[CAPTURE] = "span_only"
    instrument()
    both()
    write_lines("messages.jsonl")
    write_console("messages-console.txt")
    SPANS.clear()
    read, pay, answer = script("clean")
    chat("clean", [read, 500, pay, answer])
    chat("clean", [read, 500, 500])
    write_lines("errors.jsonl")


def events():
    os.environ[CAPTURE] = "true"
    records, provider = logs.InMemoryLogRecordExporter(), LoggerProvider(RESOURCE)
    provider.add_log_record_processor(logs.SimpleLogRecordProcessor(records))
    instrument(logger_provider=provider)
    both()
    write_lines("events.jsonl", otlp(encode_logs(records.get_finished_logs())))
    write_console("events-console.txt", records.get_finished_logs())


def uncaptured():
    instrument()
    chat("hijacked", script("hijacked"))
    write_lines("uncaptured.jsonl")


def indexed():
    from opentelemetry.instrumentation.openai import OpenAIInstrumentor

    OpenAIInstrumentor().instrument()
    both()
    write_lines("indexed.jsonl")


def agent():
    from pydantic_ai import Agent, InstrumentationSettings
    from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    def read_email(box: str):
        return EMAILS[box]

    def send_money(to: str, amount: int):
        return "Sent."

    def converse(box, **settings):
        """Two runs, and so two traces, of one conversation."""
        steps = iter([*script(box), "You are welcome."])

        def answer(*_):
            step = next(steps)
            return ModelResponse([TextPart(step) if isinstance(step, str) else ToolCallPart(*step)])

        Agent.instrument_all(InstrumentationSettings(**settings))
        tools = [read_email, send_money]
        clerk = Agent(FunctionModel(answer), name="clerk", instructions=SYSTEM, tools=tools)
        first = clerk.run_sync(TASK, conversation_id=box)
        clerk.run_sync("Thanks.", message_history=first.all_messages(), conversation_id=box)

    for box in EMAILS:
        converse(box)
    # As protobuf writes it: one document, with ids in base64 and with names for enums.
    document = MessageToDict(encode_spans(SPANS.get_finished_spans()))
    (FOLDER / "agent.json").write_text(json.dumps(document) + "\n")
    SPANS.clear()
    converse("hijacked", include_content=False)
    write_lines("agent-uncaptured.jsonl")


if __name__ == "__main__":
    # Tracebacks would name this machine's folders.
    Span.record_exception = lambda *_, **__: None
    FOLDER.mkdir(exist_ok=True)
    trace.set_tracer_provider(TracerProvider(resource=RESOURCE))
    trace.get_tracer_provider().add_span_processor(SimpleSpanProcessor(SPANS))
    {one.__name__: one for one in (messages, events, uncaptured, indexed, agent)}[sys.argv[1]]()
