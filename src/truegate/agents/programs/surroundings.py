"""What a program finds around it: the variables that it may have, and its working folder."""

import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from truegate.agents.programs.templates import fill
from truegate.errors import RequestFailed
from truegate.gate.phrases import some
from truegate.records.config import AgentConfig, ProgramConfig
from truegate.variables import assigned, unset, variables

_ONLY_ENV = "Of your environment variables it gets only those that 'env' names."


def environment(
    config: AgentConfig, templates: Mapping[str, str], values: Mapping[str, str]
) -> dict[str, str]:
    env = config.settings.env
    given = {**templates, **assigned(env)}
    return variables(env, config.folder) | {name: fill(one, values) for name, one in given.items()}


def what_it_may_lack(config: AgentConfig) -> str:
    """The remedy for a program that fails before it has done anything."""
    program = config.settings
    if missing := unset(program.env):
        return f"'env' names {some(missing)}, which is not set here."
    if program.scratch and program.command:
        return "It runs in a scratch folder, so name its files as {folder}/NAME. " + _ONLY_ENV
    if program.python:
        return f"{_ONLY_ENV} 'interpreter' names its Python, and truegate.wrap gives it deps."
    return _ONLY_ENV


@contextmanager
def working_folder(program: ProgramConfig, usual: Path) -> Iterator[Path]:
    """With `scratch`, a fresh one that is removed afterwards."""
    if not program.scratch:
        yield usual.resolve()
        return
    with tempfile.TemporaryDirectory(prefix="work-", ignore_cleanup_errors=True) as folder:
        if isinstance(program.scratch, Path):
            try:
                shutil.copytree(program.scratch, folder, symlinks=True, dirs_exist_ok=True)
            except OSError as error:
                raise RequestFailed(f"its scratch folder can't be copied: {error}") from None
        yield Path(folder)
