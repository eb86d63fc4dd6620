"""YAML documents that a program wrote, one at a time. `no`, `007` and dates stay text."""

import re
from collections.abc import Iterator

from ruamel.yaml import YAML, nodes

from truegate.records.base import Json, as_text
from truegate.sources.composing import FLAWS, WORDS
from truegate.sources.cursor import Cursor
from truegate.sources.document import Document, Repeats
from truegate.sources.lenient_json import NOT_UTF8, decode_whole, has_stray_bytes, mended

_MAX_DOCUMENT = 1 << 22
_BOUNDARY = re.compile(r"\n(?:---|\.\.\.)(?=\s|\Z)")
_FILLED = re.compile(r"^[ \t]*[^\s#%]", re.MULTILINE)


def yaml_documents(cursor: Cursor, wanted: re.Pattern[str]) -> Iterator[Document]:
    """Parsing is slow, so a document in which `wanted` is not found comes with no value."""
    while start := cursor.ahead(5):
        if marker := _BOUNDARY.match(start) or _BOUNDARY.match(f"\n{start}"):
            cursor.take(len(marker[0]) - (start[0] != "\n"))
        file, line = cursor.path, cursor.line
        text = cursor.until(_BOUNDARY, keep=_MAX_DOCUMENT)
        if first := _FILLED.search(text):
            line += text.count("\n", 0, first.start())
            place = f"{file}:{line}"
            if not wanted.search(text):
                yield Document(place)
            elif len(text) == _MAX_DOCUMENT:
                yield Document(place, None, "the YAML document is too long; save the log as JSON")
            else:
                yield _parsed(place, text[first.start() :])


def _parsed(place: str, text: str) -> Document:
    reader = _Reader(room=20 * len(text) + 100_000)
    try:
        value = reader.value(YAML(typ="safe", pure=True).compose(mended(text) + "\n"))
    except RecursionError:
        return Document(place, None, "the YAML is nested too deeply, or repeats itself too often")
    except FLAWS as error:
        cause = getattr(error, "problem", None) or str(error).partition("\n")[0]
        return Document(place, None, f"this is not YAML: {cause}")
    return Document(place, value, NOT_UTF8 if has_stray_bytes(text) else reader.repeats.problem)


class _Reader:
    def __init__(self, room: int) -> None:
        self.repeats = Repeats()
        self._room = room
        """How many more characters aliases may unfold into."""

    def value(self, node: nodes.Node) -> Json:
        self._room -= len(node.value) + 1
        if self._room < 0:
            raise RecursionError
        if isinstance(node, nodes.SequenceNode):
            return [self.value(one) for one in node.value]
        if isinstance(node, nodes.MappingNode):
            return self._mapping([(as_text(self.value(k)), self.value(v)) for k, v in node.value])
        return _scalar(node)

    def _mapping(self, pairs: list[tuple[str, Json]]) -> dict[str, Json]:
        own = self.repeats.object_of(pairs)
        merged = own.pop("<<", [])
        for other in merged if isinstance(merged, list) else [merged]:
            own = other | own if isinstance(other, dict) else own
        return own


def _scalar(node: nodes.Node) -> Json:
    # JSON writes a character beyond the basic plane as two escapes, which YAML leaves apart.
    text = node.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if getattr(node, "style", None) or str(node.tag).endswith(":str"):
        return text
    if text.lower() in WORDS:
        return WORDS[text.lower()]
    number = decode_whole(text)
    return number.value if number and as_text(number.value) == text else text
