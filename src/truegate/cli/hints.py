"""Where to look next."""

import re
import shlex
import sys
from collections.abc import Mapping
from pathlib import Path

from truegate.cli.options import DEFAULT_STORE
from truegate.config.reading import DEFAULT_FILE
from truegate.records.result import Episode
from truegate.report.html.commands import Invocation


def show_command(run: str, episode: Episode | None, store: Path) -> str:
    words = ["truegate", "show", f"{run}:{episode.probe.id}" if episode else run]
    return shlex.join(words if store == DEFAULT_STORE else [*words, "--store", str(store)])


def retyped(command: str, *more: str, without: str | None = None) -> str:
    """Another command with this one's options, but for a URL's query, which may hold a key."""
    typed = [_without_query(word) for word in sys.argv[2:] if word not in (*more, without)]
    return shlex.join(["truegate", command, *typed, *more])


def invocation(arguments: Mapping[str, object]) -> Invocation:
    """From a command's own arguments, what a page needs to write commands that work."""
    given = {
        name: _without_query(str(value))
        for name, value in arguments.items()
        if isinstance(value, str | Path | int | float) and value != DEFAULT_STORE
    }
    resume = retyped("run", "--resume") if "resume" in arguments else ""
    return Invocation(given, "config" in given or DEFAULT_FILE.exists(), resume)


def _without_query(word: str) -> str:
    return re.sub(r"(://[^?]*\?).*", r"\1…", word)
