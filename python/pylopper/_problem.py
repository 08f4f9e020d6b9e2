"""A problem of the user's own, on lopper's engine."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from . import _native
from ._recording import WHOLE, Event, Recording
from ._snapshots import short, shown
from ._solvers import Find, Result

State = TypeVar("State")
Choice = TypeVar("Choice")


class Problem(ABC, Generic[State, Choice]):
    """A backtracking search. It has one state, which `choose` and `undo` change in place."""

    @abstractmethod
    def start(self) -> State:
        """A new state in which nothing is chosen."""

    @abstractmethod
    def candidates(self, state: State) -> Iterable[Choice]:
        """The choices to try next. A leaf has none."""

    def test(self, state: State, choice: Choice) -> bool | str | None:
        """Refuses a choice by returning the reason, or False."""
        return True

    @abstractmethod
    def choose(self, state: State, choice: Choice) -> None:
        """Makes a choice."""

    @abstractmethod
    def undo(self, state: State, choice: Choice) -> None:
        """Takes the last choice back."""

    @abstractmethod
    def is_solution(self, state: State) -> bool:
        """Whether the choices so far are a solution."""

    def cost(self, state: State) -> int:
        """The cost of a solution. A problem that defines this is minimised."""
        return 0

    def lower_bound(self, state: State) -> int | None:
        """No solution below this state costs less."""
        return None

    def show(self, state: State) -> object:
        """What the player shows of a state. A list of rows is drawn as a grid."""
        return state

    def solve(
        self,
        find: Find = "first",
        *,
        time_limit: float | None = None,
        node_limit: int | None = None,
    ) -> Result:
        """Each solution is a copy of the state. With a cost, it finds a cheapest one."""
        return self._search(find, None, node_limit, time_limit)

    def _search(
        self,
        find: Find,
        observer: Callable[[str, Any, Any, str | None], None] | None,
        node_limit: int | None,
        time_limit: float | None,
    ) -> Result:
        minimises = type(self).cost is not Problem.cost
        most = {"first": 1, "unique": 2, "all": 0, "count": 0}.get(find)
        if most is None or minimises and find != "first":
            raise ValueError("find must be first or, without a cost, all, count or unique")
        solutions: list[State] = []
        count, value = 0, None

        def found(state: State, cost: int | None) -> bool:
            nonlocal count, value
            if minimises:
                solutions.clear()
            if find != "count":
                solutions.append(copy.deepcopy(state))
            count, value = 1 if minimises else count + 1, cost
            return minimises or count != most

        status: Any
        status, tried = _native.search(self, minimises, found, observer, node_limit, time_limit)
        return Result(status, solutions, count, tried, value, minimises and status == "solved")

    def record(
        self,
        find: Find = "first",
        *,
        time_limit: float | None = None,
        node_limit: int | None = None,
    ) -> Recording:
        """The same search, as a tree to save or to show in a notebook."""
        tree, camera = _native.Tree(WHOLE), _native.Camera(10**8)
        path: list[str] = []
        nodes: list[list[Event]] = []

        def observe(event: str, state: State, choice: Any, why: str | None) -> None:
            if event == "tried" and why is not None:
                tree.leaf([{"prune": short(camera.shoot([choice])[0]), "why": why}, None])
            elif event == "tried":
                path.append(short(camera.shoot([choice])[0]))
            elif event == "entered":
                view = shown(camera.shoot([self.show(state)])[0])
                nodes.append([{"call": "".join(path[-1:]), "state": view}, {"return": None}])
                tree.open(nodes[-1])
            elif event == "cut":
                nodes[-1][-1] = {"return": "no better"}
            elif event == "solution":
                nodes[-1].insert(1, {"solution": path[:]})
                tree.solve()
            else:
                del path[-1], nodes[-1]
                tree.close()

        result = self._search("count" if find == "all" else find, observe, node_limit, time_limit)
        is_stopped = result.status == "stopped"
        if not is_stopped and not path:
            tree.close()
        preface = {"title": type(self).__name__, "choices": True, "stopped": "a limit" * is_stopped}
        return Recording(preface, tree.finish(), lambda it: (it[:-1], it[-1]), [])
