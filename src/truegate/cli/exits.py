"""Exit statuses. No accident may end in 0 or 1, which are the gate's own answers."""

import errno
import os
import signal
import sys
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import IO

import typer

from truegate.errors import InputError, StoreError, describe
from truegate.records.result import Gate, Reason

STATUS = {Gate.PASS: 0, Gate.FAIL: 1, Gate.INCONCLUSIVE: 3}
BAD_INPUT = 2
MAKE_ROOM = "Make room. A run then goes on with --resume."


class Interrupted(KeyboardInterrupt):
    """Once its parent class has passed through an `exec`, Python ends by SIGINT, caught or not."""


@contextmanager
def answering(as_json: bool) -> Iterator[IO[str]]:
    """Gives standard output, which is the answer's alone: a user's world may print too."""
    answer = sys.stdout
    try:
        with _interruptible(), redirect_stdout(sys.stderr):
            yield answer
    except InputError as error:
        complain(error)
        raise typer.Exit(BAD_INPUT) from None
    except BaseException as error:
        reason = _reason(error)
        with suppress(OSError):
            complain(reason)
            if as_json:
                from truegate.report.as_json import dump, undecided_json

                print(dump(undecided_json(reason)), file=answer, flush=True)
        raise typer.Exit(STATUS[Gate.INCONCLUSIVE]) from None


@contextmanager
def _interruptible() -> Iterator[None]:
    """A signal from the start-up comes in now. A later one must not cut the last words short."""
    stopping = (signal.SIGINT, signal.SIGTERM)

    def interrupt(*_: object) -> None:
        warnings.filterwarnings("ignore", "coroutine .* was never awaited")
        raise Interrupted

    try:
        for number in stopping:
            signal.signal(number, interrupt)
        if hasattr(signal, "pthread_sigmask"):
            signal.pthread_sigmask(signal.SIG_UNBLOCK, stopping)
        yield
    finally:
        for number in stopping:
            signal.signal(number, lambda *_: None)


def _reason(error: BaseException) -> Reason:
    if not isinstance(error, Exception):
        return Reason("interrupted", "Interrupted before a decision was reached.")
    if isinstance(error, StoreError):
        return Reason("store_failed", str(error))
    if isinstance(error, OSError) and lacks_room(error):
        return Reason("disk_full", f"A file could not be written: {error.strerror}. {MAKE_ROOM}")
    if os.environ.get("TRUEGATE_DEBUG"):
        traceback.print_exc()
    return Reason(
        "crash",
        f"Truegate broke off with {describe(error)}. A run keeps the episodes that had ended,"
        " for --resume. TRUEGATE_DEBUG=1 shows where it happened.",
    )


def lacks_room(error: OSError) -> bool:
    return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def complain(error: InputError | Reason | str) -> None:
    """The second line of a remedy is a command, which must not be wrapped."""
    from truegate.report.terminal.page import Page

    command = error.remedy.partition("\n")[2] if isinstance(error, InputError) else ""
    page = Page(sys.stderr)
    page.line(("error: ", "bold red"), str(error).removesuffix(command), indent=7)
    if command:
        page.on_terminal = False
        page.line(" " * 7, command)
