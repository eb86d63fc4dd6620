"""A process that ends with the one that started it, however that one ends."""

import os
import signal
import threading
import time


def end_with_the_parent(grace_seconds: float) -> None:
    """The parent holds standard input open. A thread watches it, since the loop may be stuck."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the run reports the loss, with no traceback
    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # a user's code may read it

    def watch() -> None:
        while os.read(lifeline, 1024):
            pass
        time.sleep(grace_seconds)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
