"""Measures lopper, checks every answer, and prints tables of docs/speed.md."""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from . import (
    counter,
    crosswords,
    minizinc,
    optimisers,
    patterns,
    puzzles,
    queens,
    sudoku,
    timetables,
)
from .harness import Bench, BenchError, Row

# Each function yields the headings of its table, and then the rows.
TABLES: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "counter": counter.against_peers,
    "baseline": counter.against_baseline,
    "threads": counter.threads,
    "long-counts": counter.long_counts,
    "all-queens": queens.all_solutions,
    "blocked-queens": queens.blocked,
    "sudoku": sudoku.table,
    "optimisers": optimisers.table,
    "tiles": puzzles.tiles,
    "puzzles": puzzles.others,
    "minizinc": minizinc.table,
    "crosswords": crosswords.table,
    "best-fills": crosswords.best,
    "timetables": timetables.table,
    "exam-sessions": timetables.competition,
    "slow-patterns": patterns.analysis,
    "lines": patterns.lines,
}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m bench", description=__doc__)
    parser.add_argument("tables", nargs="+", choices=[*TABLES, "all"], help="the tables to print")
    parser.add_argument(
        "--lopper",
        type=Path,
        default=os.environ.get("LOPPER", "target/release/lopper"),
        help="the program to measure (default: $LOPPER, or else target/release/lopper)",
    )
    parser.add_argument(
        "--data",
        type=Path,
        default=os.environ.get("LOPPER_DATA", "bench/data"),
        help="the folder of public instances (default: $LOPPER_DATA, or else bench/data)",
    )
    parser.add_argument(
        "--rounds", type=int, default=5, help="the most rounds of a comparison (default: 5)"
    )
    parser.add_argument(
        "--time-limit",
        type=float,
        default=10,
        metavar="SECONDS",
        help="the time that a solver gets for one hard instance (default: 10)",
    )
    given = parser.parse_args()
    if given.rounds < 1 or given.time_limit <= 0:
        parser.error("--rounds and --time-limit must be positive")
    return given


def print_table(rows: Iterator[Row]) -> None:
    headings = next(rows)
    print("| " + " | ".join(headings) + " |")
    print("|---" + "|--:" * (len(headings) - 1) + "|")
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)


def main() -> int:
    given = arguments()
    failed = False
    for name in TABLES if "all" in given.tables else given.tables:
        began = time.monotonic()
        with tempfile.TemporaryDirectory() as scratch:
            bench = Bench(
                given.lopper.resolve(), given.data, Path(scratch), given.rounds, given.time_limit
            )
            try:
                print_table(TABLES[name](bench))
            except (BenchError, OSError) as error:
                print(f"error in {name}: {error}", file=sys.stderr)
                failed = True
        print(f"\n{name} took {time.monotonic() - began:.0f} s.\n", file=sys.stderr)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
