"""A program's own code in the config's folder. It is hashed without being listed."""

import ast
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

_SCRIPTS = (".py", ".js", ".mjs", ".cjs", ".ts", ".sh", ".rb", ".jar")
_PROMPT = re.compile(r"\w[\w./-]*\.(md|j2|jinja2?|prompt|ya?ml)|(?=.*prompt)[\w./-]*\.txt")
"""A file that code names, and that it is far more likely to read than to write."""
_INSTALLED = {".venv", "venv", "node_modules"}


def own_code(
    folder: Path, command: Sequence[str], python: str | None = None, path: str = ""
) -> set[Path]:
    """The named module or the command's scripts, and the code and prompts that those use.

    `path` is the PYTHONPATH that the config sets.
    """
    listed = filter(None, path.replace("{folder}", ".").split(os.pathsep))
    roots = [folder, folder / "src", *(folder / one for one in listed)]
    waiting = list(_files_of(python.partition(":")[0], roots)) if python else []
    words = [word.replace("{folder}/", "./", 1) for word in command]
    for before, word in zip(["", *words], words, strict=False):
        if before == "-m":
            waiting += [*_files_of(word, roots), *_files_of(f"{word}.__main__", roots)]
        elif _is_a_script(word, folder):
            waiting.append(folder / word)
            roots.append((folder / word).parent)
    found: set[Path] = set()
    while waiting:
        if (file := waiting.pop()) not in found:
            found.add(file)
            waiting += _used_by(file, roots) if file.suffix == ".py" else ()
    return found


def _is_a_script(word: str, folder: Path) -> bool:
    """Not a file that the command writes, nor a program that was installed."""
    own = "/" in word and not word.startswith("/") and _INSTALLED.isdisjoint(word.split("/"))
    runs = word.endswith(_SCRIPTS) or (own and os.access(folder / word, os.X_OK))
    return _is_file(folder / word) and runs


def _used_by(file: Path, roots: list[Path]) -> Iterator[Path]:
    # The worker says what is wrong with it.
    with suppress(OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Constant) and _PROMPT.fullmatch(name := str(node.value)):
                homes = (file.parent, file.parent / "prompts", roots[0], roots[0] / "prompts")
                yield from filter(_is_file, (home / name for home in homes))
            elif isinstance(node, ast.Import):
                yield from (one for alias in node.names for one in _files_of(alias.name, roots))
            elif isinstance(node, ast.ImportFrom):
                bases = [*file.parents][node.level - 1 : node.level] if node.level else roots
                for alias in node.names:
                    yield from _files_of(f"{node.module or ''}.{alias.name}".lstrip("."), bases)


def _files_of(module: str, roots: list[Path]) -> Iterator[Path]:
    """Its file and those of the packages above it."""
    for path in roots:
        for part in module.split("."):
            path /= part
            yield from filter(_is_file, (path / "__init__.py", Path(f"{path}.py")))


def _is_file(path: Path) -> bool:
    with suppress(OSError, ValueError):
        return path.is_file()
    return False
