"""python -m pylopper watch SCRIPT.py"""

import argparse
import json
import os
import sys
import traceback
import types
from dataclasses import asdict
from importlib.util import decode_source
from pathlib import Path

from ._recording import FORMATS, Recording
from ._tracer import Tracer

# LeetCode has imported these, so its solutions seldom do.
GIVEN = "typing collections itertools functools heapq bisect math copy string"

NOTHING = """No recursive function was called. If the file only defines one, give the call, as in
    --call 'Solution().solveNQueens(4)'"""


def output(name: str) -> Path:
    path = Path(name)
    if path.suffix[1:].lower() not in FORMATS:
        raise argparse.ArgumentTypeError(f"the name must end in .{', .'.join(FORMATS)}")
    if not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {path.parent}")
    return path.absolute()


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="python -m pylopper")
    watch = top.add_subparsers(required=True, metavar="COMMAND").add_parser(
        "watch",
        help="run a script, draw its recursive calls, and look for the classic mistakes",
        description="Runs a script as it is, with no sandbox, and records its recursive calls. "
        "The script's own arguments go after --.",
        epilog="The exit code is 1 if there is a finding, 2 if the script cannot be run, "
        "and 3 if an exception or Ctrl-C cut it short.",
    )
    watch.add_argument("script", type=Path, metavar="SCRIPT.py")
    watch.add_argument(
        "-o",
        "--output",
        type=output,
        action="append",
        default=[],
        metavar="FILE",
        help="write the player to this .html file, or the tree to this "
        ".svg, .png, .pdf, .txt, .dot, .tex or .mmd file",
    )
    watch.add_argument("--call", help="evaluate this, as in 'solve(4)', and record only that")
    watch.add_argument("--json", action="store_true", help="print the result as one JSON object")
    return top


def run(script: Path, code: types.CodeType, call: types.CodeType | None) -> Recording:
    module = types.ModuleType("solution" if call else "__main__")
    module.__file__ = code.co_filename
    names, sys.modules[module.__name__] = vars(module), module
    sys.path[0] = os.path.dirname(os.path.realpath(script))
    for given in GIVEN.split() if call else ():
        exec(
            f"from {given} import *\nfrom builtins import pow\nimport {given}, random, re, sys",
            names,
        )
    tracer = Tracer(script.name, code.co_filename)
    failure = None
    try:
        if call:
            exec(code, names)
        with tracer:
            result = eval(call or code, names)
        if call:
            print(repr(result))
    except SystemExit as error:
        if isinstance(error.code, str):
            print(error.code, file=sys.stderr)
    except BaseException as error:
        failure = error
        report(error)
    return tracer.recording(failure)


def report(error: BaseException) -> None:
    """Prints the traceback that the script would have had by itself."""
    told = traceback.TracebackException.from_exception(error, limit=-100)
    told.stack[:] = [it for it in told.stack if Path(it.filename).parent != Path(__file__).parent]
    sys.stderr.writelines(told.format())


def tell(recording: Recording, script: Path, written: list[Path]) -> str:
    nothing = "No recursive function was called." if recording.stopped else NOTHING
    lines = [str(recording) if recording.calls else nothing]
    if written:
        lines = [f"Recorded {recording.calls:,} calls." if recording.calls else nothing]
        lines += [f"Wrote {os.path.relpath(path)}." for path in written]
    elif recording.calls:
        lines.append("\nTo step through it beside your code, add -o calls.html.")
    for finding in recording.findings:
        name = script if Path(finding.file) == script.absolute() else finding.file
        lines.append(f"\n{name}, line {finding.line}: {finding.message}")
    return "\n".join(lines)


def main() -> int:
    words = sys.argv[1:]
    cut = words.index("--") if "--" in words else len(words)
    given = parser().parse_args(words[:cut])
    try:
        source = decode_source(given.script.read_bytes())
        code = compile(source, str(given.script.absolute()), "exec", dont_inherit=True)
        call = compile(given.call, "--call", "eval") if given.call else None
    except (OSError, SyntaxError, ValueError) as error:
        print(f"error: cannot run {given.script}: {error}", file=sys.stderr)
        return 2
    sys.argv = [str(given.script), *words[cut + 1 :]]
    # The script may close standard output or, with --json, must not reach it at all.
    with open(os.dup(1), "w", encoding="utf-8") as result:
        if given.json:
            os.dup2(2, 1)
        folder = os.getcwd()
        recording = run(given.script, code, call)
        os.chdir(folder)
        if not sys.stdout.closed:
            sys.stdout.flush()
        try:
            for path in given.output:
                recording.save(path)
        except (OSError, ValueError) as error:
            print(f"error: cannot write {path}: {error}", file=sys.stderr)
            return 2
        summary = {
            "calls": recording.calls,
            "findings": [asdict(it) for it in recording.findings],
            "solutions": recording.solutions,
            "stopped": recording.stopped,
        }
        text = json.dumps(summary) if given.json else tell(recording, given.script, given.output)
        print(text, file=result)
    return 1 if recording.findings else 3 if recording.stopped else 0


if __name__ == "__main__":
    sys.exit(main())
