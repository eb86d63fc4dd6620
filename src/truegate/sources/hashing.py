"""Hashing a user's file, however large."""

import hashlib
import os
import time
from functools import lru_cache
from pathlib import Path

_COARSEST_CLOCK_SECONDS = 3


def file_sha256(file: Path) -> str:
    """A process hashes a file once, for as long as the system says that nothing has touched it.

    Unlike the time of modification, the time of change can't be set back. A file that has only
    just changed is always read, since it could change again within one tick of that clock.
    """
    status = file.stat()
    times = (status.st_ctime, status.st_mtime)
    if time.time() - max(times) < _COARSEST_CLOCK_SECONDS or os.name != "posix":
        return _hash(file)
    return _remembered(file.absolute(), (status.st_dev, status.st_ino, status.st_size, *times))


@lru_cache(maxsize=2**16)
def _remembered(file: Path, status: tuple[float, ...]) -> str:
    return _hash(file)


def _hash(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
