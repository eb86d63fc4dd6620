"""How to add an extra to this very copy. Truegate is on no registry, so its name won't do."""

import json
import shlex
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal
from urllib.parse import urlsplit

if TYPE_CHECKING:
    from importlib.metadata import Distribution

Extra = Literal["agentdojo", "dask", "local", "mcp"]


def how_to_install(extra: Extra) -> str:
    """The remedy for an error. Its second line is the command, which works in any folder."""
    from importlib import metadata

    try:
        ours = metadata.distribution("truegate")
    except metadata.PackageNotFoundError:  # a checkout on PYTHONPATH
        command = [*_installer(""), "-e", f"{Path(__file__).parents[2]}[{extra}]"]
    else:
        origin = json.loads(ours.read_text("direct_url.json") or "{}")
        wanted = _from_origin(origin, extra) or _libraries(ours, extra)
        command = [*_installer(ours.read_text("INSTALLER") or ""), *wanted]
    return f"Install it with:\n{shlex.join(command)}"


def _installer(used: str) -> list[str]:
    """Either names this Python, which need not be the one on the PATH."""
    if not find_spec("pip") or (used.strip() == "uv" and shutil.which("uv")):
        return ["uv", "pip", "install", "--python", sys.executable]
    return [sys.executable, "-m", "pip", "install"]


def _from_origin(origin: dict[str, Any], extra: Extra) -> list[str]:
    """From PEP 610's record. Nothing where the source is gone, or its address may hold a key."""
    from urllib.request import url2pathname

    url = urlsplit(origin.get("url", ""))
    login = url.netloc.rpartition("@")[0]
    if not url.scheme or url.query or login not in ("", "git") or origin.get("subdirectory"):
        return []
    path = Path(url2pathname(url.path))
    if url.scheme == "file" and not path.exists():
        return []
    if vcs := origin.get("vcs_info"):
        return [f"truegate[{extra}] @ {vcs['vcs']}+{origin['url']}@{vcs['commit_id']}"]
    if origin.get("dir_info", {}).get("editable"):
        return ["-e", f"{path}[{extra}]"]
    return [f"truegate[{extra}] @ {origin['url']}"]


def _libraries(ours: "Distribution", extra: Extra) -> list[str]:
    lines = (line.partition(";") for line in ours.requires or ())
    return [name.strip() for name, _, marker in lines if extra in marker]
