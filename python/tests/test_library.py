import os
import re
import shutil
import signal
import sys
import threading
from decimal import Decimal

import pylopper
import pytest
from conftest import LOPPER, SAMPLES, as_json, command
from pylopper import solve

MANUAL = (SAMPLES.parent / "docs/python.md").read_text()


def test_solvers_take_the_arguments_of_their_commands():
    assert solve("queens", 8, find="count").count == 92
    assert solve("subset_sum", [11, 13, 24, 7], target=31, find="all").count == 2
    assert solve("knight", (5, 5), start=(1, 2)).status == "unsatisfiable"
    assert solve("sudoku", [[0] * 4, [0, 2, 0, 3], [2, 1, 0, 0], [0, 3, 2, 1]]).count == 1
    assert solve("word-search", ["AB", "DC"], "ABCD").solution == [[1, 1], [1, 2], [2, 2], [2, 1]]
    assert solve("knapsack", "2 5\n1.5 3\n2.25 4").value == Decimal("2.25")
    tour = solve("tsp", SAMPLES / "stops.csv")
    assert (tour.value, tour.optimal, tour.names[0]) == (20, True, "Depot")
    assert pylopper.count(12) == 14_200 and pylopper.count(8, unique=True) == 12


def test_a_model_gives_its_solution_or_its_conflict():
    assert (
        solve("constraints", SAMPLES / "constraints/queens.txt", set={"n": 6}, find="count").count
        == 4
    )
    assert solve("constraints", "x, y in 1..9\nx * y = 35\nx < y").solution == {"x": 5, "y": 7}
    assert solve("constraints", "x in 1..3\nx > 1\nx < 2").conflict == [2, 3]
    with pytest.raises(ValueError, match="line 2"):
        solve("constraints", "x in 1..3\ny > 1")
    with pytest.raises(TypeError, match="colour"):
        solve("queens", 4, colour="red")


def test_a_search_that_is_stopped_says_so():
    assert solve("queens", 20, find="count", node_limit=1000).status == "stopped"
    with pytest.raises(TimeoutError):
        pylopper.count(24, time_limit=0.05)


@pytest.mark.parametrize(
    "work", [lambda: pylopper.count(26), lambda: solve("queens", 26, find="count")]
)
def test_another_thread_runs_during_a_long_call_and_can_interrupt_it(work):
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        work()


class Queens(pylopper.Problem):
    def start(self):
        return []

    def candidates(self, queens):
        return range(6) if len(queens) < 6 else []

    def test(self, queens, column):
        clashes = [r for r, c in enumerate(queens) if abs(c - column) in (0, len(queens) - r)]
        return f"row {clashes[0]} attacks it" if clashes else True

    def choose(self, queens, column):
        queens.append(column)

    def undo(self, queens, column):
        queens.pop()

    def is_solution(self, queens):
        return len(queens) == 6


def test_a_class_is_searched_as_the_built_in_problem_is():
    own, theirs = Queens().solve("all"), solve("queens", 6, find="all", heuristics="none")
    assert ([[c + 1 for c in it] for it in own.solutions], own.tried) == (
        theirs.solutions,
        theirs.tried,
    )
    assert "row 0 attacks it" in str(Queens().record())
    assert Queens().record("all").solutions == 4


def test_a_class_with_a_cost_is_minimised_and_its_exception_ends_the_search():
    class Rightmost(Queens):
        def cost(self, queens):
            return -queens[0]

    class Faulty(Queens):
        def undo(self, queens, column):
            raise KeyError(column)

    best = Rightmost().solve()
    assert (best.solution[0], best.value, best.optimal) == (4, -4, True)
    with pytest.raises(KeyError):
        Faulty().solve()


def test_the_command_is_in_the_package_and_can_start_itself(tmp_path):
    assert as_json(LOPPER, "count", "10", "--json")[1]["count"] == "724"
    assert command(LOPPER, "queens", "3").returncode == 1
    command(LOPPER, "minizinc", tmp_path)
    assert str(LOPPER) in (tmp_path / "lopper.msc").read_text()


@pytest.mark.parametrize(
    "run",
    ["c++ -Wall -Werror {}/queens.cpp && ./a.out", "java {}/Queens.java", "node {}/queens.js"],
)
def test_the_programs_in_other_languages_have_the_tree_of_four_queens(tmp_path, run):
    events = command(run.format(SAMPLES / "replay"), shell=True, cwd=tmp_path).stderr
    _, tree = as_json(LOPPER, "tree", "replay", "-", "--json", input=events)
    _, own = as_json(LOPPER, "tree", "queens", "4", "--json")
    shapes = [[(it["parent"], it["fate"]) for it in one["nodes"]] for one in (tree, own)]
    assert shapes[0] == shapes[1]


@pytest.mark.parametrize("example", re.findall(r"```python\n(.*?)```", MANUAL, flags=re.S))
def test_each_example_of_the_manual_runs(tmp_path, example):
    (tmp_path / "example.py").write_text(example)
    done = command(sys.executable, "example.py", cwd=tmp_path)
    assert done.returncode == 0, done.stderr


def test_the_manual_shows_what_watch_prints(tmp_path):
    shutil.copy(SAMPLES / "orders.py", tmp_path)
    done = command(
        sys.executable, "-m", "pylopper", "watch", "orders.py", "-o", "calls.html", cwd=tmp_path
    )
    assert f"```text\n{done.stdout}```" in MANUAL
