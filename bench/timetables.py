"""The tables for `lopper timetable`, on the Toronto instances and those of ITC 2007."""

import itertools
import re
import statistics
from collections.abc import Iterator

from .harness import Bench, Row, Run, Word, duration, require, run

# The slots that the benchmark allows, and the best published proximity cost. The costs are from
# the survey of educational timetabling by Ceschia, Di Gaspero and Schaerf (2022).
INSTANCES = {
    "car-f-92": (32, 3.64),
    "car-s-91": (35, 4.24),
    "ear-f-83": (24, 32.42),
    "hec-s-92": (18, 10.03),
    "kfu-s-93": (20, 12.80),
    "lse-f-91": (18, 9.77),
    "pur-s-93": (42, 3.88),
    "rye-s-93": (23, 7.84),
    "sta-f-83": (13, 156.86),
    "tre-s-92": (23, 7.59),
    "uta-s-92": (35, 2.95),
    "ute-s-92": (10, 24.76),
    "yor-f-83": (21, 34.40),
}


def checked(result: Run, students: list[list[str]]) -> tuple[int, float]:
    """The last slot and the proximity cost of a timetable, which must have no clash."""
    require(bool(result.json["solutions"]), "lopper found no timetable")
    slots: dict[str, int] = result.json["solutions"][0]
    cost = 0
    for exams in students:
        for a, b in itertools.combinations(exams, 2):
            gap = abs(slots[a] - slots[b])
            require(gap > 0, f"the exams {a} and {b} clash")
            cost += 32 >> gap
    return max(slots.values()), cost / len(students)


def table(bench: Bench) -> Iterator[Row]:
    yield (
        *("Instance", "Lower bound", "Fewest slots", "Time"),
        *("Benchmark's slots", "Proximity cost", "Best published", "Over by", "Time"),
    )
    for name, (allowed, published) in INSTANCES.items():
        files = [bench.data / "timetable" / f"{name}.{kind}" for kind in ("crs", "stu")]
        students = [line.split() for line in files[1].read_text().splitlines() if line.strip()]
        solve: list[Word] = ["timetable", *files, "--threads", 1]

        limit = bench.limit / 2
        search = bench.lopper(*solve, "--spread", 0, "--time-limit", limit, codes=(0, 3))
        fewest, _ = checked(search, students)
        packed = bench.lopper(*solve, "--spread", 0, "--slots", fewest)
        spread = bench.lopper(*solve, "--slots", allowed)
        last, cost = checked(spread, students)
        fits = checked(packed, students)[0] <= fewest and last <= allowed
        require(fits, f"a timetable of {name} has too many slots")

        yield (
            *(name, str(search.json["lower_bound"]), str(fewest), duration(packed), str(allowed)),
            *(f"{cost:.2f}", f"{published:.2f}", f"{cost / published - 1:.1%}", duration(spread)),
        )


# The penalties with which Müller won the examination track of ITC 2007.
WINNER = [4370, 400, 10049, 18141, 2988, 26585, 4213, 7742]


def competition(bench: Bench) -> Iterator[Row]:
    """Each solution is read back by `check`, which finds its faults and its penalty afresh."""
    yield "Instance", "Exams", "Penalty", "Müller's", "As a share of his", "Memory"
    ratios = []
    for number, theirs in enumerate(WINNER, 1):
        instance = bench.data / "timetable" / f"exam_comp_set{number}.exam"
        solution = bench.scratch / f"{number}.sln"
        limits: list[Word] = ["--time-limit", 60, "--threads", 1]
        memory = bench.peak_memory("timetable", instance, *limits, "-o", solution)
        verdict = run(bench.program, "check", "timetable", instance, "--answer", solution).output
        ours = int(re.findall(r"penalty is ([\d,]+)", verdict)[0].replace(",", ""))
        ratios.append(ours / theirs)
        exams = len(solution.read_text().splitlines())
        yield str(number), f"{exams:,}", f"{ours:,}", f"{theirs:,}", f"{ratios[-1]:.2f}", memory
    yield "Geometric mean", "", "", "", f"{statistics.geometric_mean(ratios):.2f}", ""
