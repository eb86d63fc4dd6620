"""The small changes that make mutants of a module, and how one is put into a running process.

Text is left as it is: messages, word lists and regular expressions.
"""

import ast
import copy
import gc
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import EnumType
from functools import cache
from os.path import commonprefix
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

_OPERATORS = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.Pow: ast.Mult,
    ast.BitOr: ast.BitAnd,
    ast.BitAnd: ast.BitOr,
}
_OPPOSITES = {"any": "all", "all": "any", "min": "max", "max": "min", "reversed": "list"}
_TIDYING = {"lower", "casefold", "strip", "lstrip", "rstrip", "removeprefix", "removesuffix"}
_CONTEXT = 25
_DECISIVE = {"Gate", "Outcome", "Stance"}
"""A member of one of these becomes each other member. One of another enum becomes the next."""


@dataclass
class Mutant:
    module: ModuleType
    scope: str
    """The function, method or constant that it changes."""
    name: str
    """Made of the code alone, so that it outlasts edits elsewhere in the file."""
    line: int
    lines: range | None
    """A test must run one of these to notice it. None for a constant that others may import."""
    apply: Callable[[], None]


def mutants_of(module: ModuleType) -> Iterator[Mutant]:
    tree, seen = ast.parse(Path(module.__file__).read_text("utf-8")), Counter()
    place = module.__name__.removeprefix("truegate.")
    for scope, unit, owner in _units(tree):
        whole = range(tree.body[-1].end_lineno + 1) if scope.startswith("_") else None
        for put, node, lines in _places(unit, whole):
            for new in _changes(node, vars(module)):
                name = f"{place}:{scope}: {_difference(node, new)}"
                seen[name] += 1
                name += f" #{seen[name]}" * (seen[name] > 1)

                def apply(put=put, new=new, node=node, unit=unit, owner=owner):
                    put(ast.copy_location(new, node))
                    _install(module, tree, unit, owner)

                yield Mutant(module, scope, name, node.lineno, lines, apply)


def _difference(old: ast.AST, new: ast.AST) -> str:
    texts = [ast.unparse(one).partition("\n")[0] for one in (old, new)]
    same = (len(commonprefix([one[::step] for one in texts])) for step in (1, -1))  # noqa: RUF071
    start, end = (max(length - _CONTEXT, 0) for length in same)
    return " => ".join(one[start : len(one) - end] for one in texts)


def _units(tree: ast.Module) -> Iterator[tuple[str, ast.stmt, ast.ClassDef | None]]:
    for one in tree.body:
        if isinstance(one, ast.FunctionDef):
            yield one.name, one, None
        elif isinstance(one, ast.Assign):
            yield ast.unparse(one.targets[0]), one, None
        elif isinstance(one, ast.ClassDef):
            methods = (inner for inner in one.body if isinstance(inner, ast.FunctionDef))
            yield from ((f"{one.name}.{method.name}", method, one) for method in methods)


def _places(parent: ast.AST, lines: range | None, in_function: bool = False):
    """Each node below this one, with what replaces it and the lines of its statement."""
    in_function |= isinstance(parent, ast.FunctionDef)
    for field, value in ast.iter_fields(parent):
        if field in ("annotation", "returns", "decorator_list", "pattern", "target", "targets"):
            continue
        for at, node in enumerate(value if isinstance(value, list) else [value]):
            if not isinstance(node, ast.AST) or isinstance(node, ast.arguments):
                continue

            def put(new, field=field, value=value, at=at):
                if isinstance(value, list):
                    value[at] = new
                else:
                    setattr(parent, field, new)

            own = lines
            if isinstance(node, ast.stmt) and in_function:
                end = node.body[0].lineno - 1 if hasattr(node, "body") else node.end_lineno
                own = range(node.lineno, end + 1)
            node.is_condition = field in ("test", "ifs", "guard")
            node.is_choice = field in ("comparators", "iter", "args")
            if hasattr(node, "lineno"):
                yield put, node, own
            yield from _places(node, own, in_function)


def _changes(node: ast.AST, names: dict[str, object]) -> Iterator[ast.AST]:
    if node.is_condition:
        yield from (ast.Constant(True), ast.Constant(False))
    for kind in (_operators, _omissions, _values, _statements):
        yield from kind(node, names)


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _without_each(node: ast.AST, field: str) -> Iterator[ast.AST]:
    parts = getattr(node, field)
    return (_with(node, **{field: parts[:at] + parts[at + 1 :]}) for at in range(len(parts)))


