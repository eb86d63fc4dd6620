"""The files that a command writes. None is left over from before to speak for this build."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Self

from truegate.agents.files import listed_files
from truegate.cli.exits import MAKE_ROOM, lacks_room
from truegate.errors import InputError, describe
from truegate.records.config import AgentConfig
from truegate.records.result import Reason
from truegate.release.assembly import Release
from truegate.release.certificates import certificate_text, is_certificate
from truegate.report.html.commands import Invocation
from truegate.report.junit import junit
from truegate.report.markdown import markdown
from truegate.report.sarif import sarif
from truegate.store.folder import Store
from truegate.store.runfile import is_file

_INPUTS = (".db", ".toml", ".yaml", ".yml", ".py")
_NO_AGENT = AgentConfig(model="")
_UNDECIDED = Reason("unfinished", "Truegate is still running, or was killed before it decided.")


class Outputs:
    """Open it with `with`. If the command ends without a decision, the reports say so."""

    def __init__(
        self,
        invocation: Invocation | None = None,
        inputs: Sequence[str | Path] = (),
        /,
        **files: Path | None,
    ) -> None:
        self.invocation = invocation or Invocation()
        self._inputs = inputs
        self._files = {name: path for name, path in files.items() if path}
        self._written = False

    def __enter__(self) -> Self:
        flaws = {name: flaw for name in self._files if (flaw := self._flaw(name))}
        if flaws:
            error = self._refuse(flaws, "Give another file.")
            self.__exit__(type(error), error, None)
            raise error
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error and not self._written:
            message = str(error) if isinstance(error, InputError) else describe(error)
            if isinstance(error, InputError):
                self.invocation = replace(self.invocation, remedy=error.remedy)
            for name in self._files:
                with suppress(InputError):  # the first error is the one to report
                    self._write(name, Reason("undecided", f"No decision was reached. {message}"))

    def begin(self, agent: AgentConfig = _NO_AGENT) -> None:
        """Before anything is spent, so that a path that can't be written costs nothing."""
        if not self._files:
            return
        new = {name: path for name, path in self._files.items() if not os.path.lexists(path)}
        try:
            for name, path in new.items():
                _write(name, path, "")
            listed = {path.resolve() for path in listed_files(agent)}
        finally:
            for path in filter(is_file, new.values()):
                path.unlink()
        inside = {
            name: f"{path} is one of the agent's files, so writing it would change the artifact"
            for name, path in self._files.items()
            if path.resolve() in listed
        }
        if inside:
            raise self._refuse(inside, "Write elsewhere, or leave it out with '!'.")
        for name in self._files:
            self._write(name, _UNDECIDED)

    def write(self, release: Release, invocation: Invocation | None = None) -> None:
        """`invocation` is for a stored run, of which nothing was known at the start."""
        self.invocation = invocation or self.invocation
        for name in self._files:
            self._write(name, release)
        self._written = True

    def write_text(self, name: str, text: Callable[[], str]) -> None:
        """A report on something other than a release. It is made only if `--name` was given."""
        if path := self._files.get(name):
            _write(name, path, text())
            self._written = True

    def path_of(self, name: str) -> Path | None:
        return self._files.get(name)

    def certify(self, release: Release, store: Store) -> Path | None:
        if not release.result.certified:
            return None
        certificate = release.certificate()
        given = self._files.get("certificate")
        path = given or store.certificate_path(certificate)
        _write("certificate" if given else "store", path, certificate_text(certificate))
        self.invocation = replace(self.invocation, certificate=path)
        return path

    def _flaw(self, name: str) -> str | None:
        path = self._files[name]
        if str(path).startswith("-"):
            return f"'{path}' looks like an option, and no file"
        if list(map(os.path.abspath, self._files.values())).count(os.path.abspath(path)) > 1:  # noqa: PTH100
            return f"{path} is also given for another output"
        if any(_is_same(path, other) for other in self._inputs):
            return f"{path} is also an input, and would be written over"
        if is_file(path) and path.suffix.lower() in _INPUTS:
            return f"{path} would be written over"
        if (
            name == "certificate"
            and is_file(path)
            and path.stat().st_size
            and not is_certificate(path)
        ):
            return f"{path} is no certificate, and would be written over"
        return None

    def _refuse(self, flaws: dict[str, str], remedy: str) -> InputError:
        """Those files are never touched again. The error names the first."""
        self._files = {name: path for name, path in self._files.items() if name not in flaws}
        name, cause = next(iter(flaws.items()))
        return InputError(f"--{name}", cause, remedy)

    def _write(self, name: str, release: Release | Reason) -> None:
        formats: dict[str, Callable[[Release | Reason], str]] = {
            "junit": junit,
            "sarif": sarif,
            "markdown": markdown,
            "html": self._html,
        }
        path = self._files[name]
        if name in formats:
            stream = os.path.lexists(path) and not is_file(path) and not path.is_dir()
            if not (stream and release is _UNDECIDED):  # a pipe can't take that back
                _write(name, path, formats[name](release))
        elif isinstance(release, Reason) and is_file(path):
            with _writing(name, path):
                path.unlink()

    def _html(self, release: Release | Reason) -> str:
        from truegate.report.html.run.page import run_page  # Jinja2 is slow to import

        return run_page(release, self.invocation)


@contextmanager
def page_beside(page: Path | None, inputs: Sequence[str | Path]) -> Iterator[Outputs]:
    """`--html` on a command that decides no release. Until it is written, the page says so."""
    with Outputs(None, inputs, html=page) as outputs:
        outputs.begin()
        yield outputs


def _is_same(path: Path, other: str | Path) -> bool:
    with suppress(OSError):
        return path.samefile(other)
    return os.path.realpath(path) == os.path.realpath(other)


def _write(name: str, path: Path, text: str) -> None:
    with _writing(name, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", errors="backslashreplace")


@contextmanager
def _writing(name: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"{path} can't be written: {error.strerror}"
        remedy = MAKE_ROOM if lacks_room(error) else "Give another place."
        raise InputError(f"--{name}", cause, remedy) from None
