"""The tables for `lopper count`."""

import re
import statistics
from collections.abc import Callable, Iterator
from functools import partial

from .harness import Bench, Row, Run, Word, compared, duration, ratio, require, rounded, run


def count(bench: Bench, n: int, *flags: Word, threads: int = 1) -> Run:
    return bench.lopper("count", n, "--threads", threads, *flags)


def require_same_count(*runs: Run) -> None:
    counts = {it.json["count"] for it in runs}
    require(len(counts) == 1, f"the counts differ: {counts}")


def against_peers(bench: Bench) -> Iterator[Row]:
    yield "Peer", "N", "lopper", "Peer's time", "Ratio"
    peers: list[tuple[str, int, list[Word]]] = [
        ("Plain bit-mask search", 16, ["plain-queens", 16]),
        ("Kluev's counter", 18, ["kluev-18", 1]),
        ("Kluev's counter", 19, ["kluev-19", 1]),
    ]
    for name, n, command in peers:
        ours, theirs = bench.race(
            partial(count, bench, n, "--backend", "avx2"), partial(run, *command)
        )
        require(ours.json["count"] in re.findall(r"\d+", theirs.output), f"{name} disagrees")
        yield name, str(n), *compared(ours, theirs)


def against_baseline(bench: Bench) -> Iterator[Row]:
    """Beside an earlier build of lopper, which is `lopper-baseline` on the PATH."""
    yield "N", "Measured by", "Back end", "lopper", "Baseline", "Ratio"
    best = count(bench, 8).json["backend"]

    def both(n: int, *flags: Word) -> list[Callable[[], Run]]:
        words = ("count", n, "--threads", 1, "--json", *flags)
        return [partial(run, program, *words) for program in (bench.program, "lopper-baseline")]

    for backend in dict.fromkeys([best, "avx2"]):
        for n in range(16, 21):
            ours, theirs = bench.race(*both(n, "--backend", backend))
            require_same_count(ours, theirs)
            yield str(n), "Count", f"`{backend}`", *compared(ours, theirs)
    for n in 24, 25, 28, 30:
        contestants = both(n, "--estimate", "--time-limit", 4)
        rounds = [[it().json["seconds"] for it in contestants] for _ in range(bench.rounds)]
        new, old = (statistics.median(seconds) / 3600 for seconds in zip(*rounds, strict=True))
        hours = (f"{rounded(it)} h" for it in (new, old))
        yield str(n), "Forecast", f"`{best}`", *hours, rounded(old / new)


def threads(bench: Bench) -> Iterator[Row]:
    yield "Back end", "Threads", "Time", "Speed-up"
    best = count(bench, 8).json["backend"]
    known = ["portable", "avx2", "avx512"]
    settings = [(backend, 1) for backend in known[: known.index(best) + 1]] + [(best, 2)]
    runs = bench.race(
        *(partial(count, bench, 19, "--backend", name, threads=many) for name, many in settings)
    )
    require_same_count(*runs)
    for (backend, many), timed in zip(settings, runs, strict=True):
        yield f"`{backend}`", str(many), duration(timed), ratio([runs[0]], [timed])


def long_counts(bench: Bench) -> Iterator[Row]:
    yield "What", "Figure"
    n, shards = 20, 16
    journal = bench.scratch / "whole.journal"

    def checkpointed() -> Run:
        journal.unlink(missing_ok=True)
        return count(bench, n, "--checkpoint", journal, threads=2)

    plain, saved = bench.race(partial(count, bench, n, threads=2), checkpointed)
    require_same_count(plain, saved)
    yield f"A count of N = {n}", duration(plain)
    yield "The same with `--checkpoint`", f"{saved.seconds / plain.seconds:.2f} times as long"

    forecast = count(bench, n, "--estimate", threads=2).json["seconds"]
    yield "The forecast of `--estimate`", f"{forecast / plain.seconds:.2f} times the real time"

    journals = [bench.scratch / f"{shard}.journal" for shard in range(shards)]
    times = [
        count(bench, n, "--shard", f"{shard}/{shards}", "--checkpoint", path).processor_seconds
        for shard, path in enumerate(journals, 1)
    ]
    require_same_count(plain, bench.lopper("merge", *journals))
    work = plain.processor_seconds
    yield f"The work of {shards} shards", f"{sum(times) / work:.2f} times that of one count"
    yield "The longest of those shards", f"{max(times) / statistics.mean(times):.2f} times the mean"

    audit = bench.lopper("audit", journal, "--sample", 40, "--seed", 1, "--threads", 2)
    slowdown = audit.processor_seconds / (work * audit.json["share"])
    yield "An audit of 40 records", f"{rounded(slowdown)} times the work of counting them"

    for size in 22, 30:
        memory = bench.peak_memory("count", size, "--threads", 2, "--time-limit", bench.limit)
        yield f"Peak memory in the first {bench.limit:g} s of N = {size}", memory
