"""The sample solutions share no code with the solvers that the judge asks."""

import os
import sys

import pytest
from conftest import LOPPER, SAMPLES, as_json, command

FILES = {"n-queens": "queens"}


def judged(tmp_path, exercise, *change, flags=()):
    name = FILES.get(exercise, exercise.replace("-", "_"))
    source = (SAMPLES / "solutions" / f"{name}.py").read_text()
    assert not change or change[0] in source
    (tmp_path / "mine.py").write_text(source.replace(*change) if change else source)
    return as_json(LOPPER, "judge", exercise, "mine.py", "--json", *flags, cwd=tmp_path)


@pytest.mark.parametrize(
    "exercise",
    ["n-queens", "word-search", "sudoku", "blocked-queens", "grid-paths", "knights-tour"],
)
def test_a_right_solution_is_accepted(tmp_path, exercise):
    code, verdict = judged(tmp_path, exercise, flags=["--time-limit", "60"])
    assert (code, verdict["right"]) == (0, True), verdict


def test_answers_may_come_in_any_order_and_with_other_printing(tmp_path):
    assert judged(tmp_path, "n-queens", "return boards", "return print(n) or boards[::-1]")[0] == 0


@pytest.mark.parametrize(
    ("exercise", "right", "wrong", "size", "said"),
    [
        ("n-queens", "columns.discard(column)", "pass", "4", "misses"),
        ("n-queens", " or row + column in rising", "", "2", "diagonal that rises"),
        ("n-queens", "column in range(n)", "column in range(n - 1)", "1", "misses Q"),
        ("n-queens", "place(0)", "place(1)", "1", "0 queens"),
        ("n-queens", "row == n", "row > n", "1", "misses"),
        ("word-search", "used.discard((r, c))", "pass", "", "It says false"),
        ("word-search", "(r, c) in used or ", "", "1 2", "square twice"),
        ("word-search", "0 <= c < columns", "-1 <= c < columns", "", "It says true"),
        ("word-search", "r < rows", "r <= rows", "1 1", "raises IndexError"),
        ("sudoku", '    board[r][c] = "."', "    pass", "", "blank"),
        ("sudoku", "123456789", "12345678", "", "blank"),
        ("sudoku", ", board[r - r % 3 + i // 3][c - c % 3 + i % 3]", "", "", "twice in one box"),
        ("blocked-queens", "abs(column - c)", "column - c", "", "both kinds of diagonal"),
        ("blocked-queens", "queens.pop()", "pass", "", "undone"),
        ("grid-paths", "closed[at] = False", "pass", "", "unmarked"),
        ("grid-paths", "int(at == END and k == 48)", "int(at == END)", "", "too soon"),
        ("knights-tour", "visit(y - 1, x - 1, 1)", "visit(x - 1, y - 1, 1)", "2 1", "column first"),
        ("knights-tour", "step == 64", "step == 63", "1 1", "number 64"),
    ],
)
def test_a_planted_mistake_is_caught_on_a_small_input(tmp_path, exercise, right, wrong, size, said):
    code, verdict = judged(tmp_path, exercise, right, wrong)
    assert (code, verdict["right"]) == (1, False)
    assert verdict["input"].startswith(size) and said in verdict["reason"], verdict
    if exercise == "word-search":
        assert sum(map(str.isalpha, verdict["input"])) <= 12, verdict


@pytest.mark.parametrize(
    ("exercise", "undo"),
    [
        ("word-search", "used.discard((r, c))"),
        ("sudoku", 'board[r][c] = "."'),
        ("blocked-queens", "queens.pop()"),
    ],
)
def test_the_command_that_it_gives_finds_the_missing_undo(tmp_path, exercise, undo):
    watch = judged(tmp_path, exercise, undo, "pass")[1]["watch"]
    path = {"PATH": f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}"}
    done = command(watch, shell=True, cwd=tmp_path, env=os.environ | path)
    assert "is never undone" in done.stdout and (tmp_path / "calls.html").exists()


def test_a_slow_solution_is_told_its_work(tmp_path):
    change = "closed[at - 1] == closed[at + 1] != closed[at - 9] == closed[at + 9]", "False"
    _, verdict = judged(tmp_path, "grid-paths", *change, flags=["--time-limit", "1"])
    assert (
        verdict["slow"] and "it calls count" in verdict["reason"] and "needs" in verdict["reason"]
    )
