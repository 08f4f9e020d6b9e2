import json
import subprocess
import sys
from pathlib import Path

import pytest
from pylopper.__main__ import run

SAMPLES = Path(__file__).parents[2] / "samples"
LOPPER = Path(sys.executable).with_name("lopper")


def command(*words, **options):
    return subprocess.run(words, capture_output=True, text=True, timeout=120, **options)


def as_json(*words, **options):
    done = command(*words, **options)
    return done.returncode, json.loads(done.stdout)


@pytest.fixture
def watched(tmp_path, monkeypatch):
    """Records a script in this process."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    monkeypatch.setattr(sys, "path", sys.path[:])

    def record(source, call=None):
        path = tmp_path / f"script{len(list(tmp_path.iterdir()))}.py"
        path.write_text(source)
        call = call and compile(call, "call", "eval")
        return run(path, compile(source, str(path), "exec"), call)

    return record
