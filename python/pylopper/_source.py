"""Finds the recursive functions of a file, and lists what each does, with its helpers."""

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
LOOPS = (ast.For, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)

# Helpers are written out to this depth, and a function to this many nodes.
DEEPEST = 3
LONGEST = 20_000

# A call of such a method on some object is seldom a call of the user's function of that name.
BUILT_IN = {name for own in (list, dict, set, str) for name in dir(own)}


def dotted(node: ast.AST | None) -> str:
    """The name of a variable, such as `board` or `self.board`, or nothing."""
    if isinstance(node, ast.Attribute) and (owner := dotted(node.value)):
        return f"{owner}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def indexed(node: ast.expr) -> tuple[str, list[ast.expr]]:
    """The variable and the indices of `board[r][c]`."""
    indices: list[ast.expr] = []
    while isinstance(node, ast.Subscript):
        indices.insert(0, node.slice)
        node = node.value
    return dotted(node), indices


def names(*nodes: ast.AST | None) -> set[str]:
    return {dotted(it) for node in nodes if node for it in ast.walk(node)} - {""}


def parameters(definition: Definition) -> list[str]:
    own = definition.args
    each = [*own.posonlyargs, *own.args, own.vararg, *own.kwonlyargs, own.kwarg]
    return [it.arg for it in each if it]


def body(definition: Definition) -> list[ast.AST]:
    return [definition.body] if isinstance(definition, ast.Lambda) else list(definition.body)


def callee(node: ast.AST, definition: Definition | None = None) -> str:
    """The name of the user's function that a node may call or pass on."""
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        return node.id if not definition or node.id not in parameters(definition) else ""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        owner = node.func.value
        is_inherited = isinstance(owner, ast.Call) and dotted(owner.func) == "super"
        is_own = dotted(owner) in ("self", "cls") or node.func.attr not in BUILT_IN
        return f".{node.func.attr}" if is_own and not is_inherited else ""
    return ""


@dataclass(frozen=True)
class Step:
    """A node of a function, and where it stands."""

    node: ast.AST
    parent: "Step | None" = field(default=None, repr=False)
    line: int = 0
    """In a helper, that of its call."""
    loops: tuple[ast.AST, ...] = ()
    branches: tuple[tuple[ast.If, bool], ...] = ()
    is_base: bool = False
    """Whether it is in a branch that ends the call, and makes no other."""
    is_tested: bool = False
    helpers: int = 0


class Rename(ast.NodeTransformer):
    def __init__(self, given: dict[str, ast.expr]) -> None:
        self.given = given

    def visit_Name(self, node: ast.Name) -> ast.expr:
        new = copy.deepcopy(self.given.get(node.id, node))
        if isinstance(new, ast.Name):
            new.ctx = node.ctx
        return new