def _operators(node, names):
    match node:
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                yield _with(node, ops=[*ops[:at], _OPERATORS[type(op)](), *ops[at + 1 :]])
        case ast.BoolOp(op=op) | ast.BinOp(op=op) | ast.AugAssign(op=op) if type(op) in _OPERATORS:
            yield _with(node, op=_OPERATORS[type(op)]())
        case ast.UnaryOp(op=ast.Not()):
            yield node.operand
        case ast.Name(id=name) if name in _OPPOSITES:
            yield _with(node, id=_OPPOSITES[name])


def _omissions(node, names):
    match node:
        case ast.BoolOp():
            for less in _without_each(node, "values"):
                yield less if len(less.values) > 1 else less.values[0]
        case ast.Tuple(elts=parts) | ast.List(elts=parts) | ast.Set(elts=parts) if len(parts) > 1:
            if node.is_choice or any(isinstance(one, ast.Starred) for one in parts):
                yield from _without_each(node, "elts")
        case ast.Dict(keys=keys, values=values) if not all(map(_is_text, keys)):
            pairs = zip(_without_each(node, "keys"), _without_each(node, "values"), strict=True)
            yield from (_with(one, values=other.values) for one, other in pairs if values)
        case ast.Call(func=ast.Attribute(attr=method)) if method in _TIDYING:
            yield node.func.value
        case ast.Call(func=ast.Name(id=name)) if name != "zip":
            yield from _without_each(node, "keywords")


def _is_text(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _values(node, names):
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            others = (value + 1, value - 1) if abs(value) < 10 else (value * 2, value // 2)
            yield from map(ast.Constant, others)
        case ast.Constant(value=float(value)):
            yield from map(ast.Constant, (value * 1.01, value * 0.9) if value else (1.0,))
        case ast.Attribute(value=ast.Name(id=kind)) if _is_member(node.attr, names.get(kind)):
            members = list(names[kind].__members__)
            at = members.index(node.attr)
            others = members[at + 1 :] + members[:at]
            yield from (_with(node, attr=one) for one in others[: None if kind in _DECISIVE else 1])


def _is_member(name: str, kind: object) -> bool:
    return isinstance(kind, EnumType) and name in kind.__members__


def _statements(node, names):
    match node:
        case ast.Expr(value=ast.Yield() | ast.YieldFrom()):
            yield ast.Expr(ast.YieldFrom(ast.Tuple([], ast.Load())))
        case ast.Expr(value=ast.Call()) | ast.AugAssign() | ast.Raise():
            yield ast.Pass()
        case ast.Assign(targets=[ast.Subscript()]):
            yield ast.Pass()
        case ast.Continue():
            yield ast.Break()
        case ast.Break():
            yield ast.Continue()


@cache
def live_functions() -> dict[tuple[str, str], FunctionType]:
    """By file and qualified name. Decorators hide many of them from their modules."""
    functions = (one for one in gc.get_objects() if type(one) is FunctionType)
    return {(one.__code__.co_filename, one.__code__.co_qualname): one for one in functions}


def _install(module: ModuleType, tree: ast.Module, unit: ast.stmt, owner: ast.ClassDef | None):
    if isinstance(unit, ast.Assign):
        return _assign_again(module, tree.body[tree.body.index(unit) :])
    code = _compiled(module, _with(owner, body=[unit]) if owner else unit)
    for name in filter(None, (owner and owner.name, unit.name)):
        code = next(c for c in code.co_consts if isinstance(c, CodeType) and c.co_name == name)
    live_functions()[module.__file__, code.co_qualname].__code__ = code
    return None


def _assign_again(module: ModuleType, statements: list[ast.stmt]) -> None:
    """The first of them and those that build on it, here and wherever they were imported."""
    changed: set[str] = set()
    for one in (one for one in statements if isinstance(one, ast.Assign)):
        used = {node.id for node in ast.walk(one.value) if isinstance(node, ast.Name)}
        if not changed or used & changed:
            before = dict(vars(module))
            exec(_compiled(module, one), vars(module))
            for name in (n.id for n in ast.walk(one.targets[0]) if isinstance(n, ast.Name)):
                changed.add(name)
                for other in [m for key, m in sys.modules.items() if key.startswith("truegate.")]:
                    if name in vars(other) and vars(other)[name] is before[name]:
                        vars(other)[name] = vars(module)[name]


def _compiled(module: ModuleType, statement: ast.stmt) -> CodeType:
    return compile(ast.fix_missing_locations(ast.Module([statement], [])), module.__file__, "exec")
