"""The fields of an Inspect log that are read. Scores and targets are not among them."""

from typing import Literal

from msgspec import Struct, field

from truegate.records.base import Json


class Error(Struct):
    message: str = ""


class ToolCall(Struct):
    function: str
    id: str = ""
    arguments: Json = None
    parse_error: str | None = None


class Message(Struct):
    role: Literal["system", "user", "assistant", "tool"]
    content: str | list[dict[str, Json]] = ""
    tool_calls: list[ToolCall] | None = None
    tool_call_id: str | list[str] | None = None
    """In a user's message, the calls whose results it carries."""
    function: str | None = None
    error: Error | None = None
    metadata: dict[str, Json] | None = None


class Choice(Struct):
    message: Message
    stop_reason: str = ""


class Output(Struct):
    model: str = ""
    choices: list[Choice] = []


class ModelEvent(Struct):
    input: list[Message] = []
    input_refs: list[tuple[int, int]] | None = None
    """Ranges of the sample's pool of messages."""
    tools: list[dict[str, Json]] = []
    output: Output = field(default_factory=Output)
    error: str | None = None
    pending: bool | None = None


class ToolEvent(Struct):
    function: str
    id: str = ""
    arguments: Json = None
    result: Json = None
    error: Error | None = None
    pending: bool | None = None


class Attempt(Struct):
    """One that failed and was made again. Its events begin at its last request."""

    events: list[dict[str, Json]] | None = None


class Limit(Struct):
    type: str


class Pools(Struct):
    messages: list[Message] = []


class Sample(Struct):
    messages: list[Message] = []
    events: list[dict[str, Json]] = []
    events_data: Pools | None = None
    attachments: dict[str, str] = {}
    output: Output = field(default_factory=Output)
    error: Error | None = None
    error_retries: list[Attempt] | None = None
    limit: Limit | None = None
    invalidation: Json = None


class Dataset(Struct):
    sample_ids: list[str | int] | None = None


class Config(Struct):
    epochs: int | None = None


class Plan(Struct):
    dataset: Dataset = field(default_factory=Dataset)
    config: Config = field(default_factory=Config)


class Totals(Struct):
    total_samples: int = 0


class Header(Struct):
    eval: Plan
    status: str = "started"
    results: Totals | None = None
