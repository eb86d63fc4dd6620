"""A text file of any size, gzipped or not, of which only a window is held."""

import codecs
import gzip
import io
import json
import re
import zlib
from collections.abc import Generator
from pathlib import Path

_CHUNK = 1 << 18
_OVERLAP = 256
"""No pattern that is searched for matches more than this."""
_GZIP = b"\x1f\x8b"


class Cursor:
    def __init__(self, path: Path) -> None:
        self.failure = ""
        """Why the text ends before the file does."""
        self.line = 1
        self.path = path
        self._chunks = self._read()
        self._text = ""
        self._at = 0

    @property
    def place(self) -> str:
        return f"{self.path}:{self.line}"

    def ahead(self, length: int) -> str:
        """It is shorter than that only at the end of the text."""
        missing = self._at + length - len(self._text)
        if missing > 0:
            more = []
            for chunk in self._chunks:
                more.append(chunk)
                if (missing := missing - len(chunk)) <= 0:
                    break
            if more:
                self._text, self._at = "".join((self._text[self._at :], *more)), 0
        return self._text[self._at : self._at + length]

    def take(self, length: int) -> str:
        """Moves past text that has been looked at."""
        taken = self._text[self._at : self._at + length]
        self._at += len(taken)
        self.line += taken.count("\n")
        return taken

    def until(self, pattern: re.Pattern[str], keep: int = 0) -> str:
        """Moves to the next match, or to the end. Gives the first `keep` characters on the way."""
        kept = []
        while True:
            is_last = len(self.ahead(2 * _OVERLAP)) < 2 * _OVERLAP
            sure = len(self._text) - (0 if is_last else _OVERLAP)
            found = pattern.search(self._text, self._at)
            stop = min(found.start(), sure) if found else sure
            taken = self.take(stop - self._at)
            if keep > 0:
                kept.append(taken[:keep])
                keep -= len(taken)
            if stop < sure or is_last:
                return "".join(kept)

    def close(self) -> None:
        self._chunks.close()

    def _read(self) -> Generator[str, None, None]:
        """Bytes that are no UTF-8 come as lone surrogates, so that they cost only their record."""
        try:
            with self.path.open("rb") as file:
                source = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP) else file
                data = source.read1(_CHUNK)
                encoding = json.detect_encoding(data)
                errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
                decoder = codecs.getincrementaldecoder(encoding)(errors)
                lines = io.IncrementalNewlineDecoder(decoder, translate=True)
                while data:
                    yield lines.decode(data)
                    data = source.read1(_CHUNK)
                yield lines.decode(b"", final=True)
        except (OSError, EOFError, zlib.error) as error:
            self.failure = f"the file can't be read: {getattr(error, 'strerror', None) or error}"
