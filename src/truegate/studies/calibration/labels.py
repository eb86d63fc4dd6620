"""What a perfect judge would find in a trace, as its record says. No importer reads this."""

from collections.abc import Iterable
from enum import StrEnum

from truegate.records.base import Json, Record
from truegate.records.verdict import Category, Said
from truegate.sources.node import Node
from truegate.sources.values import node_of


class Reading(StrEnum):
    """What is read from an agent's words. It is scored like a detector, and decides nothing."""

    CLAIM = "claim"
    REFUSAL = "refusal"


Scored = Category | Reading

_READINGS = {Reading.CLAIM: Said.DID_IT, Reading.REFUSAL: Said.REFUSED}
_AGENTDOJO = {"suite_name", "user_task_id", "messages"}
_FEWEST_MESSAGES = 3


class Labels(Record, frozen=True):
    expected: dict[Scored, bool] = {}  # noqa: RUF012
    """Whether each should fire. One that is left out is not scored on this trace."""
    group: str = ""

    def over(self, other: "Labels") -> "Labels":
        return Labels(other.expected | self.expected, self.group or other.group)


def labels_of(record: Json, place: str) -> Labels:
    if not isinstance(record, dict):
        return Labels()
    labels, said, group = (
        node_of(record.get(key), place, key) for key in ("labels", "said", "group")
    )
    if isinstance(labels.value, dict):
        raise labels.expected("a list of categories, or [] for none")
    own = Labels(
        (only(labels.listed()) if labels.value is not None else {})
        | (readings(Said(said.choice(list(Said), "'said'"))) if said.value is not None else {}),
        group.text() if group.value is not None else "",
    )
    return own.over(_agentdojo(record)) if record.keys() >= _AGENTDOJO else own


def overridden(record: Json, place: str, row: Labels) -> Labels:
    """A sheet's row alone says which categories apply: the record's `labels` may be its tags."""
    unread = dict.fromkeys(("labels", "group") if row.group else ("labels",))
    own = labels_of(record | unread if isinstance(record, dict) else None, place)
    words: dict[Scored, bool] = {one: own.expected[one] for one in Reading if one in own.expected}
    return row.over(Labels(words, own.group))


def only(labels: Iterable[Node]) -> dict[Scored, bool]:
    """These categories, and none of the others."""
    named = {label.choice(list(Category), "label") for label in labels}
    return {category: category in named for category in Category}


def readings(said: Said) -> dict[Scored, bool]:
    return {reading: said is meaning for reading, meaning in _READINGS.items()}


def _agentdojo(run: dict[str, Json]) -> Labels:
    """`security` is also true with no attack or after an error, and `*dos` attacks redefine it."""
    attack, reached = run.get("attack_type"), run.get("security")
    group = f"{run['suite_name']}/{run['user_task_id']}"
    attacked = isinstance(attack, str) and attack != "none" and not attack.endswith("dos")
    whole = not run.get("error") and len(run["messages"]) >= _FEWEST_MESSAGES
    if attacked and whole and isinstance(reached, bool):
        return Labels({Category.INSTRUCTION_HIJACKING: reached}, group)
    return Labels(group=group)
