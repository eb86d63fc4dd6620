"""`--html` on a command that reads files, and decides no release."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from truegate.cli.outputs import Outputs


@contextmanager
def page_beside(page: Path | None, inputs: Sequence[str | Path]) -> Iterator[Outputs]:
    """From here on the file says that there is no result, until one is written."""
    with Outputs(None, inputs, html=page) as outputs:
        outputs.begin()
        yield outputs
