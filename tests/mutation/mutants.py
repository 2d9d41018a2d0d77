"""Small changes to the logic of a module, and a way to make one in a running process."""

import ast
import copy
import inspect
import sys
from typing import NamedTuple

OPERATORS = {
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
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.Pow: ast.Mult,
    ast.LShift: ast.RShift,
    ast.RShift: ast.LShift,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.BitXor: ast.BitOr,
}
NAMES = {"min": "max", "max": "min", "any": "all", "all": "any", "add": "sub", "sub": "add"}


class Mutant(NamedTuple):
    name: str  # the same after an edit elsewhere in the file
    line: int  # of the innermost statement
    top: ast.stmt
    old: ast.AST
    new: ast.AST

    def statement(self):
        return copy.deepcopy(self.top, {id(self.old): ast.copy_location(self.new, self.old)})


def mutants(tree):
    for top in tree.body:
        owner, seen = getattr(top, "name", "module"), []
        for line, old in _logic(top, top.lineno):
            for new in _changes(old):
                before, after = (ast.unparse(node).split("\n")[0][:70] for node in (old, new))
                seen.append(name := f"{owner}: {before} => {after}")
                yield Mutant(f"{name} #{seen.count(name)}", line, top, old, new)


def _logic(node, line):
    """Every node but those of messages, annotations, decorators and the fields of classes."""
    if isinstance(node, ast.keyword) and node.arg == "strict":
        return
    line = node.lineno if isinstance(node, ast.stmt) else line
    yield line, node
    for field, value in ast.iter_fields(node):
        if field in ("annotation", "returns", "decorator_list"):
            continue
        for child in value if isinstance(value, list) else [value]:
            wanted = ast.FunctionDef if isinstance(node, ast.ClassDef) else ast.AST
            if isinstance(child, wanted) and not isinstance(child, ast.JoinedStr):
                yield from _logic(child, line)


def _changes(node):
    def but(**fields):
        return type(node)(**dict(ast.iter_fields(node)) | fields)

    match node:
        case ast.Compare(ops=ops):
            for i, op in enumerate(ops):
                yield but(ops=[*ops[:i], OPERATORS[type(op)](), *ops[i + 1 :]])
            if len(ops) == 2:
                yield but(ops=ops[:1], comparators=node.comparators[:1])
                yield ast.Compare(node.comparators[0], ops[1:], node.comparators[1:])
        case ast.BinOp(op=op) | ast.AugAssign(op=op) if type(op) in OPERATORS:
            yield but(op=OPERATORS[type(op)]())
        case ast.BoolOp(values=values):
            for i in range(len(values)):
                rest = values[:i] + values[i + 1 :]
                yield but(values=rest) if rest[1:] else rest[0]
        case ast.UnaryOp(operand=inner) | ast.Call(func=ast.Name(id="abs"), args=[inner]):
            yield inner
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield ast.Constant(0 if value == 1 else value + 1)
        case ast.Name(id=name, ctx=ast.Load()) if name in NAMES:
            yield but(id=NAMES[name])
        case ast.If() | ast.IfExp():
            yield from (but(test=ast.Constant(value)) for value in (False, True))
        case ast.Expr(value=ast.Call()) | ast.Raise() | ast.Break() | ast.Continue():
            yield ast.Pass()


def install(module, statement):
    """Redefine one top-level name, also for those who have imported it."""
    code = compile(ast.fix_missing_locations(ast.Module([statement], [])), module.__file__, "exec")
    made = {}
    exec(code, vars(module), made)  # noqa: S102
    for name, new in made.items():
        old = getattr(module, name)
        if isinstance(statement, ast.FunctionDef):
            _recode(old, new)
        elif isinstance(statement, ast.ClassDef):
            for method in statement.body:
                if isinstance(method, ast.FunctionDef) and "super()" not in ast.unparse(method):
                    _recode(vars(old)[method.name], vars(new)[method.name])
        else:
            for other in list(sys.modules):
                if other.startswith("ptfcheck") and vars(sys.modules[other]).get(name) is old:
                    setattr(sys.modules[other], name, new)


def _recode(old, new):
    getattr(old, "cache_clear", lambda: None)()
    old, new = (inspect.unwrap(getattr(f, "fget", getattr(f, "func", f))) for f in (old, new))
    old.__code__, old.__defaults__ = new.__code__, new.__defaults__


class Probes(ast.NodeTransformer):
    """Makes each statement of a function add its line to the module's set `_reached`."""

    def visit(self, node):
        self.generic_visit(node)
        if isinstance(node, ast.stmt) and not isinstance(node, ast.ClassDef):
            for block in (getattr(node, field, []) for field in ("body", "orelse")):
                self._probe(block)
        elif isinstance(node, ast.ExceptHandler | ast.match_case):
            self._probe(node.body)
        return node

    def _probe(self, block):
        block[:] = [
            s for old in block for s in (*ast.parse(f"_reached.add({old.lineno})").body, old)
        ]
