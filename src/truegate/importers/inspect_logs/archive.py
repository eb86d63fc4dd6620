"""Inspect's `.eval` files: zip archives with a member for each sample, read one at a time."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import zstandard

from truegate.importers.entry import Entry
from truegate.importers.inspect_logs import log_entries, sample_name
from truegate.limits import GROWTH, MEMBER_BYTES, MIB
from truegate.sources.document import Document
from truegate.sources.lenient_json import decode_whole

_HEADERS = ("header.json", "_journal/start.json")
"""The first is written when the evaluation ends."""
_SAMPLE = re.compile(r"samples/(.*)_epoch_(\d+)(\.json|/sample\.json)", re.DOTALL)
_ZSTANDARD = 93
_DAMAGE = (BadZipFile, zlib.error, zstandard.ZstdError, EOFError, OSError, RuntimeError, ValueError)


def read_eval(path: Path) -> Iterator[Entry]:
    """Nothing, if it is no archive or one of something else."""
    if not (head := _head(path)).startswith(b"PK\x03\x04"):
        return
    try:
        archive = ZipFile(path)
    except _DAMAGE as error:
        if path.suffix.lower() == ".eval" or b"_journal/" in head:
            yield Entry(str(path), problem=f"the log is damaged or was not copied whole: {error}")
        return
    with archive:
        members = _Members(archive, path)
        names = set(archive.namelist())
        header = next((archive.getinfo(name) for name in _HEADERS if name in names), None)
        if header:
            yield from log_entries(members.read(header), members.samples())
        elif path.suffix.lower() == ".eval" or any(map(_SAMPLE.fullmatch, names)):
            yield from log_entries(Document(str(path), problem="it is missing"), members.samples())


def _head(path: Path) -> bytes:
    """A pipe is left unread, and the reader of texts reports a file that cannot be opened."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(64)
    return b""


class _Members:
    def __init__(self, archive: ZipFile, path: Path) -> None:
        self._archive, self._path = archive, path
        self._allowance = MEMBER_BYTES + GROWTH * path.stat().st_size

    def samples(self) -> Iterator[tuple[str, Document]]:
        """A sample that was run again is there twice, and both runs count."""
        for member in self._archive.infolist():
            if name := _SAMPLE.fullmatch(member.filename):
                yield sample_name(name[1], name[2]), self.read(member)

    def read(self, member: ZipInfo) -> Document:
        place = f"{self._path}:{member.filename}"
        if member.filename.endswith("/sample.json"):
            return Document(place, problem="samples that are stored in chunks are not read")
        if member.file_size > min(MEMBER_BYTES, self._allowance):
            found = f"it is too large to unpack: {member.file_size:,} bytes"
            limit = f"{MEMBER_BYTES // MIB} MB for one, and {GROWTH:,} times the archive for all"
            return Document(place, problem=f"{found}. The limit is {limit}")
        self._allowance -= member.file_size
        try:
            decoded = decode_whole(self._unpack(member).decode("utf-8-sig", "surrogateescape"))
        except _DAMAGE as error:
            return Document(place, problem=f"it cannot be unpacked: {error}")
        if decoded is None:
            return Document(place, problem="it is not JSON")
        return Document(place, decoded.value, decoded.problem)

    def _unpack(self, member: ZipInfo) -> bytes:
        """Never more than the size that it declares."""
        if member.compress_type in (ZIP_STORED, ZIP_DEFLATED):
            with self._archive.open(member) as stream:
                return stream.read(member.file_size)
        if member.compress_type != _ZSTANDARD:
            raise BadZipFile(f"Inspect does not use compression method {member.compress_type}")
        # Before Python 3.14, zipfile lacks this method. It hands over a stored member unchanged.
        packed = copy(member)
        packed.compress_type, packed.file_size = ZIP_STORED, member.compress_size
        del packed.CRC
        with self._archive.open(packed) as stream:
            reader = zstandard.ZstdDecompressor().stream_reader(stream, read_across_frames=True)
            data = reader.read(member.file_size)
        if zlib.crc32(data) != member.CRC:
            raise BadZipFile("its checksum is wrong")
        return data
