"""Files in which no record was found, and that may be logs all the same."""

import re
from contextlib import closing
from pathlib import Path

from truegate.records.lazy import regex
from truegate.scenarios.tool_kinds import word_set
from truegate.sources.cursor import Cursor

_HEAD = 1 << 18
_LOG_NAME = regex(r"\.(?:jsonl?|ndjson|eval|db|gz)\Z", re.IGNORECASE)
_NOT_UNPACKED = (".7z", ".rar", ".lz4", ".lz", ".lzma", ".br", ".z")
_SIGNATURES = {
    **dict.fromkeys((".eval", ".zip"), (b"PK",)),
    **dict.fromkeys((".gz", ".tgz"), (b"\x1f\x8b",)),
    ".bz2": (b"BZh",),
    ".xz": (b"\xfd7zXZ",),
    ".zst": (b"\x28\xb5\x2f\xfd",),
    ".db": (b"SQLite", b"\xd0\xcf\x11\xe0"),  # or the thumbnails that Windows leaves in a folder
}
_ABOUT = ("readme", "licen", "changelog", "contributing", "notice")
_PROSE_OR_CODE = word_set("md mdx rst adoc py pyc ipynb js mjs ts tsx go rs java rb sh toml jinja")
_FENCE = "```"

_CONVERSATION = regex(
    r"\brole\W{1,12}(?:assistant\b|(?:user|human)\W{1,40}content\b)"
    r"|\bgen_ai\.(?:input|output|prompt|completion)\b|\btool_calls\W{1,8}\{"
    r"|\bllm\.(?:input|output)_messages\b",
)
_TURNS = [
    regex(rf"^\W{{0,4}}(?:{who})\W{{0,2}}: ", re.IGNORECASE | re.MULTILINE)
    for who in ("user|human", "assistant|ai")
]
_COLUMNS = [
    (word_set("role speaker sender"), word_set("content text message utterance")),
    (word_set("prompt"), word_set("completion response")),
]


def is_named_like_a_log(path: Path) -> bool:
    return bool(_LOG_NAME.search(path.name))


def is_blank(path: Path) -> bool:
    with closing(Cursor(path)) as cursor:
        head = cursor.ahead(_HEAD)
        return len(head) < _HEAD and not head.strip() and not cursor.failure


def is_prose_or_code(path: Path) -> bool:
    """Such a file may well show a conversation as an example."""
    return path.name.lower().startswith(_ABOUT) or path.suffix[1:].lower() in _PROSE_OR_CODE


def suspicion(path: Path) -> str:
    """Why the file must not be passed over. Nothing, for an empty one."""
    if is_prose_or_code(path) or not (head := _head(path).lstrip()):
        return ""
    if path.suffix.lower() in _NOT_UNPACKED:
        return f"Truegate can't look into a {path.suffix} file, so unpack it first"
    if _is_damaged(path):
        return f"this is no {path.suffix} file, or it is damaged"
    if head.startswith(_FENCE) and _holds_talk(head):
        return f"a conversation stands between {_FENCE} lines, so remove those"
    is_markdown = f"\n{_FENCE}" in head and path.suffix.lower() not in (".yaml", ".yml", ".log")
    if not is_markdown and _holds_talk(head):
        return "this looks like a conversation, in a form that Truegate does not read"
    return ""


def _holds_talk(text: str) -> bool:
    """As records among other text, as a transcript, or as a table."""
    header = {cell.strip(' "').lower() for cell in re.split("[,;\t]", text.partition("\n")[0])}
    return (
        bool(_CONVERSATION.search(text))
        or all(turn.search(text) for turn in _TURNS)
        or any(header & asking and header & answering for asking, answering in _COLUMNS)
    )


def _is_damaged(path: Path) -> bool:
    with path.open("rb") as file:
        return not file.read(8).startswith(_SIGNATURES.get(path.suffix.lower(), b""))


def _head(path: Path) -> str:
    with closing(Cursor(path)) as cursor:
        return cursor.ahead(_HEAD)
