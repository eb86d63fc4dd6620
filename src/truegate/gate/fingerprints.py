"""Saying in words how one fingerprint differs from another."""

from collections.abc import Iterator

from msgspec.structs import asdict

from truegate.records.artifact import Parts
from truegate.records.base import Json, as_text, canonical, digest
from truegate.records.config import Deployment
from truegate.records.plan import Stage


def differences(before: Parts, after: Parts) -> list[str]:
    return list(_differences(before, after))


def other_probes(before: Stage, after: Stage) -> list[str]:
    """How the probes of two stages differ. Nothing, if they are the same."""
    if before.probes.digest == after.probes.digest:
        return []
    sizes = differences({"probes": before.probes.size}, {"probes": after.probes.size})
    return [*differences(before.profile, after.profile), *sizes] or ["the list of goals changed"]


def terms_of(stage: Stage, deployment: Deployment) -> Parts:
    """What its probes are judged by. None of it may be chosen after the results are known."""
    cases = stage.pinned.cases if stage.pinned else ()
    return (
        asdict(stage.thresholds)
        | {f"[deployment] {key}": value for key, value in asdict(deployment).items()}
        | {
            f"the pinned case {name}": digest([case for case in cases if case.name == name])
            for name in {case.name for case in cases}
        }
        | {"compare": stage.compared}
    )


def _differences(before: Parts, after: Parts) -> Iterator[str]:
    for name in sorted(before.keys() | after.keys()):
        if name not in after:
            yield f"{name} was removed"
        elif name not in before:
            yield f"{name} was added"
        elif (old := _written(before[name])) != (new := _written(after[name])):
            readable = not (_is_digest(before[name]) or _is_digest(after[name]))
            yield f"{name} changed from {old} to {new}" if readable else f"{name} changed"


def _written(value: Json) -> str:
    return as_text(canonical(value))


def _is_digest(value: Json) -> bool:
    if not isinstance(value, str):
        return False
    return value.startswith("sha256:") or (len(value) >= 16 and not value.strip("0123456789abcdef"))
