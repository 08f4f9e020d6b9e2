"""What the text of a recursive function says: what it changes, saves and reads.

A change that outlasts a call is often right, as in a list of results, a memo, or the marks of a
graph search. So a change counts as a choice only if later calls depend on it as one. The tracer
then reports only what it also sees happen.
"""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ._source import Function, Step, dotted, indexed, names

ADDING = {"append", "add", "insert", "extend", "appendleft", "update"}
TAKING = {"pop", "remove", "discard", "popleft", "difference_update"}

# In a search that stops at its goal, a list with such a name is the way there, and not a log.
WAY = re.compile("path|route|trail|tour|stack|visiting", re.IGNORECASE)


@dataclass
class Change:
    step: Step
    place: int
    variable: str
    how: str
    """It adds to a collection, takes from one, fills a slot, or sets or sums a plain variable."""
    key: list[ast.expr]
    value: ast.expr | None


@dataclass
class Choice:
    """A change that the function should take back."""

    variable: str
    line: int
    is_taken: bool
    has_undo: bool
    may_stay: bool
    """Whether the function can leave it on purpose, as after a success."""
    blanks: list[Any]
    """The constants that its undo writes, which need not be what was there."""


def call_name(node: ast.AST | None) -> str:
    if not isinstance(node, ast.Call):
        return ""
    return node.func.attr if isinstance(node.func, ast.Attribute) else dotted(node.func)


def parent(step: Step) -> ast.AST | None:
    return step.parent.node if step.parent else None


def changes(step: Step, place: int) -> Iterator[Change]:
    node = step.node
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        variable, key = indexed(node.func.value)
        if node.func.attr in ADDING and node.args:
            yield Change(step, place, variable, "add", [*key, node.args[-1]], node.args[-1])
        elif node.func.attr in TAKING:
            yield Change(step, place, variable, "take", key + node.args, None)
    elif isinstance(node, ast.Assign | ast.AugAssign | ast.Delete):
        given = getattr(node, "value", None)
        for whole in [node.target] if isinstance(node, ast.AugAssign) else node.targets:
            targets = whole.elts if isinstance(whole, ast.Tuple) else [whole]
            values = getattr(given, "elts", []) if isinstance(whole, ast.Tuple) else []
            is_swap = all(isinstance(it, ast.Subscript) for it in targets)
            for number, target in enumerate(targets):
                value = values[number] if len(values) == len(targets) and not is_swap else given
                variable, key = indexed(target)
                how = "slot" if key else "sum" if isinstance(node, ast.AugAssign) else "set"
                if how == "sum" and isinstance(value, ast.List | ast.Set):
                    how, key = (
                        "take" if isinstance(getattr(node, "op", 0), ast.Sub) else "add",
                        [value],
                    )
                yield Change(step, place, variable, how if value else "take", key, value)


def constants(*nodes: ast.expr | None) -> list[Any]:
    found = []
    for node in filter(None, nodes):
        with suppress(ValueError, TypeError):
            found.append(ast.literal_eval(node))
    return found


def parts(*nodes: ast.expr) -> set[str]:
    """The variables that stand bare in a key, such as r and c in `(r, c)`."""
    return {dotted(it) for node in nodes for it in getattr(node, "elts", [node])}


