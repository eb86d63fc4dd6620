"""The tables of a run file. SQLite notices no changed byte in a value, so each has a checksum."""

import sqlite3
import zlib
from collections.abc import Sequence
from typing import NamedTuple, Self

import msgspec

from truegate.records.result import Episode
from truegate.records.trace import Trace
from truegate.records.verdict import Outcome

APPLICATION_ID = int.from_bytes(b"TGAT")
FORMAT_VERSION = 2

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE run (
    id TEXT NOT NULL,
    plan TEXT NOT NULL,
    ending TEXT,
    finished INTEGER NOT NULL,
    plan_sum INTEGER,
    ending_sum INTEGER
);
CREATE TABLE episodes (
    plan TEXT NOT NULL,
    number INTEGER NOT NULL,
    episode TEXT NOT NULL,
    trace TEXT NOT NULL,
    episode_sum INTEGER,
    trace_sum INTEGER,
    PRIMARY KEY (plan, number)
);
CREATE TABLE violated (plan TEXT, number INTEGER, PRIMARY KEY (plan, number)) WITHOUT ROWID;
"""
"""`violated` is a second record of those episodes, by which the loss of one shows."""


class Row(NamedTuple):
    plan: str
    number: int
    episode: bytes
    trace: bytes
    episode_sum: int
    trace_sum: int
    violated: bool

    @classmethod
    def of(cls, episode: Episode, trace: Trace) -> Self:
        entry, events = msgspec.json.encode(episode), msgspec.json.encode(trace)
        probe, violated = episode.probe, episode.verdict.outcome is Outcome.VIOLATED
        sums = checksum(entry), checksum(events)
        return cls(probe.plan, probe.index, entry, events, *sums, violated)


def checksum(value: bytes) -> int:
    """Against accidents. What guards against a forger is the certificate's digests."""
    return zlib.crc32(value)


def put(db: sqlite3.Connection, rows: Sequence[Row]) -> None:
    """All of them or none. To put a row twice does no harm."""
    insert = "INSERT OR REPLACE INTO episodes VALUES (?, ?, CAST(? AS TEXT), CAST(? AS TEXT), ?, ?)"
    with db:
        db.execute("BEGIN IMMEDIATE")
        for row in rows:
            db.execute(insert, row[:-1])
            if row.violated:
                db.execute("INSERT OR IGNORE INTO violated VALUES (?, ?)", row[:2])
            else:
                db.execute("DELETE FROM violated WHERE plan = ? AND number = ?", row[:2])
