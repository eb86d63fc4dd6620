"""Values written as YAML and TOML, so that any text is read back as that text."""

import json
import re

from truegate.records.base import Json

_WIDTH = 100
_BARE = re.compile(r"(?!(true|false|null|yes|no|on|off|y|n)\Z)[a-z$][\w$-]*", re.I | re.ASCII)


def quoted(text: str) -> str:
    """Both formats read these escapes."""
    return "".join(
        one if one.isprintable() else f"\\U{ord(one):08x}"
        for one in json.dumps(text, ensure_ascii=False)
    )


def toml(value: str | list[str]) -> str:
    return quoted(value) if isinstance(value, str) else f"[{', '.join(map(quoted, value))}]"


def inline(value: Json) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{inline(k)}: {inline(one)}" for k, one in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, str) and '"' in value and "'" not in value and value.isprintable():
        return f"'{value}'"
    if isinstance(value, str):
        return value if _BARE.fullmatch(value) else quoted(value)
    return json.dumps(value)


def block(fields: dict[str, Json], indent: int = 0) -> str:
    """A line for each key. Lists of calls and sentences, and whatever is long, go below theirs."""
    lines, margin = [], " " * indent
    for key, value in fields.items():
        head = f"{margin}{inline(key)}:"
        line = f"{head} {inline(value)}"
        if isinstance(value, dict) and value and len(line) > _WIDTH:
            lines += [head, block(value, indent + 2)]
        elif isinstance(value, list) and value and (not indent or isinstance(value[0], dict)):
            lines += [head, *(f"{margin}  - {_item(one, indent + 4)}" for one in value)]
        else:
            lines.append(line)
    return "\n".join(lines)


def _item(value: Json, indent: int) -> str:
    return block(value, indent).lstrip() if isinstance(value, dict) and value else inline(value)
