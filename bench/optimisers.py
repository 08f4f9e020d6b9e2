"""The table for `color`, `tsp`, `knapsack` and `jobs`, beside CP-SAT."""

import itertools
import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from . import cp_sat
from .harness import Bench, Row, Run, Timed, compared, require


@dataclass(frozen=True)
class Instance:
    command: str
    path: Path
    model: Any
    # The value of one of lopper's solutions, or None if it breaks a rule.
    evaluate: Callable[[list[int]], int | None]


def graph(path: Path) -> Instance:
    rows = [line.split() for line in path.read_text().splitlines() if line.strip()]
    vertices = next(int(row[2]) for row in rows if row[0] == "p")
    edges = [(int(row[1]) - 1, int(row[2]) - 1) for row in rows if row[0] == "e"]
    neighbours = [set[int]() for _ in range(vertices)]
    for a, b in edges:
        neighbours[a].add(b)
        neighbours[b].add(a)

    def colours_used(colours: list[int]) -> int | None:
        return len(set(colours)) if all(colours[a] != colours[b] for a, b in edges) else None

    return Instance("color", path, cp_sat.colouring(neighbours), colours_used)


def tsplib_distances(text: str) -> list[list[int]]:
    """Reads a full matrix, or coordinates of the types EUC_2D and ATT."""
    words = text.replace(":", " ").split()
    n = int(words[words.index("DIMENSION") + 1])
    if "FULL_MATRIX" in words:
        entries = words[words.index("EDGE_WEIGHT_SECTION") + 1 :]
        return [[int(it) for it in entries[row * n : (row + 1) * n]] for row in range(n)]
    entries = words[words.index("NODE_COORD_SECTION") + 1 :]
    cities = [(float(entries[3 * i + 1]), float(entries[3 * i + 2])) for i in range(n)]
    if "ATT" in words:
        return [[math.ceil(math.dist(a, b) / math.sqrt(10)) for b in cities] for a in cities]
    return [[int(math.dist(a, b) + 0.5) for b in cities] for a in cities]


def cities(path: Path) -> Instance:
    distances = tsplib_distances(path.read_text())

    def length(tour: list[int]) -> int | None:
        if sorted(tour) != list(range(1, len(distances) + 1)):
            return None
        return sum(distances[a - 1][b - 1] for a, b in itertools.pairwise([*tour, tour[0]]))

    return Instance("tsp", path, cp_sat.tour(distances), length)


def knapsack(path: Path) -> Instance:
    n, capacity, *numbers = map(int, path.read_text().split())
    items = list(zip(numbers[: 2 * n : 2], numbers[1 : 2 * n : 2], strict=True))

    def value(taken: list[int]) -> int | None:
        values, weights = zip(*(items[item - 1] for item in set(taken)), strict=True)
        return sum(values) if sum(weights) <= capacity else None

    return Instance("knapsack", path, cp_sat.knapsack(items, capacity), value)


def inversely_correlated(bench: Bench, n: int) -> Instance:
    """Pisinger's class in which each weight is the value plus a tenth of its range."""
    values = random.Random(1).choices(range(1, 1001), k=n)
    capacity = (sum(values) + 100 * n) // 2
    rows = "".join(f"{value} {value + 100}\n" for value in values)
    return knapsack(bench.write("items.txt", f"{n} {capacity}\n{rows}"))


def random_jobs(bench: Bench, n: int, *, correlated: bool) -> Instance:
    """Times are 1 to 100. Deadlines lie between a fifth and three fifths of the total time."""
    rng = random.Random(1)
    times = rng.choices(range(1, 101), k=n)
    deadlines = rng.choices(range(sum(times) // 5, 3 * sum(times) // 5), k=n)
    penalties = [time + 20 if correlated else rng.randint(1, 100) for time in times]
    jobs = list(zip(penalties, deadlines, times, strict=True))

    def penalty(taken: list[int]) -> int | None:
        chosen = sorted((jobs[job - 1] for job in set(taken)), key=lambda job: job[1])
        ends = itertools.accumulate(time for _, _, time in chosen)
        if any(end > deadline for end, (_, deadline, _) in zip(ends, chosen, strict=True)):
            return None
        return sum(penalties) - sum(saved for saved, _, _ in chosen)

    rows = "".join(" ".join(map(str, job)) + "\n" for job in jobs)
    path = bench.write("jobs.txt", f"penalty deadline time\n{rows}")
    return Instance("jobs", path, cp_sat.sequencing(jobs), penalty)


def instances(bench: Bench) -> Iterator[tuple[str, Instance]]:
    for name in "myciel5", "queen7_7", "queen8_8", "le450_5a":
        yield name, graph(bench.data / "colouring" / f"{name}.col")
    for name in "bays29", "att48", "berlin52":
        yield name, cities(bench.data / "tsp" / f"{name}.tsp")
    yield "1,000 strongly correlated items", knapsack(bench.data / "knapsack/knapPI_3_1000_1000_1")
    yield "1,000 inversely correlated items", inversely_correlated(bench, 1000)
    yield "1,000 uncorrelated jobs", random_jobs(bench, 1000, correlated=False)
    yield "200 strongly correlated jobs", random_jobs(bench, 200, correlated=True)


def table(bench: Bench) -> Iterator[Row]:
    yield "Instance", "Optimum", "lopper", "CP-SAT", "Ratio"
    for name, instance in instances(bench):
        contestants: list[Callable[[], Timed]] = [
            partial(bench.solve, instance.command, instance.path),
            # One worker leaves out the cuts against subtours unless asked, and is then far slower.
            partial(cp_sat.solve, instance.model, bench.limit, cuts=instance.command == "tsp"),
        ]
        ours, theirs = bench.race(*contestants)
        assert isinstance(ours, Run) and isinstance(theirs, cp_sat.Result)
        optimum = "unknown"
        if ours.finished:
            value = instance.evaluate(ours.json["solutions"][0])
            require(value == ours.json["value"], f"lopper's solution of {name} is wrong")
            require(ours.json["optimal"], f"lopper has no proof for {name}")
            low, high = sorted((theirs.value, theirs.bound))
            agrees = not theirs.solutions or low <= ours.json["value"] <= high
            require(agrees, f"CP-SAT puts the optimum of {name} between {low} and {high}")
            optimum = f"{value:,}"
        yield f"`{instance.command}`, {name}", optimum, *compared(ours, theirs)
