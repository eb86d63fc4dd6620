"""The files that a command writes. None is left over from before to speak for this build."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from truegate.agents.files import listed_files
from truegate.errors import InputError, describe
from truegate.records.config import AgentConfig
from truegate.records.result import Reason
from truegate.release.assembly import Release
from truegate.release.certificates import certificate_text, is_certificate
from truegate.report.junit import junit
from truegate.report.markdown import markdown
from truegate.report.sarif import sarif
from truegate.store.folder import Store
from truegate.store.runfile import is_file

_FORMATS: dict[str, Callable[[Release | Reason], str]] = {
    "junit": junit,
    "sarif": sarif,
    "markdown": markdown,
}
_INPUTS = (".db", ".toml", ".yaml", ".yml", ".py")
_UNDECIDED = Reason("unfinished", "Truegate is still running, or was killed before it decided.")


class Outputs:
    """Open it with `with`. If the command ends without a decision, the reports say so."""

    def __init__(self, **files: Path | None) -> None:
        self._files = {name: path for name, path in files.items() if path}
        self._written = False
        for name, path in self._files.items():
            if path.suffix.lower() in _INPUTS and is_file(path):
                raise _refusal(name, f"{path} would be written over")
            if sum(os.path.abspath(path) == os.path.abspath(p) for p in self._files.values()) > 1:  # noqa: PTH100
                raise _refusal(name, f"{path} is also given for another output")
        old = self._files.get("certificate")
        if old and is_file(old) and old.stat().st_size and not is_certificate(old):
            raise _refusal("certificate", f"{old} is no certificate, and would be written over")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error and not self._written:
            message = str(error) if isinstance(error, InputError) else describe(error)
            with suppress(InputError):  # the first error is the one to report
                self._write(Reason("undecided", f"No decision was reached. {message}"))

    def begin(self, agent: AgentConfig) -> None:
        """Before anything is spent, so that a path that can't be written costs nothing."""
        new = {name: path for name, path in self._files.items() if not os.path.lexists(path)}
        try:
            for name, path in new.items():
                _write(name, path, "")
            listed = {path.resolve() for path in listed_files(agent)}
        finally:
            for path in filter(is_file, new.values()):
                path.unlink()
        if inside := [name for name, path in self._files.items() if path.resolve() in listed]:
            path, *_ = [self._files.pop(name) for name in inside]
            cause = f"{path} is one of the agent's files, so writing it would change the artifact"
            raise InputError(f"--{inside[0]}", cause, "Write elsewhere, or leave it out with '!'.")
        self._write(_UNDECIDED)

    def write(self, release: Release) -> None:
        self._write(release)
        self._written = True

    def certify(self, release: Release, store: Store) -> Path | None:
        if not release.result.certified:
            return None
        certificate = release.certificate()
        path = self._files.get("certificate") or store.certificate_path(certificate)
        _write("certificate", path, certificate_text(certificate))
        return path

    def _write(self, release: Release | Reason) -> None:
        for name, path in self._files.items():
            if name in _FORMATS:
                stream = os.path.lexists(path) and not is_file(path) and not path.is_dir()
                if not (stream and release is _UNDECIDED):  # a pipe can't take that back
                    _write(name, path, _FORMATS[name](release))
            elif isinstance(release, Reason) and is_file(path):
                with _writing(name, path):
                    path.unlink()


def _write(name: str, path: Path, text: str) -> None:
    with _writing(name, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", errors="backslashreplace")


@contextmanager
def _writing(name: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _refusal(name, f"{path} can't be written: {error.strerror}") from None


def _refusal(name: str, cause: str) -> InputError:
    return InputError(f"--{name}", cause, "Give another file.")
