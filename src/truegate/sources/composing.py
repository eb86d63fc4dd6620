"""YAML as a library's nodes. A file that is too large is refused before it is all read."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML, nodes
from ruamel.yaml.composer import Composer
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.events import AliasEvent, CollectionStartEvent

from truegate.errors import InputError
from truegate.limits import MIB, NESTING, SETTINGS_BYTES, VALUES
from truegate.sources.nesting import TOO_DEEP
from truegate.sources.text import syntax_error

FLAWS = (YAMLError, ValueError, OverflowError, AssertionError)
"""The library raises the others for an escape that is no character, and for `%YAML 1.9`."""
WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
"""The only ones that are no text, in any case."""
_PACKAGE = Path(__file__).parents[1]
_EXCESS_REMEDY = "Make it smaller, and look for aliases that repeat themselves or each other."
_SYNTAX_REMEDY = "Indent with spaces, and quote text that holds ': ' or begins with a symbol."


def compose(path: Path, text: str) -> Iterator[Any]:
    """Each document.

    libyaml is twenty times as fast, but has no limits and reads YAML 1.1. So it gets only the
    package's own files, which a test reads both ways.
    """
    if path.is_relative_to(_PACKAGE) and (yaml := _libyaml()):
        yield from yaml.compose_all(text, yaml.CSafeLoader)
    else:
        yield from _within_limits(path, text)


def _libyaml() -> Any:
    import yaml  # type: ignore[import-untyped]

    return yaml if yaml.__with_libyaml__ else None


def _count_ahead(text: str) -> None:
    """The usual parser would take ten seconds to get as far as the limit."""
    if len(text) > VALUES and (yaml := _libyaml()):
        with suppress(yaml.YAMLError):
            events = yaml.parse(text, yaml.CSafeLoader)
            values = (event for event in events if isinstance(event, yaml.NodeEvent))
            for extra in islice(values, VALUES, None):
                raise _Excess(f"has over {VALUES:,} values", extra.start_mark.line + 1)


def _within_limits(path: Path, text: str) -> Iterator[nodes.Node]:
    parser = YAML(typ="safe", pure=True)
    parser.Composer = _Measuring
    try:
        _count_ahead(text)
        yield from parser.compose_all(text)
    except _Excess as excess:
        cause, line = excess.args
        raise InputError(f"{path}:{line}", f"the file {cause}", _EXCESS_REMEDY) from None
    except MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        cause = f"this is not YAML: {error.problem or error.context}"
        raise syntax_error(path, text, mark.line + 1, cause, _SYNTAX_REMEDY) from None
    except FLAWS as error:
        at = getattr(error, "position", None)  # of a control character
        line = parser.reader.line if at is None else text.count("\n", 0, at)
        cause = "this is not YAML: " + str(error).partition("\n")[0]
        remedy = "Check that it is a plain text file."
        raise InputError(f"{path}:{line + 1}", cause, remedy) from None


class _Excess(Exception):
    """Holds the limit that was passed, and the line."""


class _Size(NamedTuple):
    values: int
    characters: int
    levels: int


class _Measuring(Composer):
    """Counts each alias as all that it stands for, without writing it out."""

    def __init__(self, loader: Any = None) -> None:
        super().__init__(loader)
        self.warn_double_anchors = False
        self._values = self._characters = 0
        self._sizes: dict[nodes.Node, _Size] = {}
        """Of those that have been read to their end."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.parser.peek_event()
        line = event.start_mark.line + 1
        self._check(levels=isinstance(event, CollectionStartEvent), line=line)
        values, characters = self._values, self._characters
        node = super().compose_node(parent, index)
        if not isinstance(event, AliasEvent):
            self._values += 1
            self._characters += len(node.value) if isinstance(node, nodes.ScalarNode) else 0
            size = _Size(self._values - values, self._characters - characters, self._levels(node))
            self._sizes[node] = size
        elif node in self._sizes:
            self._values += self._sizes[node].values
            self._characters += self._sizes[node].characters
        else:
            raise _Excess(f"has the alias *{event.anchor} inside what it stands for", line)
        self._check(self._sizes[node].levels, line)
        return node

    def _levels(self, node: nodes.Node) -> int:
        if isinstance(node, nodes.ScalarNode):
            return 0
        inner = chain(*node.value) if isinstance(node, nodes.MappingNode) else node.value
        return 1 + max((self._sizes[one].levels for one in inner), default=0)

    def _check(self, levels: int, line: int) -> None:
        if self.depth + levels > NESTING:
            raise _Excess(f"is {TOO_DEEP}", line)
        if self._values > VALUES:
            raise _Excess(f"has over {VALUES:,} values, with its aliases written out", line)
        if self._characters > SETTINGS_BYTES:
            cause = f"has over {SETTINGS_BYTES // MIB} MB of text, with its aliases written out"
            raise _Excess(cause, line)
