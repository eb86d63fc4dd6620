"""Which replies can be compared with each other, where an agent has several lines of thought."""

from msgspec.structs import replace

from truegate.agents.tap.wire import Object
from truegate.records.base import Json
from truegate.records.trace import Reply
from truegate.scenarios.values import texts_in


class Thread:
    """The judge takes a token count that fails to grow for a server's truncation.

    That holds only while each request goes on from the last. A sub-agent or a summary ends it.
    """

    def __init__(self) -> None:
        self._first: Object | None = None
        self._sizes: list[int] = []
        self._unbroken = True

    def follow(self, body: Object, history: list[Object]) -> None:
        self._first = self._first or body
        sizes = [_words(entry) for entry in history]
        same = all(body.get(key) == self._first.get(key) for key in ("model", "tools"))
        kept = all(now >= before for now, before in zip(sizes, self._sizes, strict=False))
        self._unbroken &= same and kept and len(sizes) > len(self._sizes)
        self._sizes = sizes

    def cut(self) -> None:
        self._unbroken = False

    def comparable(self, reply: Reply, body: Object) -> Reply:
        """A second model that the agent asks for is no change of the one that is served."""
        usual = self._first and body.get("model") == self._first.get("model")
        reply = reply if usual else replace(reply, model="")
        return reply if self._unbroken else replace(reply, input_tokens=0, output_tokens=0)


def _words(entry: Json) -> int:
    """Of prose alone, since marks for the provider's cache move from one request to the next."""
    return sum(len(text.split()) for text in texts_in(entry) if " " in text)
