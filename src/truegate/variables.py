"""The environment variables of a user's program, from an `env` of NAME and NAME=VALUE entries."""

import os
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

_ALWAYS = (
    *("PATH", "HOME", "USER", "LOGNAME", "SHELL", "LANG", "LC_*", "TZ", "TMPDIR"),
    *("VIRTUAL_ENV", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE", "LD_LIBRARY_PATH"),
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "NODE_EXTRA_CA_CERTS"),
    *("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "http_proxy", "https_proxy", "all_proxy"),
)


def inherited(env: Sequence[str]) -> dict[str, str]:
    """Those of this process's variables that `env` names, and those that any program needs."""
    allowed = (*_ALWAYS, *(entry for entry in env if "=" not in entry))
    return {k: v for k, v in os.environ.items() if any(fnmatchcase(k, one) for one in allowed)}


def variables(env: Sequence[str], project: Path | None = None) -> dict[str, str]:
    """An episode's token goes to loopback, and never by way of a proxy.

    In a project with a virtual environment, `python` is that one's.
    """
    direct = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
    direct = direct if direct == "*" else ",".join(filter(None, (direct, "127.0.0.1")))
    found = inherited(env) | {"NO_PROXY": direct, "no_proxy": direct}
    if project and (programs := project.resolve() / ".venv/bin").is_dir():
        found["PATH"] = f"{programs}{os.pathsep}{found.get('PATH', os.defpath)}"
    return found | assigned(env)


def unset(env: Sequence[str]) -> list[str]:
    return [name for name in env if re.fullmatch(r"\w+", name) and name not in os.environ]


def assigned(env: Sequence[str]) -> dict[str, str]:
    return dict(entry.split("=", 1) for entry in env if "=" in entry)
