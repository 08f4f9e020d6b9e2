"""The tables for the 15-puzzle and the other small problems, beside plain searches in C."""

import itertools
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from .harness import (
    Bench,
    Row,
    Run,
    Word,
    duration,
    how_many_finished,
    require,
    rounded,
    run,
    totals,
)
from .queens import is_placement

GOAL = [*range(1, 16), 0]


def solvable_boards() -> Iterator[list[int]]:
    rng = random.Random(1)
    while True:
        board = rng.sample(GOAL, len(GOAL))
        inversions = sum(a > b > 0 for a, b in itertools.combinations(board, 2))
        if (inversions + board.index(0) // 4) % 2 == 1:
            yield board


def reaches_goal(start: list[int], moves: str) -> bool:
    board = start.copy()
    for move in moves:
        blank = board.index(0)
        row = blank // 4 + (move == "D") - (move == "U")
        column = blank % 4 + (move == "R") - (move == "L")
        if not (0 <= row < 4 and 0 <= column < 4):
            return False
        board[blank], board[4 * row + column] = board[4 * row + column], 0
    return board == GOAL


def slide(bench: Bench, board: list[int]) -> tuple[Run, Run]:
    rows = (" ".join(map(str, board[first : first + 4])) for first in range(0, 16, 4))
    ours = bench.solve("tiles", bench.write("board.txt", "\n".join(rows)))
    theirs = run("plain-tiles", *board, limit=bench.limit)
    if ours.finished:
        moves = ours.json["solutions"][0]
        require(reaches_goal(board, moves), f"lopper's moves do not solve {board}")
        agrees = not theirs.finished or int(theirs.output) == len(moves)
        require(agrees, f"the programs disagree about the fewest moves for {board}")
    return ours, theirs


def tiles(bench: Bench) -> Iterator[Row]:
    yield "Program", "Boards solved", "Median", "Total", "Ratio"
    pairs = [slide(bench, board) for board in itertools.islice(solvable_boards(), 15)]
    times = list(zip(*pairs, strict=True))
    for name, runs in zip(("lopper", "Plain IDA\\*"), times, strict=True):
        yield name, how_many_finished(runs), *totals(runs, times[0])


def is_knights_tour(squares: Sequence[Sequence[int]], side: int) -> bool:
    board = list(itertools.product(range(1, side + 1), repeat=2))
    leaps = (abs((a[0] - b[0]) * (a[1] - b[1])) for a, b in itertools.pairwise(squares))
    return sorted(map(tuple, squares)) == board and all(leap == 2 for leap in leaps)


def subsets_with_sum(weights: Sequence[int], target: int) -> int:
    """Counts them by meeting in the middle."""
    halves = []
    for half in weights[::2], weights[1::2]:
        sums = [0]
        for weight in half:
            sums += [total + weight for total in sums]
        halves.append(Counter(sums))
    return sum(ways * halves[1][target - total] for total, ways in halves[0].items())


# A description, lopper's arguments, and a test of its JSON.
Case = tuple[str, list[Word], Callable[[Any], bool]]


def counts(expected: int) -> Callable[[Any], bool]:
    return lambda result: int(result["count"]) == expected


def cases(bench: Bench) -> Iterator[Case]:
    n = 1_000_000
    yield (
        f"`queens {n} --any`",
        ["queens", n, "--any"],
        lambda result: is_placement(result["solutions"][0], n),
    )
    yield (
        "`knight 100x100`",
        ["knight", "100x100"],
        lambda result: is_knights_tour(result["solutions"][0], 100),
    )
    # These two counts are published, as OEIS A165134 and in task 1625 of the CSES Problem Set.
    yield "`knight 6x6 --count`", ["knight", "6x6", "--count"], counts(6_637_920)
    yield "`grid-paths --count`, with 48 `?`", ["grid-paths", "?" * 48, "--count"], counts(88_418)

    weights = random.Random(1).choices(range(1, 10**9), k=40)
    target = sum(weights) // 2
    yield (
        "`subset-sum --count`, with 40 weights up to 10⁹",
        ["subset-sum", "--target", target, *weights, "--count"],
        counts(subsets_with_sum(weights, target)),
    )
    yield (
        "`word-search` for 35 A's and a B, in a 6 × 6 grid of A's",
        ["word-search", bench.write("grid.txt", "AAAAAA\n" * 6), "A" * 35 + "B"],
        counts(0),
    )
    yield (
        "`regex '(a+)+b'`, on a million a's",
        ["regex", "(a+)+b", "--text-file", bench.write("text.txt", "a" * 1_000_000)],
        lambda result: bool(result["status"] == "unsatisfiable"),
    )


def others(bench: Bench) -> Iterator[Row]:
    yield "Command", "Time", "In baselines", "Memory"
    for name, words, is_right in cases(bench):
        ours, baseline = bench.race(partial(bench.solve, *words), partial(run, "plain-queens", 14))
        require(ours.finished and is_right(ours.json), f"no right answer from {name}")
        memory = bench.peak_memory(*words, "--threads", 1)
        yield name, duration(ours), rounded(ours.seconds / baseline.seconds), memory
