import re
import signal
import subprocess
import sys
from pathlib import Path

import pylopper
import pytest
from conftest import LOPPER, SAMPLES, as_json, command

_, *PARTS = re.split(
    r"^=== (.*)\n", Path(__file__).with_name("scripts.txt").read_text(), flags=re.M
)
SCRIPTS = dict(zip(PARTS[::2], PARTS[1::2], strict=True))
WATCH = (sys.executable, "-m", "pylopper", "watch")
FIB = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\n"


def found(recording):
    return [(it.kind, it.line) for it in recording.findings]


def line_of(mark, source):
    return source[: source.index(mark)].count("\n") + 1


@pytest.mark.parametrize("name", SCRIPTS)
def test_right_code_has_no_finding(watched, name):
    recording = watched(SCRIPTS[name])
    assert (recording.findings, recording.stopped) == ([], None)
    assert recording.calls > 3


@pytest.mark.parametrize("name", [it for it in SCRIPTS if "# undo" in SCRIPTS[it]])
def test_a_missing_undo_is_found_at_its_choice(watched, name):
    source = re.sub(r".*# undo\n", "", SCRIPTS[name])
    assert found(watched(source)) == [("not-undone", line_of("# choice", source))]


@pytest.mark.parametrize("name", [it for it in SCRIPTS if "# copy" in SCRIPTS[it]])
def test_a_missing_copy_is_found(watched, name):
    source = re.sub(r"\[:\]|\.copy\(\)|list(?=\(path)", "", SCRIPTS[name])
    assert found(watched(source)) == [("shared-list", line_of("# copy", source))]


def test_a_return_that_skips_the_undo_and_a_copy_that_shares_its_rows_are_found(watched):
    source = SCRIPTS["every path of a graph"].replace("# copy", "\n        return")
    assert found(watched(source)) == [("not-undone", 3), ("not-undone", 4)]
    source = (SAMPLES / "solutions/queens.py").read_text()
    source = source.replace('["".join(squares) for squares in board]', "board[:]")
    assert found(watched(source, "Solution().solveNQueens(4)")) == [("shared-list", 11)]


def test_a_memo_would_save_all_but_two_calls_for_each_state(watched):
    recording = watched(FIB, "fib(15)")
    assert (recording.calls, found(recording)) == (1973, [("repeated-state", 1)])
    assert f"save {1973 - 29:,} of the 1,973 calls" in recording.findings[0].message


def test_a_long_run_is_folded_and_counted_in_full(watched, tmp_path):
    recording = watched(FIB, "fib(25)")
    recording.save(tmp_path / "calls.jsonl")
    assert recording.calls == 242_785
    assert (tmp_path / "calls.jsonl").read_text().count('"call"') < 12_000
    assert "242,785 calls" in command(LOPPER, "tree", "replay", tmp_path / "calls.jsonl").stdout


def test_arguments_are_those_of_the_moment_and_siblings_are_compared(watched, tmp_path):
    watched(SCRIPTS["subsets, saved at every call"]).save(tmp_path / "calls.jsonl")
    _, trace = as_json(LOPPER, "trace", "replay", tmp_path / "calls.jsonl", "--json")
    calls = [it["text"] for it in trace["steps"] if it["kind"] == "place"]
    assert calls[1].startswith("Call subsets(nums=[1, 2, 3], start=2, path=[1, 2])")
    assert "Since its sibling, node 3: start 2 → 3; path [1, 2] → [1, 3]" in calls[3]
    assert len(trace["answers"]) == 8


@pytest.mark.parametrize(
    ("ending", "cause"), [("1 // (3 - n)", "ZeroDivisionError"), ("0", "base case")]
)
def test_a_script_that_fails_still_has_its_tree(tmp_path, ending, cause):
    (tmp_path / "a.py").write_text(f"def f(n):\n    print({ending})\n    f(n + 1)\nf(0)\n")
    code, result = as_json(*WATCH, "a.py", "--json", "-o", "a.svg", cwd=tmp_path)
    assert (code, result["findings"]) == (3, [])
    assert cause in result["stopped"] and result["calls"] >= 4
    assert "f(1)" in (tmp_path / "a.svg").read_text()


def test_ctrl_c_gives_the_tree_so_far(tmp_path):
    (tmp_path / "a.py").write_text(
        "def f(n):\n    if n == 5:\n        print('deep', flush=True)\n"
        "        while True: pass\n    f(n + 1)\nf(0)\n"
    )
    with subprocess.Popen([*WATCH, "a.py"], cwd=tmp_path, stdout=subprocess.PIPE, text=True) as run:
        assert run.stdout.readline() == "deep\n"
        run.send_signal(signal.SIGINT)
        assert "It made 6 calls. It was cut short by Ctrl-C." in run.stdout.read()
        assert run.wait() == 3


def test_the_script_runs_as_it_would_alone_however_it_is_saved(tmp_path):
    (tmp_path / "helper.py").write_text(FIB)
    source = "import sys, helper\nif __name__ == '__main__':\n"
    source += "    print(sys.argv, input(), helper.fib(3))\n"
    (tmp_path / "a.py").write_bytes(b"\xef\xbb\xbf" + source.replace("\n", "\r\n").encode())
    done = command(*WATCH, "a.py", "--json", "--", "-x", cwd=tmp_path, input="hi\n")
    assert done.stderr == "['a.py', '-x'] hi 2\n"
    assert done.stdout.startswith('{"calls": 5, "findings": []')
    assert command(*WATCH, "none.py", cwd=tmp_path).returncode == 2


def test_the_decorator_records_each_call_and_draws_itself():
    @pylopper.watch
    def down(n, word="</script>"):
        return down(n - 1, word if n < 600 else "") if n else 1 // 0

    with pytest.raises(ZeroDivisionError):
        down(600)
    assert down.recording.calls == 601
    assert "&lt;/script&gt;" in down.recording._repr_svg_()
    assert re.fullmatch(r'<iframe [^<>]* srcdoc="[^"<>]*"></iframe>', down.recording._repr_html_())
    assert sys.gettrace() is None


def test_a_table_that_is_never_read_is_no_memo(watched):
    source = "t = {}\ndef f(n):\n    t[n] = n if n < 2 else f(n - 1) + f(n - 2)\n    return t[n]\n"
    assert "your table" in watched(source, "f(12)").findings[0].message


def test_a_best_so_far_needs_a_copy_too(watched):
    source = SCRIPTS["subsets, saved at every call"].replace("out = []", "out = {'best': []}")
    source = source.replace("out.append(list(path))", "if sum(path) == 5: out['best'] = path")
    assert found(watched(source)) == [("shared-list", 3)]


def test_calls_and_solutions_are_still_counted_when_lists_are_no_longer_copied(
    watched, monkeypatch
):
    monkeypatch.setattr(pylopper._tracer, "FILM", 20_000)
    recording = watched((SAMPLES / "solutions/queens.py").read_text(), "Solution().solveNQueens(8)")
    assert (recording.calls, recording.solutions, recording.findings) == (2057, 92, [])
    source = "def f(n, a):\n    return n if n < 2 else f(n - 1, a) + f(n - 2, a)\n"
    assert "of the first" in watched(source, "f(20, [1])").findings[0].message
