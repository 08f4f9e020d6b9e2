"""The usual models of lopper's problems for the CP-SAT solver of OR-Tools, on one worker.

Each time is the solver's own. It leaves out starting Python and building the model.
"""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ortools.sat.python import cp_model

from .harness import Timed, require


@dataclass(frozen=True)
class Result(Timed):
    solutions: int
    # For an optimisation that found a solution: its value, and a value that none can beat.
    value: int
    bound: int


class Tally(cp_model.CpSolverSolutionCallback):  # type: ignore[misc]
    solutions = 0

    def on_solution_callback(self) -> None:
        self.solutions += 1


def solve(model: Any, limit: float, *, find_all: bool = False, cuts: bool = False) -> Result:
    solver, tally = cp_model.CpSolver(), Tally()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = limit
    solver.parameters.enumerate_all_solutions = find_all
    if cuts:
        solver.parameters.linearization_level = 2
    status = solver.solve(model, tally)
    require(status != cp_model.MODEL_INVALID, f"CP-SAT refused a model: {model.validate()}")
    finished = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    value, bound = round(solver.objective_value), round(solver.best_objective_bound)
    return Result(solver.wall_time, finished, tally.solutions, value, bound)


def queens(n: int) -> Any:
    model = cp_model.CpModel()
    columns = [model.new_int_var(1, n, "") for _ in range(n)]
    for slope in -1, 0, 1:
        model.add_all_different(column + slope * row for row, column in enumerate(columns))
    return model


def exact_cover(squares: int, full: Iterable[list[int]], optional: Iterable[list[int]]) -> Any:
    """Exactly one square of each full line, and at most one of each other. They count from 1."""
    model = cp_model.CpModel()
    taken = [model.new_bool_var("") for _ in range(squares)]
    for line in full:
        model.add_exactly_one(taken[square - 1] for square in line)
    for line in optional:
        model.add_at_most_one(taken[square - 1] for square in line)
    return model


def colouring(neighbours: Sequence[set[int]]) -> Any:
    """A greedy colouring limits the colours, and a greedy clique takes the first of them."""
    order = sorted(range(len(neighbours)), key=lambda vertex: -len(neighbours[vertex]))
    greedy: dict[int, int] = {}
    clique: list[int] = []
    for vertex in order:
        near = {greedy.get(other) for other in neighbours[vertex]}
        greedy[vertex] = next(colour for colour in itertools.count() if colour not in near)
        if neighbours[vertex].issuperset(clique):
            clique.append(vertex)

    model = cp_model.CpModel()
    used = [model.new_bool_var("") for _ in set(greedy.values())]
    has = [[model.new_bool_var("") for _ in used] for _ in neighbours]
    for vertex, others in enumerate(neighbours):
        model.add_exactly_one(has[vertex])
        for colour, mine in enumerate(has[vertex]):
            model.add_implication(mine, used[colour])
            for other in others:
                if other < vertex:
                    model.add_implication(mine, ~has[other][colour])
    for colour, vertex in enumerate(clique):
        model.add(has[vertex][colour] == 1)
    for earlier, later in itertools.pairwise(used):
        model.add_implication(later, earlier)
    model.minimize(sum(used))
    return model


def tour(distances: Sequence[Sequence[int]]) -> Any:
    model = cp_model.CpModel()
    pairs = itertools.permutations(range(len(distances)), 2)
    arcs = [(start, end, model.new_bool_var("")) for start, end in pairs]
    model.add_circuit(arcs)
    model.minimize(sum(distances[start][end] * taken for start, end, taken in arcs))
    return model


def knapsack(items: Sequence[tuple[int, int]], capacity: int) -> Any:
    model = cp_model.CpModel()
    choices = [(value, weight, model.new_bool_var("")) for value, weight in items]
    model.add(sum(weight * taken for _, weight, taken in choices) <= capacity)
    model.maximize(sum(value * taken for value, _, taken in choices))
    return model


def sequencing(jobs: Sequence[tuple[int, int, int]]) -> Any:
    """The chosen jobs run in order of deadline, so each deadline limits the work that is due."""
    model = cp_model.CpModel()
    penalties, previous_end = [], 0
    for penalty, deadline, time in sorted(jobs, key=lambda job: job[1]):
        chosen = model.new_bool_var("")
        penalties.append(penalty * (1 - chosen))
        end = model.new_int_var(0, deadline, "")
        model.add(end == previous_end + time * chosen)
        previous_end = end
    model.minimize(sum(penalties))
    return model