class Habits:
    def __init__(self, function: Function) -> None:
        self.function, steps = function, function.steps
        self.calls = [(n, it) for n, it in enumerate(steps) if function.recurses(it.node)]
        each = [change for n, step in enumerate(steps) for change in changes(step, n)]
        self.meanings = {it.variable: it.value for it in each if it.how == "set" and it.value}
        self.changes = [
            it
            for it in each
            if it.variable
            and it.variable.split(".")[0] not in function.locals
            and "'" not in it.variable
            and not (it.how in ("set", "sum") and it.variable in function.parameters)
        ]
        self.collections = {it.variable for it in self.changes if it.how in ("add", "take", "slot")}
        self.passed = [
            pair
            for _, step in self.calls
            if isinstance(step.node, ast.Call)
            for pair in function.arguments(step.node).items()
        ]
        self.counters = {
            name
            for name, value in self.passed
            if isinstance(grown := self.meaning(value), ast.BinOp | ast.Subscript)
            and dotted(getattr(grown, "left", None) or getattr(grown, "value", None)) == name
        }
        self.loop_names = names(
            *(it.node.target for it in steps if isinstance(it.node, ast.For) and not it.helpers)
        )
        self.stops_early = any(self.is_heeded(step) for _, step in self.calls)

    def meaning(self, node: ast.expr) -> ast.expr:
        """What a local variable was set to."""
        return (
            self.meanings.get(dotted(node), node) if dotted(node) in self.function.locals else node
        )

    def sources(self, *nodes: ast.expr | None) -> set[str]:
        found = names(*nodes)
        for _ in range(2):
            found |= names(*(self.meanings.get(it) for it in found & self.function.locals))
        return found

    def is_heeded(self, call: Step) -> bool:
        """Whether the result of a recursive call can end the search."""
        above = parent(call)
        if isinstance(above, ast.Assign):
            tests = (it.node for it in self.function.steps if it.is_tested)
            kept = names(*above.targets)
            return any(dotted(it) in kept for it in tests)
        return call.is_tested or isinstance(
            above, ast.Return | ast.BoolOp | ast.GeneratorExp | ast.NamedExpr
        )

    def wholes(self, node: ast.expr | None) -> set[str]:
        """The collections that an expression takes whole, and not only an item or the length of."""
        found, waiting = set(), [self.meaning(node)] if node else []
        while waiting:
            own = waiting.pop()
            is_item = isinstance(own, ast.Subscript) and not isinstance(own.slice, ast.Slice)
            if not is_item and call_name(own) != "len":
                found.add(dotted(own))
                waiting += [it for it in ast.iter_child_nodes(own) if isinstance(it, ast.expr)]
                waiting += [it.iter for it in getattr(own, "generators", [])]
        return found & self.collections

    def saved(self, change: Change) -> set[str]:
        return {it for node in [change.value, *change.key] for it in self.wholes(node)} - {
            change.variable
        }

    def reads(self, variable: str) -> Iterator[tuple[int, Step]]:
        """Each use of a variable, with its indices, other than to change it or to hand it on."""
        for place, step in enumerate(self.function.steps):
            if dotted(step.node) != variable:
                continue
            while (
                step.parent
                and isinstance(up := parent(step), ast.Subscript)
                and up.value is step.node
            ):
                step = step.parent
            above = parent(step)
            is_changed = not isinstance(getattr(step.node, "ctx", None), ast.Load) or (
                isinstance(above, ast.Attribute) and above.attr in ADDING | TAKING
            )
            is_handed_on = (
                dotted(step.node)
                and above
                and (
                    isinstance(above, ast.keyword)
                    or isinstance(above, ast.Return)
                    and not step.is_tested
                    or self.function.recurses(above)
                )
            )
            if not is_changed and not is_handed_on:
                yield place, step

    def is_a_path(self, variable: str) -> bool:
        """Whether a collection is copied or printed as an answer."""
        for _, step in self.reads(variable):
            whole = step.node.slice if isinstance(step.node, ast.Subscript) else None
            is_whole = not whole or isinstance(whole, ast.Slice)
            is_asked = isinstance(parent(step), ast.Compare) or call_name(parent(step)) == "len"
            is_saved = any(variable in self.saved(it) for it in self.changes)
            if is_whole and not is_asked and not step.is_tested and (step.branches or is_saved):
                return True
        return False

    def minds_the_path(self, variable: str) -> bool:
        """Whether the outcome of a call depends on the way there, and not only on its place."""
        key = [part for it in self.changes if it.variable == variable for part in it.key]
        counters = self.counters - parts(*key) - parts(*map(self.meaning, key))
        grown = {it.variable for it in self.changes if it.how == "add"}
        for step in self.function.steps:
            node = step.node
            if not step.is_tested:
                continue
            if isinstance(node, ast.Compare) and isinstance(
                node.ops[0], ast.Eq | ast.NotEq | ast.GtE
            ):
                sizes = [it for it in [node.left, *node.comparators] if call_name(it) == "len"]
                is_bound = isinstance(node.ops[0], ast.GtE) and not sizes
                if names(node) & counters and not is_bound or names(*sizes) & grown:
                    return True
            is_total = call_name(node) in ("all", "sum") and isinstance(node, ast.Call)
            if is_total and any(dotted(it) in self.collections for it in getattr(node, "args", [])):
                return True
            if isinstance(node, ast.UnaryOp) and dotted(node.operand) in counters:
                return True
        return not self.stops_early and (any(map(self.is_a_path, grown)) or self.counts_arrivals())

    def counts_arrivals(self) -> bool:
        def is_an_arrival(step: Step) -> bool:
            ones = isinstance(step.node, ast.Return | ast.AugAssign) and constants(step.node.value)
            tests = [it for branch, _ in step.branches for it in ast.walk(branch.test)]
            keeps = call_name(step.node) in ("append", "print") and names(step.node) & self.counters
            is_goal = step.is_base and any(isinstance(it, ast.Eq) for it in tests)
            return is_goal and bool(ones == [1] or keeps)

        return any(map(is_an_arrival, self.function.steps))

    def reads_old_slots(self, change: Change, reads: list[tuple[int, Step]]) -> bool:
        """A slot that is only overwritten, as queens[row] is, harms only if it is read too soon."""
        key = names(*change.key)
        below = set()
        for step in self.function.steps:
            if isinstance(step.node, ast.For | ast.comprehension) and names(step.node.iter) & key:
                counts = call_name(step.node.iter) in ("range", "enumerate", "reversed")
                below |= names(step.node.target) if counts else set()
            elif isinstance(step.node, ast.Compare) and names(step.node) & key:
                is_order = isinstance(step.node.ops[0], ast.Lt | ast.Gt | ast.LtE | ast.GtE)
                sides = [step.node.left, *step.node.comparators]
                below |= set(map(dotted, sides)) if is_order else set()
        for place, step in reads:
            if not isinstance(step.node, ast.expr) or call_name(parent(step)) == "len":
                continue
            indices = indexed(step.node)[1]
            is_own = list(map(ast.dump, indices)) == list(map(ast.dump, change.key))
            is_earlier = indices and all(names(it) & (key | below) for it in indices)
            is_earlier = is_earlier and not names(*indices) & self.loop_names - below
            is_row = len(indices) < len(change.key)
            if is_own and place < change.place or not is_earlier or is_row:
                return True
        return False

    def next_call(self, change: Change) -> tuple[int, Step] | None:
        """The recursive call that a change prepares."""
        own = change.step
        for place, call in self.calls:
            is_apart = any((branch, not side) in call.branches for branch, side in own.branches)
            shared = [it for it in own.loops if it in call.loops]
            is_beside = any(isinstance(it, ast.For) for it in shared) or not own.loops
            if place > change.place and not is_apart and not own.is_base and is_beside:
                return place, call
        return None

    def is_a_choice(self, change: Change) -> bool:
        variable, value, in_loop = change.variable, change.value, bool(change.step.loops)
        recurs = value and any(self.function.recurses(it) for it in ast.walk(value))
        is_fixed = change.how == "slot" and len(constants(*change.key)) == len(change.key)
        is_swap = change.how == "slot" and variable in names(value)
        copies = [it for name, it in self.passed if name == variable and dotted(it) != variable]
        if recurs or is_fixed or change.how == "set" or self.saved(change):
            return False
        if not in_loop and (copies or change.how == "take" or is_swap):
            return False
        guards = [it for branch, _ in change.step.branches for it in ast.walk(branch.test)]
        if any(call_name(it) == "len" and variable in names(it) for it in guards) and not in_loop:
            return False
        is_a_way = self.is_a_path(variable) or self.stops_early and WAY.search(variable)
        if is_swap and isinstance(value, ast.Tuple) or change.how == "add" and is_a_way:
            return True
        if change.how == "sum":
            is_compared = any(it.is_tested for _, it in self.reads(variable))
            return is_compared and not constants(value)
        reads = [it for it in self.reads(variable) if not it[1].is_base]
        picked = self.sources(*change.key) & self.loop_names
        is_drawn = bool(picked and constants(value)) and self.is_a_path(variable)
        if all(call_name(parent(step)) == "len" for _, step in reads) and not is_drawn:
            return False
        is_overwritten = change.how == "slot" and not picked and not constants(value)
        if is_overwritten and not self.reads_old_slots(change, reads):
            return False
        # A graph search marks the place that it goes to, and rightly leaves the mark.
        handed = self.sources(*(it for _, it in self.passed))
        is_a_mark = picked | self.sources(value) & self.loop_names <= handed
        is_a_digit = is_overwritten and bool(names(value) & self.loop_names)
        return not is_a_mark or is_a_digit or self.minds_the_path(variable)

    def choice(self, change: Change, place: int, call: Step, until: int) -> Choice:
        """Its undo comes after the call, and before the next choice of the same variable."""
        own = [it for it in self.changes if it.variable == change.variable and it.place > place]
        if change.how in ("add", "take"):
            own = [it for it in own if it.how != change.how and it.place < until]
        made = constants(change.value)
        blanks = [it for it in constants(*(it.value for it in own)) if it not in made]
        leaves = any(
            isinstance(it.node, ast.Return | ast.Break) for it in self.function.steps[place:]
        )
        may_stay = leaves or any(set(it.step.branches) - set(call.branches) for it in own)
        return Choice(
            change.variable, change.step.line, change.how == "take", bool(own), may_stay, blanks
        )

    def choices(self) -> Iterator[Choice]:
        """For each variable, the one that is most likely to be left."""
        for variable in dict.fromkeys(it.variable for it in self.changes):
            own = [(it, self.next_call(it)) for it in self.changes if it.variable == variable]
            made = [(it, call) for it, call in own if call and self.is_a_choice(it)]
            made = [it for it in made if it[0].how == made[0][0].how]
            ends = [it.place for it, _ in made[1:]] + [len(self.function.steps)]
            each = [
                self.choice(it, *call, end) for (it, call), end in zip(made, ends, strict=False)
            ]
            yield from sorted(each, key=lambda it: it.has_undo)[:1]

    def picks(self) -> list[str]:
        """The loop variables that tell siblings apart, where their arguments do not."""
        loops = [it for _, step in self.calls for it in step.loops if isinstance(it, ast.For)]
        own = [dotted(it) for loop in loops for it in ast.walk(loop.target) if dotted(it)]
        shown = self.sources(*(it for _, it in self.passed))
        return list(dict.fromkeys(own)) if own and own[-1] not in shown else []

    def memos(self) -> set[str]:
        """The tables that are filled only with what calls have returned."""
        first = self.calls[0][1].line if self.calls else 0
        early = {it.variable for it in self.changes if it.how != "slot" or it.step.line < first}
        return self.collections - early

    def saves(self) -> Iterator[tuple[str, str, int]]:
        """Where a collection is saved: in which variable, which it is, and the line."""
        for change in self.changes:
            yield from ((change.variable, it, change.step.line) for it in self.saved(change))
        for step in self.function.steps:
            if isinstance(step.node, ast.Return | ast.Yield) and not step.helpers:
                yield from (("", it, step.line) for it in self.wholes(step.node.value))

    def reporting_lines(self) -> set[int]:
        """The lines from which a call returns when it has a solution."""
        loops = any(step.loops for _, step in self.calls)
        lines = set()
        for step in self.function.steps:
            node = step.node
            counts = isinstance(node, ast.AugAssign) or loops and isinstance(node, ast.Return)
            is_one = counts and constants(getattr(node, "value", None)) == [1]
            keeps = call_name(node) in ("print", "append", "add") or isinstance(node, ast.Yield)
            outermost = [it for it in step.branches if it[0].lineno <= step.line]
            if (
                step.is_base
                and not step.loops
                and (is_one or keeps and (loops or self.collections or self.counters))
                and outermost
            ):
                branch, side = outermost[-1 if not step.helpers else 0]
                block = branch.body if side else branch.orelse
                lines |= set(range(block[0].lineno, (block[-1].end_lineno or 0) + 1))
        return lines

    def tallies(self) -> set[str]:
        """The variables that are changed but never steer the search, such as a count."""
        changed = {it.variable for it in self.changes}
        return {it for it in changed if not any(self.reads(it))}

    def has_effects(self) -> bool:
        """Whether a call does something that a memo would leave undone."""
        steps, tallies = self.function.steps, self.tallies()
        acts = any(call_name(it.node) in ("print", "write", "input") for it in steps)
        lists = any(it.how == "add" and it.variable in tallies for it in self.changes)
        draws = any(dotted(it.node).split(".")[0] in ("random", "turtle", "time") for it in steps)
        return lists or draws or self.returns_nothing() and (acts or not tallies)

    def returns_nothing(self) -> bool:
        nodes = self.function.own_nodes()
        is_lambda = isinstance(self.function.definition, ast.Lambda)
        return not is_lambda and not any(isinstance(it, ast.Return) and it.value for it in nodes)
