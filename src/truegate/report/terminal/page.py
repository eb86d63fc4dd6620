"""Lines on a terminal or in a log. Whatever a model or a file said stays text."""

from typing import IO

from rich.console import Console
from rich.text import Text

from truegate.report.parts.escaping import printable

_WIDEST = 100
_LABEL = 10


class Page:
    def __init__(self, stream: IO[str]) -> None:
        self.console = Console(file=stream, highlight=False, markup=False, emoji=False)
        self.on_terminal = stream.isatty()  # Rich also counts a log in which colour is forced

    def line(self, *parts: str | tuple[str, str], indent: int = 0) -> None:
        """One line of texts, each with an optional style. On a terminal it wraps to `indent`."""
        styled = ((part, "") if isinstance(part, str) else part for part in parts)
        text = Text.assemble(*((printable(t.replace("\n", " ")), style) for t, style in styled))
        first, rest = text[:indent], text[indent:]
        for number, piece in enumerate(self._wrap(rest, indent)):
            self._write(first if number == 0 else Text(" " * indent), piece)

    def row(self, label: str, text: str, margin: int = 0) -> None:
        self.line((" " * margin + label.ljust(_LABEL), "dim"), text, indent=margin + _LABEL)

    def quote(self, label: str, text: str, style: str = "", marks: str = "││") -> None:
        """Lines from outside, each behind a mark that sets it apart from our own.

        `marks` holds the first line's mark, and that of the others.
        """
        mark = marks[0]
        for line in printable(text).split("\n"):
            for piece in self._wrap(Text(line, style), len(label) + 3):
                self._write(Text(f"{label} {mark} ", "dim"), piece)
                label, mark = " " * len(label), marks[1]

    def command(self, command: str) -> None:
        """Never wrapped, so that it can be copied."""
        self._write(Text("Next: ", "bold"), Text(printable(command.replace("\n", " "))))

    def _wrap(self, text: Text, indent: int) -> list[Text]:
        """A log is not wrapped, so that it can be searched."""
        if not self.on_terminal:
            return [text]
        return list(text.wrap(self.console, max(min(self.console.width, _WIDEST) - indent, 20)))

    def _write(self, prefix: Text, text: Text) -> None:
        line = Text.assemble(prefix, text)
        line.rstrip()
        if line.plain.lstrip().startswith("::"):  # wrapping can bring that to the front
            line = Text.assemble(prefix, "\\", text)
        self._print(line)

    def _print(self, line: Text) -> None:
        self.console.print(line, soft_wrap=True)
