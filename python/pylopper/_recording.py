"""A run that has been recorded."""

import html
import json
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from . import _native

FORMATS = ("html", "svg", "png", "pdf", "txt", "dot", "tex", "mmd", "jsonl")

# The calls that are kept whole. About as many again are kept of the rest.
WHOLE = 5000

Event = dict[str, Any]


@dataclass(frozen=True)
class Finding:
    """One of the classic mistakes, with the line to look at."""

    kind: Literal["not-undone", "shared-list", "repeated-state"]
    line: int
    message: str
    file: str


class Recording:
    """A tree of calls. It prints as text, and in a notebook it shows the player."""

    calls: int
    """The number of calls, with any that are folded."""
    solutions: int
    """The number of calls that saved, printed or returned a solution."""
    findings: list[Finding]
    stopped: str | None
    """What cut the run short, if something did."""

    def __init__(
        self,
        preface: Event,
        rows: list[tuple[int, Any, int, int, bool]],
        tell: Callable[[Any], tuple[list[Event], Event | None]],
        findings: list[Finding],
    ) -> None:
        """`tell` gives the events that begin a node of the tree, and any that ends it."""
        events = list(stream(rows, tell))
        self.calls = sum(("call" in it) + it.get("hidden", 0) for it in events)
        self.solutions = sum(("solution" in it) + it.get("solutions", 0) for it in events)
        self.findings, self.stopped = findings, preface.get("stopped") or None
        lines = (json.dumps(it, ensure_ascii=False) for it in [{"version": 1, **preface}, *events])
        self._events = "\n".join(lines).encode(errors="replace").decode()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the player to an .html file, or the tree to .svg, .png, .pdf, .txt and others."""
        Path(path).write_bytes(_native.export(self._events, Path(path).suffix[1:].lower() or "."))

    def __str__(self) -> str:
        return _native.export(self._events, "").decode()

    def __repr__(self) -> str:
        return "\n\n".join([str(self), *(f"Line {it.line}: {it.message}" for it in self.findings)])

    def _repr_svg_(self) -> str:
        return _native.export(self._events, "svg").decode()

    def _repr_html_(self) -> str:
        page = html.escape(_native.export(self._events, "html").decode())
        style = "width: 100%; height: 46rem; border: 0"
        return f'<iframe title="The calls" style="{style}" srcdoc="{page}"></iframe>'


def stream(
    rows: list[tuple[int, Any, int, int, bool]],
    tell: Callable[[Any], tuple[list[Event], Event | None]],
) -> Iterator[Event]:
    endings: list[Event | None] = []
    for depth, node, hidden, solutions, is_open in rows:
        while len(endings) > depth:
            yield from filter(None, [endings.pop()])
        beginning, ending = tell(node) if depth else ([], None)
        yield from beginning
        if hidden or solutions:
            yield {"hidden": hidden, "solutions": solutions}
        endings.append(None if is_open else ending)
    yield from filter(None, reversed(endings))
