"""How Dask is set up where Truegate runs it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import distributed  # noqa: F401 (it sets its loggers up on import)

LOOPBACK = {"host": "127.0.0.1", "protocol": "tls", "dashboard_address": "127.0.0.1:0"}
"""Without a host, Dask probes an outside address for its own. Its HTTP port is always opened."""
BARE: dict[str, object] = {
    "distributed.scheduler.http.routes": [],
    "distributed.scheduler.preload": [],
    "distributed.scheduler.preload-argv": [],
    "distributed.scheduler.idle-timeout": None,
    "distributed.worker.http.routes": [],
    "distributed.worker.preload": [],
    "distributed.worker.preload-argv": [],
    "distributed.worker.profile.enabled": False,
    "distributed.worker.lifetime.duration": None,
}
"""No page is served, and what the user set for other clusters is not taken over."""

_LOGGERS = (
    *("distributed", "distributed.client", "distributed.gc"),
    *("tornado.application", "tornado.general"),
)


@contextmanager
def quiet() -> Iterator[None]:
    """Dask logs each lost worker with a traceback. The run says so in a line."""
    loggers = [logging.getLogger(name) for name in _LOGGERS]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)
