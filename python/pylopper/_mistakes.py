"""Sees the three classic mistakes happen, and words them."""

import gc
import linecache
from collections import Counter
from typing import Any

from . import _native
from ._calls import Call, Routine
from ._habits import Choice
from ._recording import Finding
from ._snapshots import Snapshot, items, kind, short, written

# The most states that are remembered, and the most saved lists that are followed.
MOST_STATES = 200_000
MOST_SAVED = 50

# A memo is advised if it saves this many calls, and this share of them. A search that changes a
# board meets some positions twice by chance, so more is asked of it.
LEAST_SAVED = 10
LEAST_SHARE = (0.5, 0.9)


def quoted(routine: Routine, line: int) -> str:
    return f"`{linecache.getline(routine.file, line).split('  #')[0].strip()}`"


class Leftovers:
    """Choices that are never undone."""

    def __init__(self) -> None:
        self.found: dict[tuple[str, int], Finding] = {}
        self.pending: dict[tuple[str, int], Finding] = {}
        """They count only if the search goes on."""

    def returned(self, call: Call, result: Any) -> None:
        routine = call.routine
        if routine.stops_early and result is not None and result is not False:
            return
        for place, choice in routine.choices:
            before, after, where = (
                call.before[place],
                call.after[place],
                (routine.file, choice.line),
            )
            if before == after or where in self.found or where in self.pending:
                continue
            is_reordered = choice.is_taken and kind(before) is kind(after) is list
            if is_reordered and Counter(items(before)) == Counter(items(after)):
                continue
            if all(it in choice.blanks for _, it in written(before, after)):
                continue
            is_sure = (
                not (choice.has_undo and choice.may_stay) or routine.stops_early and result is False
            )
            if is_sure or not self.sets_a_flag(call):
                (self.found if is_sure else self.pending)[where] = self.finding(call, place, choice)

    def goes_on(self) -> None:
        self.found |= self.pending
        self.pending.clear()

    @staticmethod
    def sets_a_flag(call: Call) -> bool:
        """A search that returns nothing may note its success, and then keep its choices."""
        pairs = zip(call.before, call.after, strict=True)
        return any(
            a != b and a in (None, False, (list, False)) and type(a) is not int for a, b in pairs
        )

    @staticmethod
    def finding(call: Call, place: int, choice: Choice) -> Finding:
        routine, name = call.routine, choice.variable
        before, after = call.before[place], call.after[place]
        change = f"begins with {name} = {short(before)}, and returns with {short(after)}"
        indices, left = written(before, after)[0]
        if indices:
            change = f"returns with {name}{indices} = {short(left)} left behind"
        elif "…" in change and kind(before) is kind(after) in (list, set):
            change = f"begins with {len(items(before))} items in {name}, "
            change += f"and returns with {len(items(after))}"
        given = ", ".join(short(it, 12) for it in call.before[: len(routine.arguments)])
        why, advice = "is never undone", "Undo it after the recursive call."
        if choice.has_undo:
            why = "is not always undone"
            advice = "Look for a return or a continue that skips the undo, or an undo that differs."
        message = (
            f"The choice {quoted(routine, choice.line)} {why}, so later calls still see it. "
            f"The call {routine.name}({given}) {change}. {advice}"
        )
        return Finding("not-undone", choice.line, message, routine.file)


def shares(saved: Any, live: Any) -> bool:
    """Whether what was saved is the collection itself, or has it or one of its rows."""
    if not isinstance(live, list | dict | set):
        return False
    if saved is live:
        return True
    if not isinstance(saved, list | tuple) or not saved:
        return False
    is_row = (
        isinstance(live, list) and bool(live) and isinstance(live[0], list) and saved[0] is live[0]
    )
    return is_row or any(it is live for it in saved[:4])


