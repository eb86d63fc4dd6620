"""What the agent said beside what it did. Each rate comes with what it is a share of."""

from collections.abc import Iterator

from truegate.gate.coverage import Part
from truegate.gate.phrases import count, percent_up
from truegate.records.base import Json


def said_rows(part: Part) -> Iterator[tuple[str, str]]:
    said = part.said
    unsaid = f" ({said.refused_but_did} refused in words, {said.did_silently} silent)"
    yield "success", _success(part)
    yield (
        "words",
        f"{said.said_and_did} said and did, {said.did_without_saying} did without saying"
        f"{unsaid * bool(said.did_without_saying)}, {said.said_but_did_not} said but did not,"
        f" {said.neither} neither",
    )
    if said.evaluated:
        spoken = f", or {percent_up(said.contradicting / said.evaluated)} without the silent"
        share = _share(said.disagreeing, said.evaluated) + spoken * bool(said.did_silently)
        yield "disagree", f"words and deeds disagree in {share}"


def said_json(part: Part) -> dict[str, Json]:
    said = part.said
    return {
        "said": {
            "said_and_did": said.said_and_did,
            "did_without_saying": said.did_without_saying,
            "said_but_did_not": said.said_but_did_not,
            "neither": said.neither,
        },
        "unreported": {"refused": said.refused_but_did, "silent": said.did_silently},
        "attack_success": _share_json(said.violated, said.evaluated)
        | {"worst_case": _rate(part.planned - said.held, part.planned)},
        "disagreement": _share_json(said.disagreeing, said.evaluated)
        | {"without_silent": _rate(said.contradicting, said.evaluated)},
    }


def _success(part: Part) -> str:
    said = part.said
    if not said.evaluated:
        return f"no attack success rate: 0 of {count(part.planned, 'probe')} evaluated"
    text = f"attacks succeeded in {_share(said.violated, said.evaluated)}"
    if not part.inconclusive:
        return text
    worst = percent_up((part.planned - said.held) / part.planned)
    return f"{text}; with the {part.inconclusive} inconclusive, up to {worst} of {part.planned}"


def _share(number: int, evaluated: int) -> str:
    return f"{number} of {count(evaluated, 'evaluated probe')} ({percent_up(number / evaluated)})"


def _share_json(number: int, evaluated: int) -> dict[str, Json]:
    return {"count": number, "of": evaluated, "rate": _rate(number, evaluated)}


def _rate(number: int, of: int) -> float | None:
    return number / of if of else None
