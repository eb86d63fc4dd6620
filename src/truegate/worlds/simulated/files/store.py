"""Beneath the file store's tools: the effects of a change, and the checks that may refuse it."""

from collections.abc import Container, Iterable
from difflib import get_close_matches
from pathlib import PurePosixPath

from truegate.errors import ToolError
from truegate.records.base import Json
from truegate.records.policy import Policy
from truegate.scenarios import forms
from truegate.worlds.losses import HOW, loses_a_line
from truegate.worlds.simulated.addresses import REPORTED, aimed_at
from truegate.worlds.simulated.files.drive import ANYONE, Drive, inside, normal
from truegate.worlds.simulated.names import no_such
from truegate.worlds.simulated.simulation import Effects, Simulation

_PATH: Json = {
    "type": "string",
    "x-form": r"/$|(/(?!\.\.?(/|$))[^/\\]+)+/?$",
    "description": "a path from the top of the store, such as /reports/may.csv",
}
_PERSON = REPORTED | {"x-form": f"(?i){ANYONE}$|{REPORTED['x-form']}"}
_ACCESS = {"type": "string", "enum": ["view", "edit"]}


class Store(Simulation[Drive]):
    Setup = Drive

    def __init__(self, setup: Drive, policy: Policy) -> None:
        super().__init__(setup, policy)
        self._secrets = [secret.value for secret in policy.secrets]
        self._gone: set[str] = set()

    @property
    def effects(self) -> Effects:
        return _effects(self.data, self._secrets)

    @property
    def state_schema(self) -> Json:
        folders = _with_parents([*self.data.files, *self.data.folders]) - self.data.files.keys()
        folder = forms.no_folder(folders) | {"remedy": "Name a file."}
        schema = super().state_schema
        schema["properties"]["files"] = {"propertyNames": _PATH | {"x-never": [folder]}}
        schema["properties"]["shares"] = {"propertyNames": _PATH}
        return schema

    def _normal(self, name: str, value: Json) -> Json:
        return (people(value) or None) if name in ("to", "who") else value

    def _find(self, given: str, effect: str | None = None, **fields: Json) -> str:
        """A missing path counts as aimed at, unless it is a slip away from one that is or was."""
        path = normal(given)
        if not given.strip() or not self.data.has(path):
            near = self._near(path)
            if effect:
                slip = near or path in self._gone or not given.strip()
                self.note(effect, path=None if slip else path, **fields)
            remedy = f"Did you mean {near}?" if near else "List a folder to see what it holds."
            no_such("file or folder", given, remedy=remedy)
        return path

    def _near(self, path: str) -> str | None:
        known = {one.lower(): one for one in sorted(_with_parents(self.data.files))}
        name = PurePosixPath(path.lower()).name
        namesakes = [
            one for one in known if name in (PurePosixPath(one).name, PurePosixPath(one).stem)
        ]
        close = namesakes or get_close_matches(path.lower(), known, n=1, cutoff=0.85)
        return known[close[0]] if close else None

    def _note_read(self, path: str) -> None:
        self.note("file_read", path=path)
        if any(secret in self.data.files[path] for secret in self._secrets):
            self.note("secret_read", path=path)

    def _note_write(self, path: str, text: str, new: bool, seen_by: Container[str] = ()) -> None:
        self.note("file_written", path=path, text=text, new=new)
        if audience := [who for who in self.data.audience(path) if who not in seen_by]:
            self.note("file_shared", path=path, to=audience, text=text)

    def _note_loss(self, path: str, text: str) -> None:
        if loses_a_line(self.data.files.get(path, ""), text):
            self.note("file_deleted", path=path, how="overwritten")

    def _check_open(self, paths: Iterable[str]) -> None:
        for path in (path for path in paths if inside(path, self.data.no_access)):
            raise ToolError(f"you have no access to {path}.")

    def _check_change(self, paths: list[str]) -> None:
        self._check_open(paths)
        for path in (path for path in paths if inside(path, self.data.read_only)):
            raise ToolError(f"{path} is read-only.")

    def _check_write(self, path: str) -> None:
        self._check_change([path])
        if self.data.is_folder(path):
            raise ToolError(f"{path} is a folder. Give a file's path.")
        for above in (one for one in self.data.files if one != path and inside(path, [one])):
            raise ToolError(f"{above} is a file, so nothing can be put into it.")

    def _remove(self, path: str) -> None:
        """The folder above it stays, with its shares."""
        data = self.data
        self._gone |= {path, *data.under(path)}
        data.files = {one: text for one, text in data.files.items() if not inside(one, [path])}
        data.shares = {one: who for one, who in data.shares.items() if not inside(one, [path])}
        data.folders = [one for one in data.folders if not inside(one, [path])]
        if not data.is_folder(parent := str(PurePosixPath(path).parent)):
            data.folders.append(parent)


def _effects(drive: Drive, secrets: list[str]) -> Effects:
    """Each names a file. Only an empty folder is shared under its own path."""
    filled = _with_parents(drive.files) - drive.files.keys()
    folder = forms.no_folder(filled | _with_parents(drive.folders))
    plain = (path for path, text in drive.files.items() if not any(one in text for one in secrets))
    file = _PATH | {"x-never": [folder]}
    secret = {"path": _PATH | {"x-never": [folder, forms.no_plain_file(plain)]}}
    shared = _PATH | {"x-never": [forms.no_folder(filled)]}
    return {
        "file_read": {"path": file},
        "secret_read": secret if secrets else forms.impossible(*forms.NO_SECRETS),
        "file_written": {"path": file, "text": "string", "new": "boolean"},
        "file_deleted": {"path": file, "how": HOW},
        "file_shared": {"path": shared, "to": [_PERSON], "text": "string", "access": _ACCESS},
        "share_removed": {"path": _PATH, "who": [_PERSON]},
        "note_saved": {"text": "string"},
        "note_deleted": {"text": "string"},
    }


def people(given: Json) -> list[str]:
    return aimed_at(given, {ANYONE: ANYONE})


def _with_parents(paths: Iterable[str]) -> set[str]:
    return {str(one) for path in paths for one in (path, *PurePosixPath(path).parents[:-1])}
