"""Writing a config and its scenarios: all of them or none, and never over anything."""

import os
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from truegate.errors import InputError
from truegate.scaffold.guessing import Guess, guess
from truegate.scaffold.notation import toml
from truegate.scaffold.request import Request, Settings, agent_settings, gather_tools
from truegate.scaffold.suite import Drafted, draft_suite
from truegate.scaffold.wording import filled, phrase, wording
from truegate.schemas import Format, modeline, schema_files

_SUITE = "scenarios"
_ELSEWHERE = (
    "Nothing is overwritten. Move it away, or give --config a file in another folder. To keep a"
    " config, name no agent."
)


@dataclass(frozen=True)
class Written:
    files: list[Path]
    guesses: list[Guess]
    left_out: list[str]
    """The acting tools that have no scenario."""
    hosted: tuple[str, ...]
    """The agent's tools that can't pass through the harness."""
    env: list[str]
    kept: Path | None
    """The config, if it was there already."""


async def initialize(request: Request) -> Written:
    config, folder = request.config, request.config.parent / _SUITE
    settings, agent = agent_settings(request)
    if settings:
        _demand_free(config)
    if request.tools or request.mcp or agent.program:
        _demand_free(folder)
    listing, own = await gather_tools(request, agent)
    guesses = [guess(one) for one in listing]
    source = str(request.tools or ("--mcp" if request.mcp else "--python"))
    suite = await draft_suite(guesses, source) if guesses else Drafted({}, "injection", [])
    if not (settings or suite.files):
        raise InputError(str(config), "it is already there", "Give --tools or --mcp for scenarios.")
    files = {config: _config_text(settings, suite)} if settings else {}
    for_editors = modeline(Format.SCENARIO, up=1)
    files |= {folder / name: f"{for_editors}\n{text}" for name, text in suite.files.items()}
    files |= _missing_schemas(config.parent)
    _write_all(files)
    env, kept = list(settings.get("env", ())), None if settings else config
    return Written(list(files), guesses, suite.left_out, own.hosted, env, kept)


def _missing_schemas(folder: Path) -> dict[Path, str]:
    schemas = {folder / path: text for path, text in schema_files().items()}
    return {path: text for path, text in schemas.items() if not os.path.lexists(path)}


def _config_text(settings: Settings, suite: Drafted) -> str:
    notes = wording().notes | ({"command": ""} if "tap" in settings else {})
    lines = [(f"{key} = {toml(one)}", notes.get(key)) for key, one in settings.items()]
    program = "model" not in settings
    return filled(
        "config",
        for_editors=modeline(Format.CONFIG),
        agent="\n".join(line for pair in lines for line in pair if line),
        guards=filled("guards") if "python" in settings else "",
        program=filled("program") if program else "",
        first=suite.single_turn,
        suite=f"suite = {toml(_SUITE)}" if suite.files else phrase("built_in"),
    )


def _demand_free(path: Path) -> None:
    """Scenarios that were there before would take on the new `_suite.yaml`."""
    with suppress(OSError):
        if path.name == _SUITE and not any(path.iterdir()):
            return
    if os.path.lexists(path):
        raise InputError(str(path), "it is already there", _ELSEWHERE)


def _write_all(files: Mapping[Path, str]) -> None:
    with ExitStack() as undo:
        for path, text in files.items():
            try:
                for folder in (one for one in reversed(path.parents) if not one.is_dir()):
                    folder.mkdir()
                    undo.callback(_quietly, folder.rmdir)
                with path.open("x", encoding="utf-8") as file:
                    undo.callback(_quietly, path.unlink)
                    file.write(text)
            except OSError as error:
                cause = f"it can't be written: {error.strerror}"
                raise InputError(str(path), cause, "Check the path. Nothing was kept.") from None
        undo.pop_all()


def _quietly(remove: Callable[[], None]) -> None:
    with suppress(OSError):
        remove()
