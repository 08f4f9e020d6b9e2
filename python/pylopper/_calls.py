"""A function that is watched, and one call of it."""

import gc
import inspect
from contextlib import suppress
from types import CellType, FrameType, FunctionType, ModuleType
from typing import Any

from ._habits import Habits
from ._snapshots import Snapshot
from ._source import Function, dotted

MISSING = object()


def is_data(value: object) -> bool:
    return not (value is MISSING or callable(value) or isinstance(value, ModuleType))


def helpers_cells(frame: FrameType) -> dict[str, CellType]:
    """The variables that the helpers of a nested function share with it, but it does not name."""
    cells: dict[str, CellType] = {}
    waiting, seen = [frame.f_locals.get(it) for it in frame.f_code.co_freevars], set()
    while waiting:
        helper = waiting.pop()
        if isinstance(helper, FunctionType) and helper not in seen:
            seen.add(helper)
            for name, cell in zip(
                helper.__code__.co_freevars, helper.__closure__ or (), strict=True
            ):
                cells.setdefault(name, cell)
                waiting += gc.get_referents(cell)
    return cells


def member(value: Any, path: list[str]) -> Any:
    """It runs no property of the user's."""
    for name in path:
        own = getattr(value, "__dict__", {})
        value = own[name] if name in own else vars(type(value)).get(name, MISSING)
    return MISSING if inspect.isdatadescriptor(value) else value


class Routine:
    """A recursive function, with the variables that are followed in its calls."""

    def __init__(self, function: Function, frame: FrameType) -> None:
        code, habits = frame.f_code, Habits(function)
        self.name, self.file, self.line = (
            function.name,
            code.co_filename,
            function.definition.lineno,
        )
        self.is_generator = bool(code.co_flags & inspect.CO_GENERATOR)
        self.instructions = code.co_code
        self.cells = helpers_cells(frame)
        self.arguments = [it for it in function.parameters if it not in ("self", "cls")]
        changed = {it.variable for it in habits.changes}
        mentioned = dict.fromkeys(dotted(it.node) for it in function.steps)
        outer = [
            name
            for name in mentioned
            if name
            and name not in function.parameters
            and name.split(".")[0] not in function.locals
            and (name.split(".")[0] in ("self", "cls") or "." not in name or name in changed)
        ]
        self.paths = [name.split(".") for name in outer if name not in ("self", "cls")]
        self.paths = [
            it for it, value in zip(self.paths, self.outer(frame), strict=True) if is_data(value)
        ]
        if not self.arguments and function.parameters:
            self.arguments = function.parameters
        self.names = self.arguments + [".".join(it) for it in self.paths]
        place = {name: number for number, name in enumerate(self.names)}
        self.choices = [(place[it.variable], it) for it in habits.choices() if it.variable in place]
        saves = [it for it in habits.saves() if it[1] in place]
        self.saves = [(place[into], place[it], line) for into, it, line in saves if into in place]
        self.returns = [(place[it], line) for into, it, line in saves if not into]
        self.stops_early, self.reporting_lines = habits.stops_early, habits.reporting_lines()
        self.changed = [
            place[it] for it in changed - habits.tallies() - habits.memos() if it in place
        ]
        self.picks, self.has_a_memo = habits.picks(), bool(habits.memos())
        self.is_method = function.parameters[:1] == ["self"]
        self.can_memoize = not (self.is_generator or habits.has_effects())
        self.changes_nothing = not changed

    def outer(self, frame: FrameType) -> list[Any]:
        own, values = frame.f_locals, []
        for path in self.paths:
            name = path[0]
            value = own[name] if name in own else frame.f_globals.get(name, MISSING)
            if name not in own and name in self.cells:
                with suppress(ValueError):
                    value = self.cells[name].cell_contents
            values.append(value if len(path) == 1 else member(value, path[1:]))
        return values

    def values(self, frame: FrameType) -> list[Any]:
        own = frame.f_locals
        values = [own.get(it) for it in self.arguments]
        return values + self.outer(frame) if self.paths else values


class Call:
    """Its snapshots have a value for each name of its routine."""

    __slots__ = (
        "routine",
        "line",
        "before",
        "live",
        "first",
        "is_open",
        "after",
        "result",
        "last_line",
        "error",
        "raised_at",
        "answer",
        "key",
        "picked",
    )

    def __init__(
        self, routine: Routine, line: int, live: list[Any], before: Snapshot, first: int
    ) -> None:
        self.routine, self.line, self.live, self.before = routine, line, live, before
        self.first = first
        """The number of calls before it."""
        self.is_open, self.error, self.raised_at = True, "", -1
        self.after: Snapshot = None
        self.answer: tuple[Snapshot, ...] | None = None
        self.result: Snapshot = None
        self.key: Snapshot = None
        self.picked: tuple[Snapshot, ...] = ()
        self.last_line = 0
