"""The line that adds a missing extra, for each record that pip and uv leave of an installation."""

import json
import shlex
import sys

import pytest

from support.extras import install_line

PIP = [sys.executable, "-m", "pip", "install"]
UV = ["uv", "pip", "install", "--python", sys.executable]
LIBRARIES = ["cryptography>=46", "distributed>=2026.11"]
METADATA = """Name: truegate
Requires-Dist: aiohttp>=3.14
Requires-Dist: cryptography>=46; extra == 'dask'
Requires-Dist: distributed>=2026.11; extra == 'dask'
Requires-Dist: mcp>=2.4; extra == 'mcp'
"""
GIT = {"vcs_info": {"vcs": "git", "commit_id": "1f2e", "requested_revision": "main"}}
WHEEL = {"archive_info": {}}


@pytest.fixture
def line(tmp_path, monkeypatch):
    def for_a_copy(origin, installer="pip"):
        record = tmp_path / "site/truegate-1.0.0.dist-info"
        record.mkdir(parents=True, exist_ok=True)
        (record.parent / "pip.py").touch()
        (record / "METADATA").write_text(METADATA)
        (record / "INSTALLER").write_text(f"{installer}\n")
        if origin:
            (record / "direct_url.json").write_text(json.dumps(origin))
        monkeypatch.syspath_prepend(record.parent)
        return shlex.split(install_line("dask"))

    return for_a_copy


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "Zoë's copy"
    folder.mkdir()
    return folder


@pytest.mark.parametrize("kind", [WHEEL, {"dir_info": {}}])
def test_a_wheel_or_a_folder_is_named_again_with_the_extra(line, source, kind):
    url = source.as_uri()
    assert line({"url": url, **kind}) == [*PIP, f"truegate[dask] @ {url}"]


def test_an_editable_copy_stays_editable(line, source):
    origin = {"url": source.as_uri(), "dir_info": {"editable": True}}
    assert line(origin) == [*PIP, "-e", f"{source}[dask]"]


@pytest.mark.parametrize("url", ["https://git.example/tg.git", "ssh://git@git.example/tg.git"])
def test_a_copy_from_git_stays_at_its_commit(line, url):
    assert line({"url": url, **GIT}) == [*PIP, f"truegate[dask] @ git+{url}@1f2e"]


@pytest.mark.parametrize(
    "origin",
    [
        pytest.param({"url": "https://me:hunter2@git.example/tg.git", **GIT}, id="a password"),
        pytest.param({"url": "https://hunter2@git.example/tg.git", **GIT}, id="a token"),
        pytest.param({"url": "https://files.example/tg.whl?sig=hunter2", **WHEEL}, id="signed"),
        pytest.param(
            {"url": "https://git.example/all.git", "subdirectory": "tg", **GIT}, id="part"
        ),
        pytest.param({"url": "file:///no/longer/there.whl", **WHEEL}, id="deleted"),
        pytest.param(None, id="from a private index"),
    ],
)
def test_where_the_source_cannot_be_named_the_libraries_are(line, origin):
    assert line(origin) == [*PIP, *LIBRARIES]


def test_uv_is_named_where_it_made_the_copy_and_is_on_the_path(line, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert line(None, "uv") == [*PIP, *LIBRARIES]

    (tmp_path / "uv").touch(0o755)
    assert line(None, "uv") == [*UV, *LIBRARIES]
    assert line(None, "pip") == [*PIP, *LIBRARIES]


def test_uv_is_named_where_there_is_no_pip(line, monkeypatch):
    monkeypatch.setitem(sys.modules, "pip", None)
    assert line(None, "another") == [*UV, *LIBRARIES]