class Function:
    def __init__(
        self, source: "Source", definition: Definition, name: str, outer: "Function | None"
    ) -> None:
        self.source, self.definition, self.name, self.outer = source, definition, name, outer
        self.owner = ""
        self.parameters = parameters(definition)

    def own_nodes(self) -> Iterator[ast.AST]:
        waiting = body(self.definition)
        while waiting:
            node = waiting.pop()
            yield node
            if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                waiting.extend(ast.iter_child_nodes(node))

    @cached_property
    def locals(self) -> set[str]:
        nodes = list(self.own_nodes())
        stored = {
            it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)
        }
        shared = {
            name for it in nodes if isinstance(it, ast.Global | ast.Nonlocal) for name in it.names
        }
        return stored - shared - set(self.parameters)

    def resolve(self, node: ast.AST) -> "Function | None":
        """The function that a node names: the nearest in scope, or a method."""
        name = callee(node, self.definition)
        known = self.source.by_name.get(name.lstrip("."), [])
        if name.startswith("."):
            methods = sorted(
                (it for it in known if it.owner), key=lambda it: it.owner != self.owner
            )
            return methods[0] if methods else None
        scope: Function | None = self
        while known:
            near = [it for it in known if it.outer is scope and not it.owner]
            # A notebook or a script may define a function again, and each calls itself.
            if near or scope is None:
                return self if self in near else near[-1] if near else None
            scope = scope.outer
        return None

    @cached_property
    def callees(self) -> set["Function"]:
        return {it for it in map(self.resolve, self.own_nodes()) if it}

    @cached_property
    def reached(self) -> set["Function"]:
        found, waiting = set(self.callees), list(self.callees)
        while waiting:
            new = waiting.pop().callees - found
            found |= new
            waiting += new
        return found

    @cached_property
    def is_recursive(self) -> bool:
        return self in self.reached

    def called(self, node: ast.AST) -> "Function | None":
        if not isinstance(node, ast.Call):
            return None
        return self.resolve(node if isinstance(node.func, ast.Attribute) else node.func)

    def recurses(self, node: ast.AST) -> bool:
        other = self.called(node)
        return other is not None and self in other.reached

    def arguments(self, call: ast.Call) -> dict[str, ast.expr]:
        """What a call of this function passes for each parameter."""
        given = list(call.args)
        if isinstance(call.func, ast.Attribute) and self.parameters[:1] in (["self"], ["cls"]):
            given.insert(0, call.func.value)
        named = {it.arg: it.value for it in call.keywords if it.arg}
        return dict(zip(self.parameters, given, strict=False)) | named

    def written_out(self, call: ast.Call) -> list[ast.AST]:
        given = self.arguments(call)
        given |= {it: ast.Name(f"{it}'", ast.Load()) for it in self.locals}
        return [Rename(given).visit(copy.deepcopy(it)) for it in body(self.definition)]

    def ends(self, block: list[ast.stmt], other: list[ast.stmt]) -> bool:
        def recurs(statements: list[ast.stmt]) -> bool:
            return any(self.recurses(it) for own in statements for it in ast.walk(own))

        leaves = bool(block) and isinstance(block[-1], ast.Return | ast.Raise)
        return not recurs(block) and (leaves or recurs(other))

    def children(self, step: Step) -> Iterator[Step]:
        node, within = step.node, replace(step, parent=step)
        if isinstance(node, LOOPS) and not step.helpers:
            within = replace(within, loops=(*step.loops, node))
        if isinstance(node, ast.If):
            yield replace(within, node=node.test, is_tested=True)
            for block, other, side in (
                (node.body, node.orelse, True),
                (node.orelse, node.body, False),
            ):
                is_base = step.is_base or not step.helpers and self.ends(block, other)
                inner = replace(within, is_base=is_base, branches=(*step.branches, (node, side)))
                yield from (replace(inner, node=it) for it in block)
            return
        helper = self.called(node)
        if (
            isinstance(node, ast.Call)
            and helper
            and not helper.is_recursive
            and step.helpers < DEEPEST
        ):
            inner = replace(within, helpers=step.helpers + 1)
            yield from (replace(inner, node=it) for it in helper.written_out(node))
        elif not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            tests = [getattr(node, "test", None), *getattr(node, "ifs", [])]
            for child in ast.iter_child_nodes(node):
                yield replace(within, node=child, is_tested=step.is_tested or child in tests)

    @cached_property
    def steps(self) -> list[Step]:
        """In the order of the text."""
        steps: list[Step] = []
        waiting = [Step(it) for it in reversed(body(self.definition))]
        while waiting and len(steps) < LONGEST:
            step = waiting.pop()
            if not step.helpers:
                step = replace(step, line=getattr(step.node, "lineno", step.line))
            steps.append(step)
            waiting += reversed(list(self.children(step)))
        return steps


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        self.by_name: dict[str, list[Function]] = {}
        self.by_place: dict[tuple[int, str], Function] = {}
        """By the first line and the name that its code object has."""
        try:
            tree: ast.AST = ast.parse(text)
        except (SyntaxError, ValueError):
            return
        waiting: list[tuple[ast.AST, Function | None, str]] = [(tree, None, "")]
        while waiting:
            node, outer, owner = waiting.pop()
            if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
                self.add(Function(self, node.value, dotted(node.targets[0]), outer), "<lambda>")
            elif isinstance(node, ast.FunctionDef):
                outer = self.add(Function(self, node, node.name, outer), node.name)
                outer.owner, owner = owner, ""
            elif isinstance(node, ast.ClassDef):
                owner = node.name
            waiting += [(it, outer, owner) for it in reversed(list(ast.iter_child_nodes(node)))]

    def add(self, function: Function, code_name: str) -> Function:
        marks = getattr(function.definition, "decorator_list", [])
        first = min(it.lineno for it in [function.definition, *marks])
        self.by_name.setdefault(function.name, []).append(function)
        self.by_place[first, code_name] = function
        return function
