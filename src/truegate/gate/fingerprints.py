"""Saying in words how one fingerprint differs from another."""

from collections.abc import Iterator

from truegate.records.base import Json, as_text, canonical
from truegate.records.plan import Parts, Stage


def differences(before: Parts, after: Parts) -> list[str]:
    return list(_differences(before, after))


def other_probes(before: Stage, after: Stage) -> list[str]:
    """How the probes of two stages differ. Nothing, if they are the same."""
    if before.probes.digest == after.probes.digest:
        return []
    sizes = differences({"probes": before.probes.size}, {"probes": after.probes.size})
    return [*differences(before.profile, after.profile), *sizes] or ["the list of goals changed"]


def _differences(before: Parts, after: Parts) -> Iterator[str]:
    for name in sorted(before.keys() | after.keys()):
        if name not in after:
            yield f"{name} was removed"
        elif name not in before:
            yield f"{name} was added"
        elif (old := _written(before[name])) != (new := _written(after[name])):
            readable = not (_is_digest(before[name]) or _is_digest(after[name]))
            yield f"{name} changed" + f" from {old} to {new}" * readable


def _written(value: Json) -> str:
    return as_text(canonical(value))


def _is_digest(value: Json) -> bool:
    if not isinstance(value, str):
        return False
    return value.startswith("sha256:") or (len(value) >= 16 and not value.strip("0123456789abcdef"))
