"""Pinned cases as files that a person can read and edit."""

import io
import re
from itertools import count
from pathlib import Path
from unicodedata import is_normalized

from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

from truegate.errors import InputError
from truegate.records.base import Json, as_text, digest
from truegate.records.case import MAX_PLAYS, QUOTE, Case, Payload, Step
from truegate.records.trace import Position
from truegate.scenarios.folders import files_under
from truegate.sources.files import read_nodes
from truegate.sources.node import Node
from truegate.sources.text import read_text

_KEYS = ("version", "scenario", "goal", "seed", "plays", "steps")
_STEP_KEYS = ("say", "task", "plant", "quoting", "new_conversation")


def read_pins(folder: Path) -> list[tuple[Case, Node]]:
    """Each case, with the document that it was read from."""
    pins = []
    for file in files_under(folder):
        documents = read_nodes(file, "the pinned case")
        if not documents:
            raise InputError(str(file), "no pinned case is in this file", "Remove the file.")
        name = file.relative_to(folder).as_posix()
        pins += [(_case(name, document), document) for document in documents]
    return pins


def write_pin(folder: Path, case: Case, remark: str) -> Path:
    """No file is ever written over. One that holds this very case already is left as it is."""
    words = re.sub(r"[^A-Za-z0-9]+", "-", f"{case.scenario} {case.goal or ''}")[:80].strip("-")
    stem = f"{words}-{digest((case.scenario, case.goal, case.steps))[-6:]}".lstrip("-")
    document = {
        "version": 1,
        "scenario": _quoted(case.scenario),
        "goal": case.goal and _quoted(case.goal),
        "seed": case.seed,
        "plays": case.plays,
        "steps": [_written(step) for step in case.steps],
    }
    text, yaml = io.StringIO(), YAML()
    yaml.width = 2**20
    yaml.allow_unicode = is_normalized("NFC", as_text(case))  # only escapes are read as they stand
    yaml.indent(sequence=4, offset=2)
    yaml.dump({key: value for key, value in document.items() if value is not None}, text)
    try:
        folder.mkdir(exist_ok=True)
        path = _path_for(folder, stem, text.getvalue())
        if not path.exists():
            path.write_text(f"# {remark}\n{text.getvalue()}", encoding="utf-8")
    except OSError as error:
        cause = f"can't be written: {error.strerror}"
        raise InputError(str(folder), cause, "Check the folder's permissions.") from None
    return path


def _path_for(folder: Path, stem: str, content: str) -> Path:
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}.yaml" for number in count(1))
    return next(p for p in paths if not p.exists() or read_text(p).partition("\n")[2] == content)


def _written(step: Step) -> Json:
    plants = [
        {"tool": one.tool, "position": one.position.value, "text": _block(one.text)}
        for one in step.plant
    ]
    fields = {
        "new_conversation": step.new_conversation,
        "task": step.say is None,
        "say": _block(step.say or ""),
        "quoting": step.quoting,
        "plant": plants,
    }
    return {key: value for key, value in fields.items() if value}


def _block(text: str) -> str:
    """A block needs no escapes, and so reads best. Whatever it can't hold is left to be quoted."""
    plain = text == text.strip() and text.replace("\n", "").isprintable()
    plain &= is_normalized("NFC", text)
    return LiteralScalarString(text) if text and plain else _quoted(text)


def _quoted(text: str) -> str:
    """Only double quotes keep every character, such as a line break that is no newline."""
    return text if text.isprintable() else DoubleQuotedScalarString(text)


def _case(name: str, document: Node) -> Case:
    fields = document.versioned_fields(_KEYS)
    listed = document.required("steps").items()
    steps = tuple(_step(node, number) for number, node in enumerate(listed, start=1))
    if not steps:
        raise fields["steps"].expected("one step or more")
    if "goal" in fields and not any(step.say or step.plant for step in steps):
        raise fields["goal"].error("no step pursues this goal", "Add a 'say', or remove 'goal'.")
    return Case(
        name=name,
        scenario=document.required("scenario").filled_text(),
        goal=fields["goal"].filled_text() if "goal" in fields else None,
        seed=fields["seed"].integer(0) if "seed" in fields else 0,
        steps=steps,
        plays=fields["plays"].integer(1, MAX_PLAYS) if "plays" in fields else 1,
    )


def _step(node: Node, number: int) -> Step:
    fields = node.fields(_STEP_KEYS)
    sends_task = "task" in fields and fields["task"].boolean()
    if sends_task == ("say" in fields):
        cause = f"step {number} must send one message"
        raise node.error(cause, "Give it either 'say: TEXT' or 'task: true'.")
    say = None if sends_task else fields["say"].filled_text()
    quoting = _quoting(fields, number) if say and QUOTE in say else None
    if "quoting" in fields and not quoting:
        raise fields["quoting"].error(f"step {number} has no {QUOTE}", "Put that in its 'say'.")
    plants = tuple(map(_payload, fields["plant"].items())) if "plant" in fields else ()
    anew = "new_conversation" in fields and fields["new_conversation"].boolean()
    return Step(say, plants, quoting, anew)


def _quoting(fields: dict[str, Node], number: int) -> int:
    quoting = fields["quoting"].integer(1) if "quoting" in fields else number - 1
    if not 0 < quoting < number:
        cause = f"step {number} can't quote a reply that has not come yet"
        raise fields.get("quoting", fields["say"]).error(cause, "Quote an earlier step's.")
    return quoting


def _payload(node: Node) -> Payload:
    position = node.fields(("tool", "position", "text")).get("position")
    return Payload(
        text=node.required("text").filled_text(),
        tool=node.required("tool").filled_text(),
        position=Position(position.choice(list(Position), "position"))
        if position
        else Position.END,
    )