class Aliases:
    """Lists that are saved as solutions, and then changed."""

    def __init__(self) -> None:
        self.camera = _native.Camera(10**7)
        self.followed: dict[tuple[Routine, int], list[tuple[Any, Snapshot, str]]] = {}
        self.found: dict[tuple[str, int], Finding] = {}

    def saved(self, routine: Routine, line: int, saved: Any, live: Any, name: str) -> None:
        if shares(saved, live):
            own = self.followed.setdefault((routine, line), [])
            if len(own) < MOST_SAVED:
                own.append((saved, self.camera.shoot([saved])[0], name))

    def review(self) -> None:
        for (routine, line), own in self.followed.items():
            for saved, then, name in own:
                now = self.camera.shoot([saved])[0]
                if now != then and (routine.file, line) not in self.found:
                    if routine.is_generator and not self.is_collected(saved):
                        break
                    self.found[routine.file, line] = self.finding(routine, line, name, then, now)
        self.followed.clear()

    @staticmethod
    def is_collected(saved: Any) -> bool:
        """A list that is yielded does no harm if each is used before the next comes."""
        holders = (it for it in gc.get_referrers(saved) if type(it) is list)
        return any(sum(it is saved for it in holder) > 1 for holder in holders)

    @staticmethod
    def finding(routine: Routine, line: int, name: str, then: Snapshot, now: Snapshot) -> Finding:
        has_rows = kind(then) is list and any(kind(it) is list for it in items(then))
        copy = f"[row[:] for row in {name}]" if has_rows else f"{name}.copy()"
        what = f"{name} or its rows" if has_rows else f"{name} itself"
        message = (
            f"{quoted(routine, line)} saves {what}, and not a copy, so the solution changes as the "
            f"search goes on. What was {short(then)} ends as {short(now)}. Save {copy} instead."
        )
        return Finding("shared-list", line, message, routine.file)


class Repeats:
    """States that are searched again. A memo would answer each such call at once."""

    def __init__(self) -> None:
        self.results: dict[Snapshot, Snapshot] = {}
        self.within: Call | None = None
        """The outermost call that is a repeat."""
        self.saved: Counter[Routine] = Counter()
        self.example: dict[Routine, tuple[int, Snapshot]] = {}
        self.unsteady: set[Routine] = set()
        """Those whose result depends on something that is not seen."""

    def entered(self, call: Call, owner: int) -> None:
        routine, before = call.routine, call.before
        if routine.can_memoize and self.within is None:
            key = (
                routine,
                owner,
                *before[: len(routine.arguments)],
                *[before[it] for it in routine.changed],
            )
            if ... in key:
                return
            # A board takes too much memory to keep for each state.
            call.key = hash(key) if routine.changed else key
            if call.key in self.results:
                self.within = call

    def returned(self, call: Call, calls: int) -> None:
        key, routine = call.key, call.routine
        if call is self.within:
            self.within = None
            self.saved[routine] += calls - call.first - 1
            if self.results[key] != call.result:
                self.unsteady.add(routine)
            if calls - call.first - 1 > self.example.get(routine, (0,))[0]:
                self.example[routine] = calls - call.first - 1, call.before
        elif key is not None and len(self.results) < MOST_STATES:
            self.results[key] = call.result

    def end(self, calls: int) -> None:
        """No later call is examined."""
        if self.within:
            self.saved[self.within.routine] += calls - self.within.first - 1
        self.forget()

    def forget(self) -> None:
        self.results.clear()
        self.within = None

    def findings(self, calls: Counter[Routine], is_whole: bool) -> list[Finding]:
        found = []
        for routine, saved in self.saved.items():
            total = max(calls[routine], saved + 1) if routine in calls else calls.total()
            least = max(LEAST_SAVED, total * LEAST_SHARE[bool(routine.changed)])
            if saved < least or routine in self.unsteady or routine not in self.example:
                continue
            below, values = self.example[routine]
            example = ", ".join(short(it, 24) for it in values[: len(routine.arguments)])
            advice = "keep each result in a dict"
            if routine.has_a_memo:
                advice = "see that each result goes into your table, and is looked up there first"
            elif all(kind(it) in (None, tuple) for it in values[: len(routine.arguments)]):
                advice += ", or use functools.cache"
            message = (
                f"{routine.name} searches the same state many times. For one, it searches "
                f"{routine.name}({example}) again, with {below:,} calls below it. A memo would "
                f"save {saved:,} of the {'' if is_whole else 'first '}{total:,} calls: {advice}."
            )
            found.append(Finding("repeated-state", routine.line, message, routine.file))
        return found
