"""How many cores this process may use."""

import os
from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from pathlib import Path

_QUOTA_FILES = (("cpu.max",), ("cpu.cfs_quota_us", "cpu.cfs_period_us"))
"""Of cgroups in version 2 and in version 1."""


def cores(root: Path = Path("/")) -> int:
    """A container sees all of its host's cores, and threads beyond its quota only wait."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min([usable or 1, *(quota for group in _groups(root) for quota in _quotas(group))])


def _groups(root: Path) -> Iterator[Path]:
    """This process's cgroups and those above them, since the quota of each holds."""
    with suppress(OSError, ValueError):
        for line in (root / "proc/self/cgroup").read_text("utf-8").splitlines():
            _, controllers, name = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                mount, own = root / "sys/fs/cgroup" / controllers, Path(name.lstrip("/"))
                yield from (mount / group for group in (own, *own.parents))


def _quotas(group: Path) -> Iterator[int]:
    for names in _QUOTA_FILES:
        with suppress(OSError, ValueError):  # "max" is no number, and no quota
            text = " ".join((group / name).read_text("utf-8") for name in names)
            quota, period = map(int, text.split())
            if quota > 0 and period > 0:
                yield ceil(quota / period)
