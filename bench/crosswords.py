"""The tables for `lopper crossword`, beside ingrid_core."""

import json
import re
import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .harness import Bench, Row, Run, Word, ratio, require, run, totals

LISTS = ["american-english", "american-english-huge"]
INGRID_GRIDS = ["cryptic", "themed", "themed-seeded", "themeless", "themeless-seeded"]
WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday"]

Grid = list[str]


def grids(data: Path) -> list[Grid]:
    """Five grids from ingrid_core, and the first 20 weekday patterns of the New York Times."""
    patterns = []
    for path in sorted((data / "nyt" / "2015").glob("*/*.json")):
        puzzle = json.loads(path.read_text())
        if puzzle["dow"] in WEEKDAYS and puzzle["size"] == {"cols": 15, "rows": 15}:
            squares = "".join("#" if square == "." else "." for square in puzzle["grid"])
            patterns.append(re.findall(".{15}", squares))
    require(len(patterns) >= 20, f"{data / 'nyt' / '2015'} has fewer than 20 weekday puzzles")
    texts = [(data / "crossword" / f"{name}.txt").read_text() for name in INGRID_GRIDS]
    return [text.split() for text in texts] + patterns[:20]


def entries(grid: Grid) -> list[str]:
    lines = grid + ["".join(column) for column in zip(*grid, strict=True)]
    return [entry for line in lines for entry in line.split("#") if len(entry) > 1]


def is_fill(fill: Grid, grid: Grid, words: set[str]) -> bool:
    """The givens stay, no entry repeats, and each is in the list unless it was given whole."""
    # A square that is in no entry stays empty.
    if not re.fullmatch("/".join(grid).replace(".", "[a-z.]"), "/".join(fill)):
        return False
    found, given = entries(fill), {entry for entry in entries(grid) if "." not in entry}
    return len(set(found)) == len(found) and set(found) <= words | given


def fill(bench: Bench, grid: Grid, words: set[str], word_list: Path) -> tuple[Run, Run]:
    path = bench.write("grid.txt", "\n".join(grid) + "\n")
    ours = bench.solve("crossword", path, "--words", word_list, "--endings", "none")
    theirs = run("ingrid_core", path, "--wordlist", word_list, limit=bench.limit, codes=(0, 1))
    require(theirs.code != 1 or "Unfillable" in theirs.errors, f"ingrid_core: {theirs.errors}")
    if ours.finished and theirs.finished:
        require(ours.code == theirs.code, f"the programs disagree about {grid}")
    for rows in ours.json["solutions"] if ours.finished else []:
        require(is_fill([row.lower() for row in rows], grid, words), f"a wrong fill: {rows}")
    return ours, theirs


def table(bench: Bench) -> Iterator[Row]:
    yield "Program", "Words", "Filled", "No fill", "Out of time", "Median", "Total", "Ratio"
    for file in LISTS:
        text = (Path("/usr/share/dict") / file).read_text()
        words = {word.lower() for word in text.split() if word.isascii() and word.isalpha()}
        word_list = bench.write("words.txt", "".join(f"{word};50\n" for word in sorted(words)))
        pairs = [fill(bench, grid, words, word_list) for grid in grids(bench.data)]
        times = list(zip(*pairs, strict=True))
        for name, runs in zip(("lopper", "ingrid_core"), times, strict=True):
            codes = [it.code if it.finished else None for it in runs]
            outcomes = [str(codes.count(code)) for code in (0, 1, None)]
            yield name, f"{len(words):,}", *outcomes, *totals(runs, times[0])


def best(bench: Bench) -> Iterator[Row]:
    """The mean score of the entries that are not given. Only `--best` uses all its time."""
    word_list = bench.data / "crossword" / "spreadthewordlist.dict"
    rows = (line.split(";") for line in word_list.read_text().splitlines())
    scores = {row[0].lower(): int(row[1]) for row in rows}

    def mean(grid: Grid, rows: Grid) -> str:
        if not rows:
            return "no fill"
        filled = [row.lower() for row in rows]
        require(is_fill(filled, grid, set(scores)), f"a wrong fill: {rows}")
        pairs = zip(entries(grid), entries(filled), strict=True)
        return f"{statistics.mean(scores[word] for given, word in pairs if '.' in given):.2f}"

    yield "Grid", "ingrid_core", "Baseline", "First fill", "`--best`", "Ratio"
    for name in INGRID_GRIDS:
        path = bench.data / "crossword" / f"{name}.txt"
        grid = path.read_text().split()
        ours: list[Word] = ["crossword", path, "--words", word_list, "--min-score", 20, "--json"]
        first, earlier = bench.race(
            partial(run, bench.program, *ours), partial(run, "lopper-baseline", *ours)
        )
        improved = run(bench.program, *ours, "--best", "--time-limit", 30, codes=(0, 3))
        theirs = run("ingrid_core", path, "--wordlist", word_list, "--min-score", 20, limit=30)
        fills = [it.json["solutions"][0] for it in (earlier, first, improved)]
        means = [mean(grid, it) for it in [theirs.output.split(), *fills]]
        yield name, *means, ratio([earlier], [first])
