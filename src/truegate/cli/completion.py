"""What a shell offers on Tab. Where nothing here fits, it offers paths."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from typer import Context

from truegate.errors import InputError

_PLAIN = re.compile(r"[\w.-]+")
"""The shell evaluates what it is offered, and a name may come from someone else's folder."""


def _offering(names: Callable[[Context], Iterable[str]]) -> Callable[[Context], list[str]]:
    def offer(ctx: Context) -> list[str]:
        try:
            return [name for name in names(ctx) if _PLAIN.fullmatch(name)]
        except (InputError, OSError):  # the command itself will say what is wrong
            return []

    return offer


@_offering
def adversaries(ctx: Context) -> Iterable[str]:
    from truegate.adversaries.registry import ADVERSARIES

    return ADVERSARIES


@_offering
def stages(ctx: Context) -> Iterable[str]:
    from truegate.config.reading import Document, stage_names

    config = ctx.params.get("config")
    return stage_names(Document.read(Path(config).expanduser() if config else None))


@_offering
def tags(ctx: Context) -> Iterable[str]:
    from truegate.scenarios.tags import meanings

    return meanings()


@_offering
def runs(ctx: Context) -> Iterable[str]:
    from truegate.store.folder import LATEST

    folder = Path(ctx.params.get("store") or ".truegate").expanduser() / "runs"
    ids = sorted((file.stem for file in folder.glob("*.db")), reverse=True)
    return [LATEST, *ids] if ids else []


@_offering
def parts(ctx: Context) -> Iterable[str]:
    from truegate.studies.calibration.parts import Part

    return list(Part)


@_offering
def schemas(ctx: Context) -> Iterable[str]:
    from truegate.schemas import Format

    return list(Format)
