"""What the tap needs of a wire format, and what the formats share."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from truegate.agents.http.streams import DONE, server_sent
from truegate.models.model import Completion
from truegate.models.response import Response
from truegate.models.transport import Unusable
from truegate.models.wire import objects
from truegate.records.base import Json, as_object, as_text
from truegate.records.trace import Call, Tool

Object = dict[str, Json]

BROKEN_OFF = {"message": "the stream broke off"}


class Asked(NamedTuple):
    """A call of the model, as the agent's history has it."""

    id: Json
    call: Call


@dataclass(frozen=True)
class Slot:
    """The place of a tool's result in a request. It holds a text or a list of parts."""

    id: Json
    holder: Object
    key: str
    failed: bool = False
    text_type: str = "text"

    @property
    def text(self) -> str:
        content = self.holder.get(self.key)
        if not self._has_parts():
            return "" if content is None else as_text(content)
        return "\n".join(as_text(part["text"]) for part in objects(content) if "text" in part)

    def put(self, text: str) -> None:
        """Images and files stay."""
        content: Json = text
        if self._has_parts():
            others = (part for part in self.holder[self.key] if "text" not in part)
            content = [{"type": self.text_type, "text": text}, *others]
        self.holder[self.key] = content

    def _has_parts(self) -> bool:
        content = self.holder.get(self.key)
        return content == [part for part in objects(content) if "type" in part]


class Format(Protocol):
    """Each is a module."""

    PATH: str

    def unreadable(self, body: Object) -> Iterator[str]:
        """What a request asks for that would let the model act out of the tap's sight."""

    def tools(self, body: Object) -> list[Tool]: ...

    def history(self, body: Object) -> list[Object]: ...

    def exchanges(self, history: list[Object]) -> Iterator[Asked | Slot]: ...

    def assemble(self, events: list[Object]) -> Object:
        """The body that the server would have sent, had it not streamed."""

    def read(self, response: Response) -> Completion:
        """Raises `Unusable` if the response holds no reply."""


def offered(name: Json, schema: Json) -> Tool:
    return Tool(as_text(name), schema=as_object(schema))


def append(target: Object, key: str, piece: Json) -> None:
    """Once nothing else holds the text, Python extends it in place. Copies would be quadratic."""
    if piece:
        text = as_text(target.pop(key, None) or "")
        text += as_text(piece)
        target[key] = text


def unstreamed(response: Response, wire: Format) -> Response:
    """Raises `Unusable` for an event that can't be read, since it might hold a call."""
    if response.body is not None or response.status >= 300:
        return response
    events = [one.value for one in server_sent(response.text) if one.data.strip() not in ("", DONE)]
    if not events or events != objects(events):
        raise Unusable
    return Response.of(response.status, response.headers, as_text(wire.assemble(events)))
