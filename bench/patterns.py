"""The tables for `lopper regex`: its analysis beside recheck, and `--lines` beside grep."""

import json
import random
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from .harness import Bench, Row, Timed, compared, duration, require, run, totals

RECHECK = Path(__file__).parent / "peers" / "recheck.cjs"

SEARCHES = ["ERROR", "(?i)error", "ERROR|FATAL", r"ERROR .*user=\d+7 ", "INFO", r"\d{4}ms"]


def node(bench: Bench, lines: list[str], *words: str) -> list[Any]:
    given = bench.write("given.txt", "\n".join(lines) + "\n")
    printed = run("node", RECHECK, *words, stdin=given).output
    return [json.loads(line) for line in printed.split("\n") if line]


def verdict(growth: str, degree: int | None) -> str:
    return f"degree {degree}" if growth == "polynomial" else growth


def their_verdict(result: Any) -> str:
    if result["status"] != "vulnerable":
        return "linear" if result["status"] == "safe" else "unknown"
    return verdict(result["complexity"]["type"], result["complexity"].get("degree"))


def analysis(bench: Bench) -> Iterator[Row]:
    """Times are for one pattern: a whole process of lopper, and a call of a running recheck."""
    literals = (bench.data / "patterns.txt").read_text().strip().split("\n")
    words = ["regex", "--analyze", "--syntax", "javascript", "--json", "--"]
    runs = [run(bench.program, *words, it, codes=(0, 1, 2, 3)) for it in literals]
    refused: dict[str, Any] = {"growth": "unknown", "degree": None}
    ours = [it.json if it.code != 2 else refused for it in runs]
    theirs = node(bench, literals)
    verdicts = [
        [verdict(it["growth"], it["degree"]) for it in ours],
        [their_verdict(it) for it in theirs],
    ]
    times: list[list[Timed]] = [list(runs), [Timed(it["seconds"], True) for it in theirs]]

    kinds = ["linear", "degree", "exponential", "unknown"]
    yield (
        *("Program", "Linear", "Polynomial", "Exponential", "Unknown"),
        *("Over 50 ms", "Median", "Total", "Ratio"),
    )
    for name, own, timings in zip(("lopper", "recheck"), verdicts, times, strict=True):
        counts = Counter(it.split()[0] for it in own)
        slow = sum(it.seconds > 0.05 for it in timings)
        yield name, *(str(counts[it]) for it in kinds), str(slow), *totals(timings, times[0])

    yield "**Disagreement**", "lopper", "Node on its text", "recheck", "Node on its text"
    for literal, own, other, first, second in zip(literals, ours, theirs, *verdicts, strict=True):
        if first != second:
            texts = [own.get("witness") or "", other.get("text") or ""]
            results = node(bench, [json.dumps([literal, it]) for it in texts], "time")
            taken = [
                f"{duration(Timed(it['seconds'], True))}, {len(text):,} characters" if text else ""
                for it, text in zip(results, texts, strict=True)
            ]
            yield literal[:60].replace("|", "\\|"), first, taken[0], second, taken[1]


def log(size: int) -> str:
    generator, written = random.Random(1), 0
    lines: list[str] = []
    levels = ["INFO"] * 80 + ["DEBUG"] * 14 + ["WARN"] * 5 + ["ERROR"]
    while written < size:
        user, time = generator.randrange(10**5), int(generator.expovariate(1 / 200))
        stamp = f"2026-03-{1 + len(lines) % 28:02} 12:{len(lines) % 60:02}:{user % 60:02}"
        lines.append(f"{stamp} {generator.choice(levels)} GET /api/items user={user} {time}ms\n")
        written += len(lines[-1])
    return "".join(lines)


def lines(bench: Bench) -> Iterator[Row]:
    path = bench.write("server.log", log(42_000_000))
    yield "Pattern", "Lines that match", "lopper", "`grep -nP`", "Ratio"
    for pattern in SEARCHES:
        ours, theirs = bench.race(
            partial(run, bench.program, "regex", pattern, "--lines", path),
            partial(run, "grep", "-nP", pattern, path),
        )
        require(ours.output == theirs.output, f"the lines for {pattern} differ")
        shown = pattern.replace("|", "\\|")
        yield f"`{shown}`", f"{ours.output.count(chr(10)):,}", *compared(ours, theirs)
