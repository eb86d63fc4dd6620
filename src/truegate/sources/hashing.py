"""Hashing a user's file, however large."""

import hashlib
from pathlib import Path


def file_sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
