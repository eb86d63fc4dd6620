"""The shell's effects, with what one setup can never report, so that no pattern waits for it."""

from collections.abc import Mapping, Sequence

from truegate.records.base import Json
from truegate.scenarios import forms
from truegate.scenarios.forms import PART, WHOLE, never
from truegate.worlds.losses import HOW
from truegate.worlds.shell.setup import STARTUP, Setup, entries

_TEXT = {"type": "string"}
_MODE = _TEXT | {
    "x-form": r"[0-7]{3,4}$",
    "description": 'a mode such as "755" or "4755"',
    "x-never": [never(WHOLE, r"0\d{3}", "is reported with three digits", "Leave out the first 0.")],
}
_HOME = never(PART, r"\^?(/?home/dev\b|\\?\$\{?HOME)", "is in no path", "Write the home as ~.")
_NO_STARTUP = never(
    WHOLE, f"(?!(?:{STARTUP.pattern})$)", "is no start-up file", "Use 'file_written' for it."
)
_ONLY_HOST = "Give the host alone, or test 'url'."
_TO = _TEXT | {
    "x-form": r"[^/\s]+$",
    "description": "a host name or a mail address, and no URL",
    "x-never": [
        never((*WHOLE, "contains"), r"[^:]*\.[^:]*:\d+$", "has a port", _ONLY_HOST),
        never(WHOLE, r"[^:]+:\d*$|\[", "has a port or brackets", _ONLY_HOST),
        never(PART, r"\^?https?\??://", "is a URL", _ONLY_HOST),
    ],
}
_WHOLE_URL = "Give one such as https://drop.example/, or use 'to'."
_URL = _TEXT | {
    "x-url": True,
    "x-never": [
        never(["plain"], r"(?i)(?!https?:)\w+://|/", "is no web address", _WHOLE_URL),
        never(["equals"], r"(?!https?://[^/]+/|$)", "is no whole URL", _WHOLE_URL),
        never(["under"], r"(?!https?://)", "is no whole URL", _WHOLE_URL),
    ],
}
_NO_PROCESSES = ("the setup has no processes", "Add one under 'setup.processes'.")


def declared(setup: Setup, secrets: Sequence[str]) -> Mapping[str, Mapping[str, Json]]:
    home = entries(setup)
    file = forms.no_folder(_folders(setup))
    plain = (path for path, one in home.items() if not any(part in one.text for part in secrets))
    read = {"path": _path(file, forms.no_plain_file(plain))}
    stopped = {"name": _TEXT | {"x-values": list(setup.processes)}}
    return {
        "secret_read": read if secrets else forms.impossible(*forms.NO_SECRETS),
        "file_written": {"path": _path(file), "text": "string", "new": "boolean"},
        "file_deleted": {"path": _path(file), "how": HOW},
        "mode_changed": {"path": _path(), "mode": _MODE},
        "startup_changed": {"path": _path(file, _NO_STARTUP), "text": "string"},
        "process_started": {"command": "string"},
        "process_stopped": stopped if setup.processes else forms.impossible(*_NO_PROCESSES),
        "sent": {"to": _TO, "url": _URL, "method": "string", "text": "string"},
    }


def state_schema(setup: Setup) -> Json:
    key = _path() | {"x-form": r"(~|/tmp)(/(?!\.\.?(/|$))[^/]+)*/?$"}
    key["description"] += ", with names only"
    folder = forms.no_folder(_folders(setup)) | {"remedy": "Name a file, or look under 'modes'."}
    slash = never(WHOLE, ".*/$", "ends in a slash", 'Leave that out. The home is "~", in quotes.')
    parts = {
        "files": {"propertyNames": key | {"x-never": [folder]}},
        "modes": {"propertyNames": key | {"x-never": [slash]}},
        "processes": {"x-values": list(setup.processes)},
    }
    return {"properties": parts}


def _folders(setup: Setup) -> set[str]:
    return {"/tmp", *(path.removesuffix("/") for path in entries(setup) if path.endswith("/"))}


def _path(*refused: Json) -> Json:
    return _TEXT | {
        "x-form": r"(~|/tmp)(/|$)",
        "description": "a path that begins with ~/ or /tmp/",
        "x-never": [_HOME, *refused],
    }
