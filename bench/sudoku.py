"""The table for `lopper sudoku`."""

from collections.abc import Iterator
from functools import partial

from .harness import Bench, Row, ratio, require, rounded, run

# Each set is repeated until starting a process is a negligible part of the time.
SETS = [
    ("17 clues", "17-clue-2000.txt", 50),
    ("top1465", "top1465.txt", 25),
    ("Forum hardest, 1106", "hardest-1106.txt", 15),
    ("Forum hardest, 1905", "hardest-1905-11plus-1000.txt", 8),
]


def table(bench: Bench) -> Iterator[Row]:
    yield "Puzzles", "Solved a second", "Ratio to the `sudoku` crate", "Ratio to tdoku", "Memory"
    for name, file, copies in SETS:
        lines = (bench.data / "sudoku" / file).read_text().replace("0", ".").splitlines()
        puzzles = [line for line in lines if line and not line.startswith("#")] * copies
        path = bench.write(file, "\n".join(puzzles) + "\n")
        words = ("sudoku", path, "--threads", 1)
        ours, crate, tdoku = bench.race(
            partial(run, bench.program, *words),
            partial(run, "sudoku-crate", stdin=path),
            partial(run, "tdoku", 1, stdin=path),
        )
        # Every puzzle of these sets has just one solution, which ends each program's line.
        first, *others = ([line[-81:] for line in it.output.split()] for it in (ours, crate, tdoku))
        require(len(first) == len(puzzles), f"lopper left some of {file} unsolved")
        require(all(other == first for other in others), f"the solutions of {file} differ")
        rate = rounded(len(puzzles) / ours.seconds)
        yield name, rate, ratio([crate], [ours]), ratio([tdoku], [ours]), bench.peak_memory(*words)
