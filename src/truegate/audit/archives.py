"""The members of zip and tar archives, and what a compressed file holds.

A gzipped log is left to the reader of texts, which streams it.
"""

import bz2
import gzip
import lzma
import re
import tarfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

import zstandard

from truegate.importers.inspect_logs.archive import read_eval
from truegate.limits import GROWTH, MEMBER_BYTES, MIB

_ZIP, _GZIP = b"PK\x03\x04", b"\x1f\x8b"
_TAR = re.compile(rb".{257}ustar[\0 ]", re.DOTALL)

_Chunks = Callable[[], Iterator[bytes]]


class Member(NamedTuple):
    name: str
    """Empty for what a compressed file holds."""
    chunks: _Chunks


class Allowance:
    """How much one file may unpack to. The archives inside it share that."""

    def __init__(self, path: Path) -> None:
        self.left = MEMBER_BYTES + GROWTH * path.stat().st_size

    def unpack(self, member: Member, copy: Path) -> None:
        with copy.open("wb") as file:
            for chunk in member.chunks():
                self.left -= len(chunk)
                if self.left < 0:
                    raise ValueError(f"it grows over {GROWTH:,} times, so unpack it yourself")
                file.write(chunk)


def members_of(path: Path, head: bytes) -> Iterator[Member] | None:
    """None if it is not packed. A zip with another name is a document, a program or Inspect's."""
    if head.startswith(_ZIP):
        is_plain = path.suffix.lower() in ("", ".zip") and not any(read_eval(path))
        return _zipped(path) if is_plain else None
    if _TAR.match(head):
        return _tarred(path)
    if head.startswith(_GZIP) and _is_a_gzipped_archive(path):
        return iter([Member("", partial(_chunks, gzip.open, path))])
    for signature, chunks in _COMPRESSIONS.items():
        if re.match(signature, head):
            return iter([Member("", partial(chunks, path))])
    return None


def _zipped(path: Path) -> Iterator[Member]:
    with ZipFile(path) as archive:
        for member in sorted(archive.infolist(), key=lambda one: one.filename):
            if not member.is_dir():
                yield Member(member.filename, partial(_chunks, archive.open, member))


def _tarred(path: Path) -> Iterator[Member]:
    """`tarfile` takes a header that is cut or damaged for the end, so the end is checked."""
    with path.open("rb") as file, tarfile.open(fileobj=file, mode="r:") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            yield Member(member.name, partial(_chunks, archive.extractfile, member))
        file.seek(archive.offset)
        if len(end := file.read(MIB)) < tarfile.BLOCKSIZE or any(end):
            raise EOFError("the archive is cut off or damaged")


def _is_a_gzipped_archive(path: Path) -> bool:
    with suppress(OSError, EOFError, zlib.error), gzip.open(path) as stream:
        head = stream.read(tarfile.BLOCKSIZE)
        return head.startswith(_ZIP) or bool(_TAR.match(head))
    return False


def _chunks(opened: Callable[[Any], Any], source: object) -> Iterator[bytes]:
    with opened(source) as stream:
        yield from iter(partial(stream.read1, MIB), b"")


def _zstandard(path: Path) -> Iterator[bytes]:
    """The library's own reader ends quietly where a file is cut off."""
    frame, decompressor = None, zstandard.ZstdDecompressor()
    with path.open("rb") as file:
        while data := file.read(256):  # so few, since each 4 bytes can stand for 128 KB
            while data:
                frame = decompressor.decompressobj() if frame is None or frame.eof else frame
                yield frame.decompress(data)
                data = frame.unused_data
    if not (frame and frame.eof):
        raise EOFError("the file is cut off")


_COMPRESSIONS: dict[bytes, Callable[[Path], Iterator[bytes]]] = {
    rb"BZh[1-9](1AY&SY|\x17rE8P)": partial(_chunks, bz2.open),
    rb"\xfd7zXZ\0": partial(_chunks, lzma.open),
    rb"\x28\xb5\x2f\xfd": _zstandard,
}
