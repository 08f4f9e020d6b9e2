"""Runs a learner's Python file. The arguments are FILE, any CALL of its Solution, and "count"."""

import os
import sys
from types import FrameType
from typing import Any, NoReturn

# LeetCode has imported these, so its solutions seldom do.
GIVEN = "typing collections itertools functools heapq bisect math copy string"
EXPLAINED = 97

_, file, call, *counts = sys.argv


def fail(why: str) -> NoReturn:
    sys.stderr.write(f"\n{why}\n")
    sys.exit(EXPLAINED)


def short(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 60 else text[:60] + "..."


def is_list(value: Any, of: type) -> bool:
    return isinstance(value, (list, tuple)) and all(isinstance(it, of) for it in value)


def answer(method: str, arguments: tuple[Any, ...], result: Any) -> str:
    """What a program would print."""
    if method == "exist":
        if result not in (True, False):
            fail(f"exist must return True or False, but it returned {short(result)}.")
        return "true" if result else "false"
    if method == "solveSudoku":
        if not all(is_list(row, str) for row in arguments[0]):
            fail('Each square must hold a string, such as "5", and not a number.')
        return "\n".join(map("".join, arguments[0]))
    if not isinstance(result, list):
        fail(f"{method} must return a list of boards, but it returned {short(result)}.")
    for board in result:
        if not is_list(board, str) or len(board) != arguments[0]:
            hint = " Is a list saved, and then changed again?" if board == [] else ""
            fail(f"Each board must be a list with a string for each row, not {short(board)}.{hint}")
    return "\n\n".join(map("\n".join, result))


def count_calls() -> None:
    """After a second, prints the calls of a recursive function, or else of the busiest."""
    import threading

    calls: dict[str, int] = {}
    recursive: set[str] = set()

    def count(frame: FrameType, event: str, _: object) -> None:
        code = frame.f_code
        if code.co_filename == file and not code.co_name.startswith("<"):
            calls[code.co_name] = calls.get(code.co_name, 0) + 1
            if frame.f_back and frame.f_back.f_code is code:
                recursive.add(code.co_name)

    def report() -> None:
        name = max(list(calls), key=lambda it: (it in recursive, calls[it]), default="")
        os.write(1, f"\n{calls.get(name, 0)} {name}\n".encode())
        os._exit(0)

    threading.Timer(1, report).start()
    sys.settrace(count)


def run() -> None:
    names: dict[str, Any] = {"__name__": "solution" if call else "__main__", "__file__": file}
    for module in GIVEN.split() if call else ():
        exec(
            f"from {module} import *\nfrom builtins import pow\nimport {module}, random, re, sys",
            names,
        )
    with open(file, "rb") as source:
        code = compile(source.read(), file, "exec")
    printed = sys.stdout
    if call or counts:
        sys.stdout = sys.stderr
    if counts:
        count_calls()
    exec(code, names)
    if call:
        method, _, rest = call.removeprefix("Solution().").partition("(")
        if not hasattr(names["Solution"], method):
            fail(f"The class Solution has no method called {method}.")
        arguments = eval(f"({rest[:-1]},)")
        result = getattr(names["Solution"](), method)(*arguments)
        print(answer(method, arguments, result), file=printed)


sys.argv, sys.path[0] = [file], os.path.dirname(os.path.abspath(file))
try:
    run()
except SyntaxError as error:
    fail(f"Line {error.lineno} is not Python: {error.msg}.")
except Exception as error:
    import traceback

    lines = [it.lineno for it in traceback.extract_tb(error.__traceback__) if it.filename == file]
    where = f"Line {lines[-1]}" if lines else "The call"
    fail(f"{where} raises {type(error).__name__}: {' '.join(str(error).split())}.")
