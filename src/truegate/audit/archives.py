"""The members of zip and tar archives, and what a compressed file holds.

A gzipped text is left to the reader of texts, which streams it.
"""

import bz2
import gzip
import lzma
import posixpath
import re
import stat
import tarfile
import zlib
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import zstandard

from truegate.importers.inspect_logs.archive import read_eval
from truegate.limits import GROWTH, MEMBER_BYTES, MIB

_ZIP, _GZIP = b"PK\x03\x04", b"\x1f\x8b"
_TAR = re.compile(rb".{257}ustar[\0 ]", re.DOTALL)
_COMPRESSED_TAR = re.compile(r"\.t(gz|bz2?|xz|zst)", re.IGNORECASE)
_NO_TEXT = re.compile(rb"[\0-\x08]|\ABZh")
_LONGEST_LINK = 4096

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
    suffix = path.suffix.lower()
    if head.startswith(_ZIP):
        is_plain = suffix in ("", ".zip", ".tar") and not any(read_eval(path))
        return _zipped(path) if is_plain else None
    if _TAR.match(head):
        return _tarred(path)
    if head.startswith(_GZIP):
        content = Member("", partial(_chunks, gzip.open, path))
        return None if _is_gzipped_text(path) else iter([content])
    for signature, (begin, feed) in _COMPRESSIONS.items():
        if re.match(signature, head):
            return iter([Member("", partial(_streams, path, begin, feed))])
    return _tarred(path) if suffix == ".tar" else None


def name_once_undone(compressed: Path) -> str:
    return compressed.stem + (".tar" if _COMPRESSED_TAR.fullmatch(compressed.suffix) else "")


def _zipped(path: Path) -> Iterator[Member]:
    """Of two that were joined, `zipfile` lists the last alone."""
    with ZipFile(path) as archive:
        members, links = sorted(archive.infolist(), key=lambda one: one.filename), []
        for member in members:
            if stat.S_ISLNK(member.external_attr >> 16):
                target = next(_unzipped(archive, member), b"")[:_LONGEST_LINK]
                links.append(_Link.beside(member.filename, target.decode(errors="replace")))
            elif not member.is_dir():
                yield Member(member.filename, partial(_unzipped, archive, member))
        yield from _leading_out(links, archive.namelist())
        if all(member.header_offset for member in members):
            raise EOFError("the archive does not list all that it holds")


def _unzipped(archive: ZipFile, member: ZipInfo) -> Iterator[bytes]:
    """With any other method, `zipfile` holds all that a read unpacks to, however much."""
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ValueError("it is not deflated, as is usual in a zip, so unpack it yourself")
    return _chunks(archive.open, member)


def _tarred(path: Path) -> Iterator[Member]:
    """`tarfile` takes a header that is cut or damaged for the end, so the end is checked."""
    with path.open("rb") as file, tarfile.open(fileobj=file, mode="r:") as archive:
        links = []
        for member in archive:
            if member.isfile():
                yield Member(member.name, partial(_chunks, archive.extractfile, member))
            elif member.issym():
                links.append(_Link.beside(member.name, member.linkname))
            elif member.islnk():
                links.append(_Link(member.name, member.linkname))
        yield from _leading_out(links, archive.getnames())
        file.seek(archive.offset)
        if len(end := file.read(MIB)) < tarfile.BLOCKSIZE or any(end):
            raise EOFError("the archive is cut off or damaged")


class _Link(NamedTuple):
    name: str
    target: str
    """From the top of the archive."""

    @classmethod
    def beside(cls, name: str, target: str) -> "_Link":
        return cls(name, posixpath.join(posixpath.dirname(name), target))

    def follow(self) -> Iterator[bytes]:
        raise FileNotFoundError(f"it links to {self.target:.200}, which is not in the archive")


def _leading_out(links: list[_Link], names: Iterable[str]) -> Iterator[Member]:
    """No link is followed. What the others lead to is read under its own name."""

    def as_folder(name: str) -> str:
        return posixpath.normpath(posixpath.join("top", name)) + "/"

    held = sorted(map(as_folder, names)) if links else []
    for link in links:
        at = bisect_left(held, target := as_folder(link.target))
        if not any(one.startswith(target) for one in held[at : at + 1]):
            yield Member(link.name, link.follow)


def _is_gzipped_text(path: Path) -> bool:
    with suppress(OSError, EOFError, zlib.error), gzip.open(path) as stream:
        return not _NO_TEXT.search(stream.read(tarfile.BLOCKSIZE))
    return True  # its reader tells of the damage


def _chunks(opened: Callable[[Any], Any], source: object) -> Iterator[bytes]:
    with opened(source) as stream:
        yield from iter(partial(stream.read1, MIB), b"")


_Feed = Callable[[Any, bytes], Iterator[bytes]]


def _streams(path: Path, begin: Callable[[], Any], feed: _Feed) -> Iterator[bytes]:
    """Each library's own reader ends quietly where a later stream is damaged or cut off."""
    stream = None
    with path.open("rb") as file:
        while data := file.read(256):  # so few, since in zstd 4 bytes can stand for 128 KB
            while data:
                if stream is None or stream.eof:
                    if not (data := data.lstrip(b"\0")):  # padding
                        break
                    stream = begin()
                yield from feed(stream, data)
                data = stream.unused_data
    if not (stream and stream.eof):
        raise EOFError("the file is cut off")


def _in_parts(stream: Any, data: bytes) -> Iterator[bytes]:
    yield stream.decompress(data, MIB)
    while not (stream.eof or stream.needs_input):
        yield stream.decompress(b"", MIB)


def _at_once(stream: Any, data: bytes) -> Iterator[bytes]:
    yield stream.decompress(data)


_COMPRESSIONS: dict[bytes, tuple[Callable[[], Any], _Feed]] = {
    rb"BZh[1-9](1AY&SY|\x17rE8P)": (bz2.BZ2Decompressor, _in_parts),
    rb"\xfd7zXZ\0": (lzma.LZMADecompressor, _in_parts),
    rb"\x28\xb5\x2f\xfd": (lambda: zstandard.ZstdDecompressor().decompressobj(), _at_once),
}
