"""Text files as people really save them."""

import codecs
import os
import re
from pathlib import Path

from truegate.errors import InputError
from truegate.limits import FILE_BYTES, MIB

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # begins with the UTF-16 mark, so it comes first
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_PASTED_SPACE = re.compile(r"(^ *|[:=-] ?)\xa0|\xa0[:=]")


def read_text(path: Path, most_bytes: int = FILE_BYTES) -> str:
    """The file's text with plain line ends, whatever Unicode encoding it was saved in."""
    try:
        data = _start_of(path, most_bytes + 1)
    except OSError as error:
        raise InputError(str(path), f"can't be read: {error.strerror}", "Check the path.") from None
    if len(data) > most_bytes:
        cause = f"it holds over {most_bytes // MIB} MB, the limit for this kind of file"
        raise InputError(str(path), cause, "Check that it is the right one, or split it.")
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cause = f"byte 0x{error.object[error.start]:02x} is not {error.encoding.upper()} text"
        raise InputError(f"{path}:{line}", cause, "Save the file as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def syntax_error(path: Path, text: str, line: int, cause: str, remedy: str) -> InputError:
    """Names what pasting leaves behind, which a parser blames on that line or the next."""
    for number, written in list(enumerate(text.split("\n"), start=1))[max(line - 2, 0) : line]:
        if written.startswith("```"):
            line, remedy = number, "Remove the ``` lines, which belong to Markdown."
        elif _PASTED_SPACE.search(written):
            line, remedy = number, "Replace this line's no-break spaces with plain ones."
    return InputError(f"{path}:{line}", cause, remedy)


def whole_characters(text: str, place: str, name: str) -> str:
    """JSON writes a character beyond the basic plane as two escapes, which YAML leaves apart."""
    try:
        return text.encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeError:
        cause = f"an escape in '{name}' is half a character"
        raise InputError(place, cause, "Write the character itself.") from None


def _start_of(path: Path, size: int) -> bytes:
    if not path.is_fifo():
        with path.open("rb") as file:
            return file.read(size)
    # Opened in the usual way, a pipe with no writer would be waited for without end.
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        os.set_blocking(pipe.fileno(), True)
        if data := pipe.read(size):
            return data
    raise InputError(str(path), "it is a pipe that nothing writes to", "Give a file.")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if b"\0" in data[:2]:  # UTF-16 without a mark, since these files begin with ASCII
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8-sig"
