"""The tables for `lopper queens`, beside general solvers."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from . import cp_sat
from .harness import Bench, Row, Timed, duration, how_many_finished, ratio, require, run, totals


def is_placement(columns: Sequence[int], n: int) -> bool:
    """Whether these columns, from 1, are n queens of which no two attack each other."""
    return sorted(columns) == list(range(1, n + 1)) and all(
        len({column + slope * row for row, column in enumerate(columns)}) == n for slope in (-1, 1)
    )


def flatzinc(n: int) -> str:
    """Three all-different constraints, with the smallest domain first."""
    rows = range(1, n + 1)
    queens = ",".join(f"q{row}" for row in rows)
    lines = [f"var 1..{n}: q{row};" for row in rows]
    for slope in -1, 0, 1:
        offsets = [slope * row for row in rows]
        lines.append(f"constraint all_different_offset({offsets}, [{queens}]);")
    lines.append(f"solve :: int_search([{queens}], first_fail, indomain_min, complete) satisfy;")
    return "\n".join(lines)


def all_solutions(bench: Bench) -> Iterator[Row]:
    yield "Program", "Time", "Ratio"
    n = 12
    model = bench.write("queens.fzn", flatzinc(n))
    ours, gecode = bench.race(
        partial(bench.lopper, "queens", n, "--count", "--threads", 1),
        partial(run, "fzn-gecode", "-a", model),
    )
    google = cp_sat.solve(cp_sat.queens(n), 600, find_all=True)
    counts = {int(ours.json["count"]), gecode.output.count("----------"), google.solutions}
    require(len(counts) == 1, f"the counts differ: {counts}")
    for name, timed in ("lopper", ours), ("Gecode", gecode), ("CP-SAT", google):
        yield name, duration(timed), ratio([timed], [ours])


def solve_blocked(bench: Bench, path: Path) -> tuple[Timed, Timed, Timed]:
    """Gives one board to lopper, CaDiCaL and CP-SAT."""
    n, *numbers = map(int, re.findall(r"\d+", path.read_text()))
    blocks = set(zip(numbers[::2], numbers[1::2], strict=True))
    free = [it for it in itertools.product(range(1, n + 1), repeat=2) if it not in blocks]
    rows, columns = ([list[int]() for _ in range(n)] for _ in range(2))
    diagonals = defaultdict[tuple[int, int], list[int]](list)
    for square, (row, column) in enumerate(free, 1):
        rows[row - 1].append(square)
        columns[column - 1].append(square)
        for slope in -1, 1:
            diagonals[slope, column + slope * row].append(square)

    clauses = rows + columns
    for line in (*rows, *columns, *diagonals.values()):
        clauses.extend([-a, -b] for a, b in itertools.combinations(line, 2))
    text = "".join(" ".join(map(str, clause)) + " 0\n" for clause in clauses)
    formula = bench.write("board.cnf", f"p cnf {len(free)} {len(clauses)}\n{text}")

    ours = bench.solve("queens", "--board", path)
    cadical = run("cadical", "-q", "-n", formula, limit=bench.limit, codes=(10, 20))
    model = cp_sat.exact_cover(len(free), rows + columns, diagonals.values())
    google = cp_sat.solve(model, bench.limit)

    verdicts = [(ours, ours.code == 0), (cadical, cadical.code == 10), (google, google.solutions)]
    solvable = {bool(verdict) for timed, verdict in verdicts if timed.finished}
    require(len(solvable) <= 1, f"the programs disagree about {path.name}")
    for placement in ours.json["solutions"] if ours.finished else []:
        is_right = is_placement(placement, n) and blocks.isdisjoint(enumerate(placement, 1))
        require(is_right, f"lopper's solution of {path.name} is wrong")
    return ours, cadical, google


def blocked(bench: Bench) -> Iterator[Row]:
    yield "Program", "N", "Boards decided", "Median", "Total", "Ratio"
    folder = bench.data / "queens" / "blocked"
    for n in 28, 48:
        boards = sorted(folder.glob(f"blockedqueens.{n}.*.param"))[:20]
        require(bool(boards), f"{folder} has no board of N = {n}")
        times = list(zip(*(solve_blocked(bench, board) for board in boards), strict=True))
        for name, runs in zip(("lopper", "CaDiCaL", "CP-SAT"), times, strict=True):
            yield name, str(n), how_many_finished(runs), *totals(runs, times[0])
