"""Certificates as files."""

import json
from pathlib import Path

import msgspec

from truegate.errors import InputError
from truegate.gate.certificate import PREDICATE, PREDICATES
from truegate.records.base import Json
from truegate.sources.text import read_text

_REMEDY = "Give the file that `run` or `gate` wrote with --certificate."


class _Stage(msgspec.Struct):
    name: str
    run: str


class ListedRun(msgspec.Struct):
    id: str
    digests: dict[str, Json]


class Claims(msgspec.Struct):
    """What it takes to recompute a certificate. All else in it is only compared."""

    stages: list[_Stage]
    runs: list[ListedRun]
    superseded_by_gate: str | None = None


def certificate_text(certificate: Json) -> str:
    return json.dumps(certificate, indent=2) + "\n"


def is_certificate(path: Path) -> bool:
    """Of whichever version."""
    try:
        return _predicate_type(_read(path)).startswith(PREDICATES)
    except InputError:
        return False


def read_certificate(path: Path) -> tuple[Json, Claims]:
    certificate = _read(path)
    kind = _predicate_type(certificate)
    if not kind.startswith(PREDICATES):
        raise InputError(str(path), "this is not a Truegate certificate", _REMEDY)
    if kind != PREDICATE:
        cause = f"its type is {kind}, and this Truegate reads {PREDICATE}"
        raise InputError(str(path), cause, "Upgrade Truegate.")
    try:
        return certificate, msgspec.convert(certificate.get("predicate"), Claims)
    except msgspec.ValidationError as error:
        raise InputError(str(path), f"this is not a whole certificate ({error})", _REMEDY) from None


def _read(path: Path) -> Json:
    if path.suffix.lower() == ".db":
        raise InputError(str(path), "this is a run file, and no certificate", _REMEDY)
    text = read_text(path)
    try:
        return json.loads(text, object_pairs_hook=_each_key_once)
    except json.JSONDecodeError as error:
        place, cause = f"{path}:{error.lineno}", f"this is not JSON: {error.msg}"
        raise InputError(place, cause, _REMEDY) from None
    except (ValueError, RecursionError) as error:
        raise InputError(str(path), f"this is no certificate: {error}", _REMEDY) from None


def _each_key_once(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    """Another reader might take the first value, where this one has checked the last."""
    if len(whole := dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return whole


def _predicate_type(certificate: Json) -> str:
    return str(certificate.get("predicateType")) if isinstance(certificate, dict) else ""
