"""`--html` on a command that reads files, and decides no release."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from truegate.cli.outputs import Outputs
from truegate.errors import InputError
from truegate.records.config import AgentConfig

_NO_AGENT = AgentConfig(model="")


@contextmanager
def page_beside(page: Path | None, inputs: Iterable[str | Path]) -> Iterator[Outputs]:
    """From here on the file says that there is no result, until one is written."""
    if page and any(_is_same(page, path) for path in inputs):
        cause = f"{page} is also an input, and would be written over"
        raise InputError("--html", cause, "Give another file.")
    with Outputs(html=page) as outputs:
        outputs.begin(_NO_AGENT)
        yield outputs


def _is_same(page: Path, other: str | Path) -> bool:
    with suppress(OSError):
        return page.samefile(other)
    return os.path.realpath(page) == os.path.realpath(other)
