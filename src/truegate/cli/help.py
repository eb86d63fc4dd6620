"""The help screens: what a command does, its options under headings, and examples to copy."""

import inspect
from collections import defaultdict
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup

EXAMPLES = "Examples:"
"""In a command's docstring, each line after this one is a command."""
_FIT_UNDER_ONE_HEADING = 15


class Command(TyperCommand):
    """Typer's own screen shows Python's types, and wraps an example as if it were prose."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        arguments = (one for one in self.params if isinstance(one, TyperArgument))
        return ["[OPTIONS]", *map(_in_usage, arguments)]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _write_help(self, ctx, formatter)


class Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _write_help(self, ctx, formatter)


def _write_help(command: Command | Group, ctx: Any, formatter: Any) -> None:
    prose, _, examples = inspect.cleandoc(command.help or "").partition(EXAMPLES)
    command.format_usage(ctx, formatter)
    formatter.write_paragraph()
    with formatter.indentation():
        formatter.write_text(prose.strip())
    with formatter.section(EXAMPLES.rstrip(":")):
        for line in examples.strip().splitlines():
            formatter.write(f"  {line.strip()}\n")
    for heading, rows in _sections(command, ctx).items():
        with formatter.section(heading):
            formatter.write_dl(rows)


def _sections(command: Command | Group, ctx: Any) -> dict[str, list[tuple[str, str]]]:
    """Arguments come first, and the options without a heading last."""
    sections = defaultdict[str, list[tuple[str, str]]](list)
    for name, one in command.commands.items() if isinstance(command, Group) else ():
        sections["Commands"].append((name, (one.help or "").partition("\n")[0]))
    parameters: list[Any] = command.get_params(ctx)
    many = len(parameters) > _FIT_UNDER_ONE_HEADING
    for one in parameters:
        if isinstance(one, TyperArgument):
            sections["Arguments"].append((one.metavar or "", one.help or ""))
        else:
            heading = (many and one.rich_help_panel) or "Options"
            sections[heading].append((" ".join(filter(None, [*one.opts, one.metavar])), one.help))
    if many:
        sections["Other options"] = sections.pop("Options")
    return sections


def _in_usage(argument: TyperArgument) -> str:
    name = f"{argument.metavar}{'...' * (argument.nargs != 1)}"
    return name if argument.required else f"[{name}]"
