"""Turns the calls that were kept into the events that the player reads."""

from ._calls import Call, Routine
from ._recording import Event
from ._snapshots import Snapshot, kind, short, shown

# In the tree, an argument that is longer than this is left out.
LONGEST_IN_A_LABEL = 18

# The characters of all the variables together. Past that, lists are shown only for solutions.
ROOM = 3_000_000


class Teller:
    def __init__(self, calls: list[Call], file: str) -> None:
        self.file, self.room = file, ROOM
        first: dict[Routine, tuple[Snapshot, ...]] = {}
        self.varying: set[tuple[Routine, int]] = set()
        self.long: set[tuple[Routine, int]] = set()
        for call in calls:
            usual = first.setdefault(call.routine, call.before)
            for place, value in enumerate(call.before[: len(call.routine.arguments)]):
                own = call.routine, place
                if value != usual[place] and value is not ...:
                    self.varying.add(own)
                if own not in self.long and kind(value) and len(short(value)) > LONGEST_IN_A_LABEL:
                    self.long.add(own)

    def state(self, call: Call, values: Snapshot) -> Event | None:
        if self.room < 0 and not call.answer:
            values = [... if kind(it) else it for it in values or ()]
        state = dict(zip(call.routine.names, map(shown, values or ()), strict=False))
        self.room -= len(str(state))
        return state or None

    def tell(self, call: Call) -> tuple[list[Event], Event]:
        routine, is_here = call.routine, call.routine.file == self.file
        given = list(zip(routine.arguments, call.before, strict=False))
        telling = [it for it in range(len(given)) if (routine, it) in self.varying]
        telling = [it for it in telling if (routine, it) not in self.long] or [
            it for it, own in enumerate(given) if not kind(own[1])
        ]
        label = ", ".join(short(given[it][1], LONGEST_IN_A_LABEL) for it in telling)
        label = f"{routine.name}({label})"
        if call.picked:
            label = f"{', '.join(routine.picks)} = {', '.join(short(it, 12) for it in call.picked)}"
        begun = {
            "call": f"{routine.name}({', '.join(f'{name}={short(it, 40)}' for name, it in given)})",
            "label": label,
            "line": call.line * is_here,
            "state": self.state(call, call.before),
        }
        result = None if call.result is None else shown(call.result)
        ended: Event = {"raise": call.error} if call.error else {"return": result}
        ended["line"] = call.last_line * is_here
        if call.after != call.before:
            ended["state"] = self.state(call, call.after)
        return [begun, *({"solution": shown(it)} for it in call.answer or ())], ended
