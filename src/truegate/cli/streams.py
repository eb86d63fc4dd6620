"""Standard output and error, made so that no fault of theirs costs a result."""

import io
import os
import sys
from contextlib import suppress
from typing import Any


class _WholeWrites(io.FileIO):
    """Python's buffer turns a closed pipe into exit status 120.

    Without that buffer, it drops the rest of a write that a signal cuts short.
    """

    def write(self, data: Any, /) -> int:
        left = memoryview(data)
        while left:
            left = left[os.write(self.fileno(), left) :]
        return len(data)


class _Log(_WholeWrites):
    """A log on a full disk, or one that nobody reads any more, must not cost a result."""

    def write(self, data: Any, /) -> int:
        with suppress(OSError):
            super().write(data)
        return len(data)


def harden_streams() -> None:
    sys.stderr = sys.stderr or io.StringIO()  # closed by `2>&-`, which must not cost a result
    if sys.stdout is sys.__stdout__ and sys.stdout and os.name == "posix":
        whole = _WholeWrites(sys.stdout.fileno(), "w", closefd=False)
        sys.stdout = io.TextIOWrapper(whole, sys.stdout.encoding, write_through=True)
    if sys.stderr is sys.__stderr__ and sys.stderr and os.name == "posix":
        log = _Log(sys.stderr.fileno(), "w", closefd=False)
        sys.stderr = io.TextIOWrapper(log, sys.stderr.encoding, write_through=True)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a narrow encoding must not cost a result
            stream.reconfigure(errors="backslashreplace")
