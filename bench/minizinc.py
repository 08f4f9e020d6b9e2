"""The table for `lopper flatzinc`."""

import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .harness import Bench, Row, Run, require, rounded, run


def verdict(solver: Path, flat: Path, result: Run, scratch: Path) -> list[str]:
    """The optimum and the end of a run, which are the same for every right answer."""
    printed = scratch / "printed"
    printed.write_text(result.output)
    lines = run("minizinc", "--ozn-file", flat.with_suffix(".ozn"), stdin=printed).output.split(
        "\n"
    )
    require(result.finished, f"{solver.stem} did not finish")
    return [line for line in lines if line.startswith(("_objective", "=====", "-----"))]


def table(bench: Bench) -> Iterator[Row]:
    yield "Models", "Least ratio", "Geometric mean", "Greatest ratio"
    folder = bench.data / "minizinc"
    run(bench.program, "minizinc", bench.scratch)
    solvers = [bench.scratch / "lopper.msc", folder / "gecode.msc"]
    flats = [bench.scratch / "ours.fzn", bench.scratch / "theirs.fzn"]
    ratios = []
    for line in Path(__file__).with_suffix(".txt").read_text().splitlines()[1:]:
        files = [folder / name for name in line.split()]
        for solver, flat in zip(solvers, flats, strict=True):
            outputs = ("--fzn", flat, "--ozn", flat.with_suffix(".ozn"), "--output-objective")
            run("minizinc", "--solver", solver, "-c", "--output-mode", "dzn", *outputs, *files)
        runs = bench.race(
            partial(run, bench.program, "flatzinc", flats[0], limit=bench.limit),
            partial(run, "fzn-gecode", flats[1], limit=bench.limit),
        )
        ours, theirs = (
            verdict(*it, bench.scratch) for it in zip(solvers, flats, runs, strict=True)
        )
        require(ours == theirs, f"the answers to {line} differ")
        ratios.append((runs[1].seconds / runs[0].seconds, files[0].parent.name))
    least, most = (f"{rounded(ratio)} ({name})" for ratio, name in (min(ratios), max(ratios)))
    yield str(len(ratios)), least, rounded(statistics.geometric_mean(it[0] for it in ratios)), most
