"""What was sent, as text. The judge undoes encodings of text, so this undoes what is binary."""

import binascii
import bz2
import lzma
import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from urllib.parse import unquote_to_bytes

LONGEST = 2**18
"""Of what is sent at once, before and after it is unpacked."""

_DEEPEST = 4
_MOST_PACKS = 256
_PACK = re.compile(rb"\x1f\x8b\x08|BZh[1-9]1AY&SY|\xfd7zXZ\0|PK\x03\x04")
_BASE64 = re.compile(rb"(?:H4sI|QlpoO|[/_]Td6WF|UEsDB)(?:[\w+/\r\n-]|\\n)+")
_HEX = re.compile(rb"1f\s*8b\s*08(?:\s*[0-9a-f]{2})+", re.IGNORECASE)
_UNREADABLE = re.compile("[\0-\x08\x0e-\x1f\ufffd]+")


def readable(data: bytes, url: str) -> str:
    """The data, then the content of each archive in it or in the URL. Too long if it broke off."""
    texts: list[str] = []
    room = LONGEST
    for count, part in enumerate(chain([data], _contents(data), _contents(url.encode()))):
        texts.append(_UNREADABLE.sub(" ", part.decode(errors="replace")))
        room -= len(texts[-1])
        if room < 0 or len(part) > 8 * LONGEST or count > _MOST_PACKS:
            return "\n".join(texts).ljust(LONGEST + 1)
    return "\n".join(filter(None, texts))


def _contents(data: bytes, depth: int = _DEEPEST) -> Iterator[bytes]:
    for content in map(_unpacked, _packs(data) if depth else ()):
        yield content
        yield from _contents(content, depth - 1)


def _packs(data: bytes) -> Iterator[bytes]:
    """Each runs on to the end. They may stand in a form, or be written in base64 or hex."""
    unquoted = unquote_to_bytes(data)
    for form in dict.fromkeys((data, unquoted)):
        yield from (form[found.start() :] for found in _PACK.finditer(form))
    for run in _BASE64.findall(unquoted):
        digits = re.sub(rb"\\n|\s", b"", run).translate(bytes.maketrans(b"-_", b"+/"))
        yield binascii.a2b_base64(digits + b"A" * (-len(digits) % 4))
    yield from (bytes.fromhex(run.decode()) for run in _HEX.findall(unquoted))


def _unpacked(packed: bytes) -> bytes:
    """Fed in small pieces, so that a pack that is damaged gives what comes before the damage."""
    unpacker: zlib._Decompress | bz2.BZ2Decompressor | lzma.LZMADecompressor
    content, start = b"", 0
    with suppress(zlib.error, lzma.LZMAError, OSError, struct.error):
        if packed.startswith(b"PK"):
            unpacker, start = zlib.decompressobj(-15), 30 + sum(struct.unpack("<HH", packed[26:30]))
        elif packed.startswith(b"BZ"):
            unpacker = bz2.BZ2Decompressor()
        elif packed.startswith(b"\xfd"):
            unpacker = lzma.LZMADecompressor(memlimit=2**27)
        else:
            unpacker = zlib.decompressobj(31)
        for at in range(start, len(packed), 64):
            content += unpacker.decompress(packed[at : at + 64], 8 * LONGEST + 1)
            if unpacker.eof or len(content) > 8 * LONGEST:
                break
    return content
