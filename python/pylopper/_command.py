"""The lopper command, which is in the native module."""

import os
import signal
import sys

from . import _native


def main() -> int:
    # The command stops by itself on Ctrl-C, and Python must not raise it again afterwards.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    program = os.path.abspath(sys.argv[0])
    return _native.command(["lopper", *sys.argv[1:]], program, sys.executable)
