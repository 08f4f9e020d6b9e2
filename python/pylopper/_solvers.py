"""lopper's solvers and its counter."""

import json
import os
import re
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, Literal

from . import _native

Find = Literal["first", "all", "count", "unique"]


@dataclass(frozen=True)
class Result:
    """How a search ended. A search that was stopped says nothing of what it did not find."""

    status: Literal["solved", "unsatisfiable", "stopped"]
    solutions: list[Any]
    count: int
    tried: int
    value: int | Decimal | None = None
    """That of the best solution, in a problem that has an objective."""
    optimal: bool = False
    bound: int | Decimal | None = None
    """If an optimisation was stopped, a value that no solution beats."""
    reason: str | None = None
    conflict: list[int] = field(default_factory=list)
    """The lines of a model that cannot hold together."""
    names: list[str] | None = None
    """The names of the vertices, cities or items, which a solution counts from 1."""
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def solution(self) -> Any:
        """The first solution, or None."""
        return self.solutions[0] if self.solutions else None


@cache
def problems() -> dict[str, list[dict[str, Any]]]:
    return dict(json.loads(_native.fields()))


def as_text(value: object, own: Mapping[str, Any], depth: int = 0) -> str:
    if isinstance(value, bool) and depth == 0:
        return "yes" if value else "no"
    if isinstance(value, os.PathLike):
        return Path(value).read_text(encoding="utf-8-sig")
    if own.get("is_file") and isinstance(value, Mapping):
        raise TypeError(f"{own['key']} must be a text, a list of rows or a pathlib.Path")
    if own.get("is_file") and depth == 0 and isinstance(value, str) and os.path.isfile(value):
        raise ValueError(f"this is the name of a file; give pathlib.Path({value!r}) to read it")
    if isinstance(value, Mapping):
        value = [f"{name}={it}" for name, it in value.items()]
    if isinstance(value, str) or not isinstance(value, Iterable):
        return str(value)
    plain = {"RxC": "x", "R,C": ",", "LIST": ","}.get(own.get("form", ""), " ")
    separator = " " if depth else "\n" if own.get("is_file") else own.get("separator") or plain
    return separator.join(as_text(it, own, depth + 1) for it in value)


def with_keywords(message: str) -> str:
    """A message names the flags of the command line, which are keywords here."""
    return re.sub(r"--([a-z][a-z-]*)", lambda it: f"{it[1].replace('-', '_')}=", message)


def number(text: str | None) -> int | Decimal | None:
    return None if text is None else int(text) if text.lstrip("-").isdigit() else Decimal(text)


def solve(
    problem: str,
    /,
    *arguments: object,
    find: Find = "first",
    heuristics: str | Iterable[str] | None = None,
    time_limit: float | None = None,
    node_limit: int | None = None,
    threads: int = 1,
    **flags: object,
) -> Result:
    """Solves one of lopper's problems, with the arguments and the flags of its command.

    In place of a file, give its text, a list of its rows, or a pathlib.Path.
    """
    name = problem.replace("_", "-")
    if name not in problems():
        raise ValueError(f"there is no problem called {problem}; they are {', '.join(problems())}")
    fields = problems()[name]
    bare = [it for it in fields if it["is_positional"]]
    if len(arguments) > len(bare):
        raise TypeError(f"{name} takes at most {len(bare)} arguments without a name")
    given = list(zip(bare, arguments, strict=False))
    known = {it[word].replace("-", "_"): it for word in ("key", "name") for it in fields}
    for flag, value in flags.items():
        if flag not in known:
            raise TypeError(f"{name} has no flag {flag}; it has {', '.join(known)}")
        given.append((known[flag], value))
    values = {"problem": name} | {it["key"]: it["default"] for it in fields if it["default"]}
    given += [({"key": "heuristics", "form": "LIST"}, heuristics), ({"key": "limit"}, node_limit)]
    for own, value in given:
        kind = Path(value).suffix[1:].lower() if isinstance(value, os.PathLike) else ""
        if value is not None and value is not False:
            values[own.get("other_keys", {}).get(kind, own["key"])] = as_text(value, own)
    try:
        outcome, told = json.loads(_native.solve(values, find, time_limit, threads))
    except ValueError as error:
        raise ValueError(with_keywords(str(error))) from None
    for warning in told:
        warnings.warn(with_keywords(warning), stacklevel=2)
    return Result(**outcome | {it: number(outcome[it]) for it in ("count", "value", "bound")})


def count(
    n: int, *, unique: bool = False, threads: int | None = None, time_limit: float | None = None
) -> int:
    """The number of solutions of N-Queens. With `unique`, rotations and reflections count once.

    It raises TimeoutError at the time limit.
    """
    return _native.count(n, unique, threads, time_limit)
