"""Follows the calls of the user's recursive functions."""

import dis
import linecache
import os
import sys
from collections import Counter
from types import CodeType, FrameType
from typing import Any

from . import _native
from ._calls import Call, Routine, helpers_cells
from ._labels import Teller
from ._mistakes import Aliases, Leftovers, Repeats
from ._recording import WHOLE, Recording
from ._source import Source

# The items that are copied in all. After that, lists are neither shown nor examined.
FILM = 25_000_000

# A longer list of solutions is not copied at each call.
LONGEST_SHOWN = 12

RETURNS = {code for name, code in dis.opmap.items() if name in ("RETURN_VALUE", "RETURN_CONST")}


class Tracer:
    """Records while it is entered. `file` and the modules beside it are the user's code."""

    def __init__(self, title: str, file: str) -> None:
        self.title, self.file = title, file
        self.tree, self.camera = _native.Tree(WHOLE), _native.Camera(FILM)
        self.sources: dict[str, Source] = {}
        self.routines: dict[int, Routine | None] = {}
        """By the id of their code, which takes far less time to hash."""
        self.codes: list[CodeType] = []
        self.path: list[Call] = []
        """The open calls. A generator that has yielded is still open."""
        self.running: list[Call] = []
        self.paused: dict[int, Call] = {}
        self.calls, self.is_lost = 0, False
        self.calls_of: Counter[Routine] = Counter()
        self.outermost: tuple[Routine, int] | None = None
        self.lengths: dict[int, int] = {}
        self.holders: dict[int, list[Any]] = {}
        """The lists that solutions have been saved in."""
        self.examined: int | None = None
        """The number of calls before the film ran out, if it has."""
        self.leftovers, self.aliases, self.repeats = Leftovers(), Aliases(), Repeats()
        self.on_call, self.on_event = self.called, self.event

    def __enter__(self) -> None:
        self.earlier = sys.gettrace()
        sys.settrace(self.on_call)

    def __exit__(self, *_: object) -> None:
        self.is_lost = sys.gettrace() is not self.on_call
        sys.settrace(self.earlier)

    def is_the_users(self, file: str) -> bool:
        folder = os.path.dirname(os.path.realpath(self.file)) + os.sep
        is_installed = "-packages" in file or file.startswith(
            (os.path.dirname(os.__file__), os.path.dirname(__file__))
        )
        is_near = file.endswith(".py") and os.path.realpath(file).startswith(folder)
        return file == self.file or is_near and not is_installed

    def meet(self, frame: FrameType) -> Routine | None:
        code, file, routine = frame.f_code, frame.f_code.co_filename, None
        if self.is_the_users(file):
            if file not in self.sources:
                self.sources[file] = Source("".join(linecache.getlines(file, frame.f_globals)))
            function = self.sources[file].by_place.get((code.co_firstlineno, code.co_name))
            if function and function.is_recursive:
                routine = Routine(function, frame)
        self.codes.append(code)
        self.routines[id(code)] = routine
        return routine

    def called(self, frame: FrameType, event: str, _: object) -> Any:
        try:
            routine = self.routines[id(frame.f_code)]
        except KeyError:
            routine = self.meet(frame)
        if routine is None:
            return None
        path, running = self.path, self.running
        if routine.is_generator and frame.f_trace is not None:
            is_known = id(frame) in self.paused
            running.append(self.paused.pop(id(frame)) if is_known else self.abandoned(routine))
            return self.on_event
        while len(path) > len(running) or path and path[-1] is not running[-1]:
            self.abandon()
        if not self.camera.film and not routine.is_generator:
            return self.glimpse(routine, frame)
        if not path:
            self.begin(routine, frame)
        live, caller = routine.values(frame), frame.f_back
        while caller and caller.f_code.co_filename != routine.file:
            caller = caller.f_back
        call = Call(
            routine, caller.f_lineno if caller else 0, live, self.camera.shoot(live), self.calls
        )
        if routine.picks and caller and caller.f_code is frame.f_code and self.camera.film:
            own = caller.f_locals
            call.picked = self.camera.shoot([own.get(it) for it in routine.picks])
        if routine.saves and path:
            self.look_for_saves(path[-1], routine, live)
        if self.leftovers.pending:
            self.leftovers.goes_on()
        self.repeats.entered(call, id(frame.f_locals.get("self")) if routine.is_method else 0)
        self.calls += 1
        self.tree.open(call)
        path.append(call)
        running.append(call)
        frame.f_trace_lines = False
        return self.on_event

    def glimpse(self, routine: Routine, frame: FrameType) -> Any:
        """A call that is only counted, with its plain arguments, its result and any solution."""
        if self.examined is None:
            self.examined = self.calls
            self.count_outermost()
            self.repeats.end(self.calls)
            self.outermost = None
        own = frame.f_locals
        call = Call(
            routine, 0, [], self.camera.shoot([own.get(it) for it in routine.arguments]), self.calls
        )
        self.look_in_holders()
        self.calls += 1
        self.tree.open(call)
        self.path.append(call)
        self.running.append(call)
        frame.f_trace_lines = False
        return self.on_event

    def look_in_holders(self) -> None:
        for address, holder in self.holders.items():
            if len(holder) > self.lengths[address] and self.path:
                self.answered(self.path[-1], holder[-1])
            self.lengths[address] = len(holder)

    def begin(self, routine: Routine, frame: FrameType) -> None:
        """A call from outside the recursion."""
        self.count_outermost()
        self.outermost = routine, self.calls
        self.leftovers.pending.clear()
        self.repeats.forget()
        routine.cells = helpers_cells(frame)
        live = routine.values(frame)
        self.lengths = {id(live[it]): size(live[it]) for it, _, _ in routine.saves}

    def count_outermost(self) -> None:
        if self.outermost:
            self.calls_of[self.outermost[0]] += self.calls - self.outermost[1]

    def abandoned(self, routine: Routine) -> Call:
        call = Call(routine, 0, [], (), 0)
        call.is_open = False
        return call

    def abandon(self) -> None:
        """Closes a generator that has yielded, as the run goes on without it."""
        self.path.pop().is_open = False
        self.tree.close()

    def answered(self, call: Call, answer: Any) -> None:
        if call.answer is None:
            call.answer = self.camera.shoot([answer])
            self.tree.solve()

    def look_for_saves(self, call: Call, routine: Routine, live: list[Any]) -> None:
        """Whatever has been saved since the last event, this call has saved."""
        for into, place, line in routine.saves:
            holder = live[into]
            if not isinstance(holder, list | dict | set):
                continue
            length, is_new = len(holder), len(holder) > self.lengths.get(id(holder), len(holder))
            if len(self.lengths) < WHOLE:
                self.lengths[id(holder)] = length
            if length > LONGEST_SHOWN and holder is not live[place]:
                self.camera.ignore(holder)
            items = holder.values() if isinstance(holder, dict) else holder
            # A short holder may be the best so far, with its cost.
            saved = [holder] if holder is live[place] else list(items) if length <= 4 else []
            if is_new and holder is not live[place] and not isinstance(items, set):
                saved = [next(reversed(items))]
                if isinstance(holder, list):
                    self.answered(call, saved[0])
                    if len(self.holders) < 4 and id(holder) in self.lengths:
                        self.holders[id(holder)] = holder
            for it in saved:
                self.aliases.saved(routine, line, it, live[place], routine.names[place])

    def event(self, frame: FrameType, event: str, value: Any) -> Any:
        call = self.running[-1]
        if event == "exception":
            if value[0] is not StopIteration:
                call.error, call.raised_at = value[0].__name__, frame.f_lasti
            return self.on_event
        routine, path = call.routine, self.path
        self.running.pop()
        if not call.is_open:
            return self.on_event
        if routine.instructions[frame.f_lasti] in RETURNS:
            call.error = ""
        elif routine.is_generator and call.raised_at != frame.f_lasti:
            self.paused[id(frame)] = call
            self.yielded(call, frame, value)
            return self.on_event
        while path[-1] is not call:
            self.abandon()
        live, call.live, call.last_line = call.live, [], frame.f_lineno
        call.result = value if type(value) is int else self.camera.shoot([value])[0]
        if self.examined is None:
            self.examine(call, live, frame, value)
        else:
            self.look_in_holders()
            if (
                call.last_line in routine.reporting_lines
                or value is True
                and call.first + 1 == self.calls
            ):
                self.answered(call, ...)
        call.is_open = False
        path.pop()
        self.tree.close()
        if not path:
            self.aliases.review()
        return None

    def yielded(self, call: Call, frame: FrameType, value: Any) -> None:
        for place, line in call.routine.returns:
            if line == frame.f_lineno:
                self.aliases.saved(
                    call.routine, line, value, call.live[place], call.routine.names[place]
                )
        if call is self.path[-1] and call.first + 1 == self.calls:
            self.answered(call, value)

    def examine(self, call: Call, live: list[Any], frame: FrameType, value: Any) -> None:
        """A call that has ended."""
        routine = call.routine
        if routine.paths:
            live[len(routine.arguments) :] = routine.outer(frame)
        call.after = call.before if routine.changes_nothing else self.camera.shoot(live)
        if call.key is not None:
            self.repeats.returned(call, self.calls)
        if call.error:
            return
        if routine.saves:
            self.look_for_saves(call, routine, live)
        for place, line in routine.returns:
            if line == call.last_line and value is not live[place]:
                self.aliases.saved(routine, line, value, live[place], routine.names[place])
        if routine.choices:
            self.leftovers.returned(call, value)
        is_first_yes = value is True and routine.stops_early and call.first + 1 == self.calls
        if is_first_yes or call.last_line in routine.reporting_lines:
            chosen = (
                [it for it, _ in routine.choices]
                or routine.changed
                or range(len(routine.arguments))
            )
            whole = max(
                (live[it] for it in chosen),
                key=lambda it: (isinstance(it, list), size(it)),
                default=value,
            )
            self.answered(call, whole)

    def recording(self, failure: BaseException | None) -> Recording:
        self.count_outermost()
        self.aliases.review()
        while self.path and not failure and not self.is_lost and not self.running:
            self.abandon()
        findings = [*self.leftovers.found.values(), *self.aliases.found.values()]
        # A state that is damaged says little of what a memo would save.
        if not findings:
            findings = self.repeats.findings(self.calls_of, self.examined is None)
        findings.sort(key=lambda it: (it.file, it.line))
        rows = self.tree.finish()
        file = rows[1][1].routine.file if len(rows) > 1 else self.file
        preface = {
            "title": self.title,
            "source": self.sources[file].text if file in self.sources else "",
            "findings": [
                {"line": it.line, "message": it.message} for it in findings if it.file == file
            ],
            "stopped": cause(failure, self.is_lost),
        }
        return Recording(preface, rows, Teller([it[1] for it in rows[1:]], file).tell, findings)


def size(value: Any) -> int:
    return len(value) if isinstance(value, list | dict | set | tuple | str) else 0


def cause(failure: BaseException | None, is_lost: bool) -> str:
    """To follow "cut short by"."""
    if isinstance(failure, KeyboardInterrupt):
        return "Ctrl-C"
    if isinstance(failure, RecursionError):
        return "recursion that went too deep, so look for a missing base case"
    if failure:
        return f"{type(failure).__name__}: {failure}".rstrip(": ")
    return "an error or a debugger that ended the recording, though the program went on" * is_lost
