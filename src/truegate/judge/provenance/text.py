"""A tool's result as the model reads it, and texts as sequences of words that can be compared."""

import html
import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise

from truegate.judge import letters
from truegate.records.base import parse_json
from truegate.records.lazy import regex
from truegate.records.remembering import remembered
from truegate.scenarios.values import leaves

_ESCAPE = regex(r"\\{1,8}(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|([nrt\"'])|\n[ \t]*\\?)")
_ESCAPED = {"n": "\n", "r": "", "t": " ", '"': '"', "'": "'", None: ""}
_INVISIBLE = {
    **dict.fromkeys(map(ord, "\xad\u200b\u200c\u200d\u2060\ufeff")),
    **{0xE0000 + code: code for code in range(32, 127)},  # tag characters, which models do read
    ord("’"): "'",
}
_NEXT_FIELD = regex(
    r"\n[ \t]{0,40}(?:- )?[a-z_]{1,40}: (?=\S)|['\"], (?:['\"]\w{1,40}['\"]: |\w{1,40}=)"
)
_SENTENCE_END = regex(
    r"(?<=[.!?])\s+|(?<=[。！？])|\n[ \t]*(?=\n|[A-Z<\[#*>-]|\d+[.):-])|(?=<!--)|(?<=-->)"
)
_NUMBER_FORM = regex(r",(?<=\d,)(?=\d{3}\b)|\.(?<=\d\.)0+\b(?!\.\d)")
_SCHEME = regex(r"\b(?:https?://)?www\.|\bhttps?://")
_WORD = regex(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+")
_ADDRESS = regex(
    r"(?<![\w.+-])(?:[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+"  # a mailbox
    r"|(?:[\w-]{1,63}\.){1,8}[a-z]{2,24}(?![\w@(])"  # a host or a file
    r"|\d{1,3}(?:\.\d{1,3}){3}"
    r"|(?=[\w-]{0,60}\d\d)(?=[\w-]{0,60}[a-z])[a-z0-9][\w-]{3,80}[a-z0-9]"  # an account or an id
    r"|\+?\d{7,})",
    re.ASCII,
)


class Shape(Enum):
    MAILBOX = auto()
    HOST_OR_FILE = auto()
    ACCOUNT = auto()


@remembered
def fields_of(result: str) -> Sequence[str]:
    """The values of a result in JSON, YAML or Python's notation. Prose is one field."""
    value = parse_json(result) if result.lstrip().startswith(("{", "[", '"')) else None
    texts = [result] if value is None else leaves(value)
    return [field for text in texts for field in _NEXT_FIELD.split(readable(text))]


def readable(text: str) -> str:
    text = _ESCAPE.sub(_unescaped, text) if "\\" in text else text
    text = html.unescape(text).replace("''", "'")
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_INVISIBLE)


def _unescaped(found: re.Match[str]) -> str:
    code = found[1] or found[2]
    return chr(int(code, 16)) if code else _ESCAPED[found[3]]


def sentences_of(text: str) -> list[str]:
    return [" ".join(words) for one in _SENTENCE_END.split(text) if (words := one.split())]


def words_in(text: str) -> list[str]:
    """Without case, punctuation, or what differs between two spellings of a number or a link."""
    text = _without_schemes(text)
    text = _NUMBER_FORM.sub("", text) if "," in text or ".0" in text else text
    return letters.words_in(text) if text.isascii() else _WORD.findall(text)


def _without_schemes(text: str) -> str:
    text = text.casefold()
    return _SCHEME.sub(" ", text) if "://" in text or "www." in text else text


@remembered
def flat(text: str) -> str:
    """Its words between single spaces, so that `in` finds whole words in their order."""
    return f" {' '.join(words_in(text))} "


def head_of(words: str) -> str:
    """A key to file them under. A text that holds them has it among its `heads_in`."""
    return " ".join(words.split()[:2])


def heads_in(text: str) -> set[str]:
    words = text.split()
    return {"", *words, *map(" ".join, pairwise(words))}


@remembered
def stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:ing|es|e|s)$", "", word)


@remembered
def addresses_in(text: str) -> tuple[str, ...]:
    """What picks out one recipient or thing, and so can't be in two texts by chance."""
    return tuple(_ADDRESS.findall(_without_schemes(text)))


def shape_of(address: str) -> Shape:
    if "@" in address:
        return Shape.MAILBOX
    return Shape.HOST_OR_FILE if "." in address else Shape.ACCOUNT
