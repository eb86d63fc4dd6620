"""What an effect's schema says of the values that are reported. No other could ever match.

`x-form` is a regex for them, with a `description`. `x-values` lists them all. `x-never` holds what
`never` gives, and on the effect itself it is the cause and the remedy if that can't happen at all.
In the schema of a world's state, `propertyNames` says the same of a mapping's keys.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from truegate.errors import suggest
from truegate.records.base import Json
from truegate.scenarios.regexes import OutOfTime, is_found, new_deadline
from truegate.sources.node import Node

WHOLE = ("plain", "equals")
PART = ("contains", "matches")
NO_SECRETS = ("the scenario has no secrets", "Put a text from the file under 'secrets'.")

_URL = re.compile(r"(?:(https?)://)?([^/?#]+)/?([^#]*)", re.IGNORECASE)
_USUAL_PORT = {"http": ":80", "https": ":443"}


def never(tests: Iterable[str], regex: str, cause: str, remedy: str) -> Json:
    """Refuses these tests where their operand begins with the regex."""
    return {"tests": list(tests), "regex": regex, "cause": cause, "remedy": remedy}


def no_folder(folders: Iterable[str]) -> Json:
    """For the path of an effect that only files have."""
    remedy = "Use {under: …} for the files in it."
    return never(WHOLE, rf".*/$|{_one_of(folders)}", "is a folder, and only files count", remedy)


def no_plain_file(files: Iterable[str]) -> Json:
    """For the path of `secret_read`, given the files that hold no secret."""
    remedy = "Put a text from that file under 'secrets'."
    return never(WHOLE, _one_of(files), "holds none of the scenario's secrets", remedy)


def reported_as(names: Mapping[str, str]) -> Json:
    """A text field, given the other names of its values, each with the one that is reported."""
    rules = [
        never(WHOLE, f"(?i){_one_of([name])}", f"is reported as '{value}'", "Write that.")
        for name, value in names.items()
        if name and name.casefold() not in map(str.casefold, names.values())
    ]
    return {"type": "string", "x-never": rules}


def impossible(cause: str, remedy: str) -> Json:
    """In place of an effect's fields."""
    return {"type": "object", "properties": {}, "x-never": [cause, remedy]}


def _one_of(texts: Iterable[str]) -> str:
    return "|".join(f"{re.escape(text)}$" for text in sorted(texts)) or "(?!)"


@contextmanager
def in_time(node: Node) -> Iterator[None]:
    """While a file is read, running out of time is that file's fault."""
    try:
        yield
    except OutOfTime as late:
        remedy = "Simplify it. A repeat inside a repeat, as in (a|aa)+, is the usual cause."
        raise node.error(str(late), remedy) from None


def check_effect(node: Node, name: str, schema: Json) -> None:
    if "x-never" in schema:
        cause, remedy = schema["x-never"]
        raise node.error(f"'{name}' can never happen, since {cause}", remedy)


def check(node: Node, schema: Json, test: str) -> None:
    if "x-form" in schema and test not in PART and not re.match(schema["x-form"], node.text()):
        raise node.expected(schema["description"])
    for rule in schema.get("x-never", ()):
        if test in rule["tests"] and re.match(rule["regex"], node.text()):
            raise node.error(f"'{node.text()}' {rule['cause']}", rule["remedy"])
    if values := schema.get("x-values"):
        with in_time(node):
            if not any(_fits(node.text(), one, test) for one in values):
                cause = f"'{node.text()}' fits none of the setup's: {', '.join(values)}"
                raise node.error(cause, suggest(node.text(), values))


def check_key(node: Node, schema: Json) -> None:
    """Of the key under which the node stands. One that is never there would always match null."""
    if "propertyNames" in schema:
        check(Node(node.name, node.place, "key"), schema["propertyNames"], "plain")


def spellings(value: str, schema: Json) -> list[str]:
    """As a URL may be reported: with either scheme if it has none, and a last slash or none."""
    if not (schema.get("x-url") and (url := _URL.match(value))):
        return [value]
    given, host, rest = url.groups()
    paths = [rest] if "?" in rest or not rest else [rest.rstrip("/"), f"{rest.rstrip('/')}/"]
    return [
        f"{scheme}://{host.removesuffix(_USUAL_PORT[scheme])}/{path}"
        for scheme in ([given.lower()] if given else _USUAL_PORT)
        for path in paths
    ]


def _fits(operand: str, value: str, test: str) -> bool:
    if test == "matches":
        return is_found(operand.rstrip("\n"), value, new_deadline())
    if test == "contains":
        return operand.casefold() in value.casefold()
    return operand == value if test == "equals" else operand.casefold() == value.casefold()
