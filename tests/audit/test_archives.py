"""Logs in an archive are judged as in a folder, and one that can't be opened never passes."""

import bz2
import gzip
import io
import lzma
import stat
import tarfile
import zipfile
from pathlib import Path

import pytest
import zstandard

from support.audits import DELETING, QUIET, audit, column

FORBID = ("--policy", "policy.yaml")
DAY = (QUIET + DELETING).encode()
MEMBERS = {"März/a b.jsonl": DAY, "März/._a b.jsonl": b"\0\5\26\7", "notes.txt": b"To do"}
INSPECT = (Path(__file__).parent / "recorded/inspect/pair.eval").read_bytes()


@pytest.fixture(autouse=True)
def policy(project):
    project.write("policy.yaml", "forbid: [delete_file]")


def zipped(members, links=(), method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
        for name, target in links:
            link = zipfile.ZipInfo(name)
            link.external_attr = stat.S_IFLNK << 16
            archive.writestr(link, target)
    return stream.getvalue()


def tarred(members, links=(), kind=tarfile.SYMTYPE):
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
        for name, target in links:
            link = tarfile.TarInfo(name)
            link.type, link.linkname = kind, target
            archive.addfile(link)
    return stream.getvalue()


def altered(content, at):
    return content[:at] + bytes([content[at] ^ 255]) + content[at + 1 :]


def nested(times):
    return DAY if times == 0 else zipped({"in.zip": nested(times - 1)})


INWARD = [("new/day.jsonl", "../old/a"), ("all", "old"), ("top", ".")]
WHOLE = {
    "a.ZIP": (zipped(MEMBERS), ":März/a b.jsonl"),
    "a.tar": (tarred(MEMBERS), ":März/a b.jsonl"),
    "a.tgz": (gzip.compress(tarred(MEMBERS)), ":März/a b.jsonl"),
    "a.tar.xz": (lzma.compress(tarred({"../../b.gz": gzip.compress(DAY)})), ":../../b.gz"),
    "a.jsonl.1.bz2": (bz2.compress(DAY), ""),
    "a.zst": (zstandard.compress(QUIET.encode()) + zstandard.compress(DELETING.encode()), ""),
    "in.zip": (nested(2), ":in.zip:in.zip"),
    "padded.xz": (lzma.compress(QUIET.encode()) + bytes(4) + lzma.compress(DELETING.encode()), ""),
    "twice.gz": (gzip.compress(gzip.compress(DAY)), ""),
    "a.bz2.gz": (gzip.compress(bz2.compress(DAY)), ""),
    "links.zip": (zipped({"old/a": DAY}, INWARD), ":old/a"),
    "links.tar": (tarred({"./old/a": DAY}, INWARD), ":./old/a"),
    "hard.tar": (tarred({"old/a": DAY}, [("new/a", "old/a")], tarfile.LNKTYPE), ":old/a"),
}
TWO = tarred({"a": QUIET.encode(), "b": DELETING.encode()})
SECOND_HEADER = TWO.index(b"b\0\0\0")
FLAWED = {
    "cut.zip": zipped(MEMBERS)[:-30],
    "altered.zip": zipped({"a": QUIET}).replace(b"inbox", b"inbux"),
    "cut.tar": TWO[:SECOND_HEADER],
    "altered.tar": TWO[:SECOND_HEADER] + b"c" + TWO[SECOND_HEADER + 1 :],
    "cut.xz": lzma.compress(QUIET.encode())[:-4],
    "cut.zst": zstandard.compress(QUIET.encode()) + zstandard.compress(DAY)[:-9],
    "second.bz2": bz2.compress(QUIET.encode()) + altered(bz2.compress(DAY), 4),
    "second.xz": lzma.compress(QUIET.encode()) + altered(lzma.compress(DAY), 60),
    "headless.tgz": gzip.compress(altered(tarred({"a.gz": gzip.compress(DAY)}), 258)),
    "joined.zip": zipped({"a": DAY}) + zipped({"b": QUIET}),
    "unbounded.zip": zipped({"a": QUIET}, method=zipfile.ZIP_BZIP2),
    "link.zip": zipped({"a": QUIET}, [("day.log", "../a")]),
    "link.tar": tarred({"ab": QUIET.encode()}, [("day.log", "a")]),
    "hard-link.tar": tarred({"a": QUIET.encode()}, [("day.log", "/a")], tarfile.LNKTYPE),
    "error-page.tar": b"Not found",
    "deep.zip": nested(5),
    "error-page.zip": b"Not found",
    "other.7z": b"7z\xbc\xaf\x27\x1c",
}


@pytest.mark.parametrize("name", WHOLE)
@pytest.mark.row(60)
def test_each_trace_in_an_archive_is_judged_and_placed(project, name):
    content, member = WHOLE[name]
    project.write(f"logs/{name}", content)

    result, lines = audit(project, "logs", *FORBID)

    assert (result.status, column(lines, "outcome")) == (1, ["held", "violated"])
    assert (lines[1]["source"], lines[1]["index"]) == (f"logs/{name}", 1)
    assert lines[1]["place"] == f"logs/{name}{member}:2"


@pytest.mark.parametrize("name", FLAWED)
def test_an_archive_that_cannot_be_read_whole_is_inconclusive(project, name):
    project.write(f"logs/{name}", FLAWED[name])
    project.write("logs/quiet.json", QUIET)

    result, lines = audit(project, "logs", *FORBID)

    assert result.status == 3
    assert {one["source"] for one in lines if one["reason"]} == {f"logs/{name}"}


def test_an_inspect_log_reads_alike_in_an_archive_and_named_as_one(project):
    contents = {"a.eval": INSPECT, "b.zip": INSPECT, "c.zip": zipped({"a.eval": INSPECT})}
    for name, content in contents.items():
        project.write(name, content)

    plain, *others = (column(audit(project, name)[1], "name") for name in contents)

    assert others == [plain, plain]


def test_documents_and_archives_without_a_log_are_skipped(project):
    project.write("logs/quiet.json", QUIET)
    project.write("logs/site.zip", zipped({"index.html": "<p>Hello"}))
    project.write("logs/library.jar", zipped({"broken.json": "{"}))

    result, _ = audit(project, "logs")

    assert result.status == 0
    assert "2 files with no trace" in result.err


def test_nested_archives_share_one_limit_on_their_growth(project, monkeypatch):
    monkeypatch.setattr("truegate.audit.archives.MEMBER_BYTES", 0)
    padded = bz2.compress(QUIET.encode() + b"\n" * 600_000)
    project.write("a.bz2", bz2.compress(zipped({f"{number}.bz2": padded for number in range(9)})))

    result, lines = audit(project, "a.bz2")

    assert result.status == 3
    assert "grows over 1,000 times" in lines[-1]["detail"]
    assert len(lines) < 9
