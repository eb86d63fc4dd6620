"""What can be made to befall a command, from inside its own process."""

import os
import resource
import sqlite3
import sys
from functools import partial
from itertools import count

STRUCK = "struck"


def signal_at(number, step):
    """At the store's so-manieth call into SQLite. Each state that a kill can leave lies at one."""
    steps = count()

    def watch(frame, event, called):
        owner = getattr(called, "__self__", None) if event == "c_call" else None
        if isinstance(owner, sqlite3.Connection) and next(steps) == step:
            sys.setprofile(None)
            print(STRUCK, file=sys.stderr, flush=True)
            os.kill(os.getpid(), number)

    sys.setprofile(watch)


def no_file_over(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def full_device_as(descriptor):
    os.dup2(os.open("/dev/full", os.O_WRONLY), descriptor)


def no_patience():
    """Seconds of waiting for a lock, or before a retry, prove no more than a moment does."""
    sqlite3.connect = partial(sqlite3.connect, timeout=0.05)
    sys.modules["truegate.models.transport"].backoff = lambda attempt: 0.01
