"""The command under caps on memory and CPU time, which a limit that fails would run into."""

import resource
import sys

from support import forks
from support.project import Exit

_CAPS = [(resource.RLIMIT_CPU, 15), *[(resource.RLIMIT_AS, 2 * 2**30)] * (sys.platform == "linux")]


def capped(project, *words):
    result = Exit(*forks.run(words, project.folder, project.env, 120, _CAPS))
    assert result.status >= 0, f"it was killed by signal {-result.status}"
    assert "Traceback" not in result.err, result.err
    assert "MemoryError" not in result.out + result.err
    return result
