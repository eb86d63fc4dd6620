"""Each field of the stored records as a line of text, by where it stands and not by its class.

A reader passes over a field that it does not know, and fills in today's default for one that is
left out. So a renamed field or a new default would change an old file without any error.
"""

import msgspec
from msgspec import inspect

from truegate.records.plan import RunPlan
from truegate.records.result import Episode, RunEnd
from truegate.records.trace import Trace
from truegate.studies.study.results import Results

STORED = {"plan": RunPlan, "ending": RunEnd, "episode": Episode, "trace": Trace, "study": Results}
REQUIRED, RECORD = " is required", " is a record"


def stored_fields():
    return {line for name, kind in STORED.items() for line in _lines(inspect.type_info(kind), name)}


def _lines(kind, path, within=()):
    match kind:
        case inspect.StructType() if kind.cls not in within:
            yield from _fields(kind, f"{path}<{kind.tag}>" if kind.tag else path, within)
        case inspect.EnumType():
            yield from (f"{path} may be {member.value}" for member in kind.cls)
        case inspect.UnionType():
            yield from (line for one in kind.types for line in _lines(one, path, within))
        case inspect.CollectionType():
            yield from _lines(kind.item_type, f"{path}[]", within)
        case inspect.DictType():
            yield from _lines(kind.key_type, f"{path}(key)", within)
            yield from _lines(kind.value_type, f"{path}[]", within)


def _fields(kind, path, within):
    yield path + RECORD
    for field in kind.fields:
        place = f"{path}.{field.encode_name}"
        if field.required:
            yield place + REQUIRED
        else:
            default = (
                field.default_factory() if field.default is msgspec.NODEFAULT else field.default
            )
            yield f"{place} = {msgspec.json.encode(default, enc_hook=str).decode()}"
        yield from _lines(field.type, place, (*within, kind.cls))
