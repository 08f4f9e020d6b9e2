"""Runs programs in turns, and times them."""

import json
import math
import os
import resource
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

Row = Sequence[str]
Word = str | int | float | Path

# A comparison starts no new round after this many seconds.
ENOUGH = 15


class BenchError(Exception):
    """A wrong answer, a crash, or something that is missing."""


def require(holds: bool, fault: str) -> None:
    if not holds:
        raise BenchError(fault)


@dataclass(frozen=True)
class Timed:
    seconds: float
    finished: bool


@dataclass(frozen=True)
class Run(Timed):
    """A whole process. If it was killed at its time limit, it has not finished."""

    processor_seconds: float
    code: int
    output: str
    errors: str

    @cached_property
    def json(self) -> Any:
        return json.loads(self.output)


def run(
    *command: Word, stdin: Path | None = None, limit: float = 3600, codes: Sequence[int] = (0,)
) -> Run:
    """Runs a command, which must exit with one of `codes` unless it reaches the limit."""
    words = [str(word) for word in command]
    require(shutil.which(words[0]) is not None, f"{words[0]} is missing; see docs/speed.md")
    with (
        (stdin or Path(os.devnull)).open() as given,
        tempfile.TemporaryFile("w+") as output,
        tempfile.TemporaryFile("w+") as errors,
    ):
        used_before = children_seconds()
        began = time.perf_counter()
        process = subprocess.Popen(words, stdin=given, stdout=output, stderr=errors)
        # A wait with a timeout polls, which would round short times up.
        timer = threading.Timer(limit, process.kill)
        timer.start()
        try:
            code = process.wait()
        finally:
            timer.cancel()
        seconds = time.perf_counter() - began
        used = children_seconds() - used_before
        output.seek(0)
        errors.seek(0)
        result = Run(seconds, seconds < limit, used, code, output.read(), errors.read())
    require(
        code in codes or not result.finished,
        f"{' '.join(words)} exited with {code}: {result.errors.strip()}",
    )
    return result


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


T = TypeVar("T", bound=Timed)


@dataclass(frozen=True)
class Bench:
    program: Path
    data: Path
    scratch: Path
    rounds: int
    limit: float

    def lopper(self, *words: Word, codes: Sequence[int] = (0,)) -> Run:
        return run(self.program, *words, "--json", codes=codes)

    def solve(self, *words: Word) -> Run:
        """Solves a hard instance on one thread, within the time limit."""
        command = (self.program, *words, "--threads", 1, "--json")
        return run(*command, limit=self.limit, codes=(0, 1))

    def peak_memory(self, *words: Word) -> str:
        # A child's peak would include Python's own memory, so GNU time starts the process.
        measured = run("/usr/bin/time", "-f", "%M", self.program, *words, codes=(0, 1, 3))
        return f"{int(measured.errors.split()[-1]) * 1024 / 1e6:.0f} MB"

    def write(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.write_text(text)
        return path

    def race(self, *contestants: Callable[[], T]) -> list[T]:
        """Lets the contestants take turns, and returns the fastest run of each."""
        began = time.monotonic()
        fastest = [contestant() for contestant in contestants]
        for _ in range(1, self.rounds):
            if time.monotonic() - began > ENOUGH or not all(it.finished for it in fastest):
                break
            again = [contestant() for contestant in contestants]
            fastest = [
                min(pair, key=lambda it: it.seconds) for pair in zip(fastest, again, strict=True)
            ]
        return fastest


def rounded(number: float, digits: int = 2) -> str:
    """The number with so many significant digits."""
    number = float(f"{number:.{digits}g}")
    return f"{number:,.{max(0, digits - 1 - math.floor(math.log10(number)))}f}"


def duration(*timings: Timed) -> str:
    """The total time, which is only a lower bound if any was stopped."""
    seconds = sum(timing.seconds for timing in timings)
    text = f"{rounded(seconds * 1000)} ms" if seconds < 0.0995 else f"{rounded(seconds, 3)} s"
    return text if all(timing.finished for timing in timings) else f"over {text}"


def ratio(theirs: Sequence[Timed], ours: Sequence[Timed]) -> str:
    """Their total time divided by ours."""
    quotient = rounded(sum(it.seconds for it in theirs) / sum(it.seconds for it in ours))
    match all(it.finished for it in theirs), all(it.finished for it in ours):
        case True, True:
            return quotient
        case False, True:
            return f"over {quotient}"
        case True, False:
            return f"under {quotient}"
    return "unknown"


def totals(theirs: Sequence[Timed], ours: Sequence[Timed]) -> Row:
    """The cells for one program on a set of instances: its median, its total and the ratio."""
    median = sorted(theirs, key=lambda it: it.seconds)[len(theirs) // 2]
    return duration(median), duration(*theirs), ratio(theirs, ours)


def how_many_finished(timings: Sequence[Timed]) -> str:
    return f"{sum(it.finished for it in timings)} of {len(timings)}"


def compared(ours: Timed, theirs: Timed) -> Row:
    """The cells for two times and their ratio."""
    return duration(ours), duration(theirs), ratio([theirs], [ours])
