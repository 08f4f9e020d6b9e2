"""Reads the snapshots that the native Camera takes."""

import reprlib
from typing import Any

Snapshot = Any

BRACKETS = {list: "[]", tuple: "()", set: "{}"}

shorten = reprlib.Repr()
shorten.maxstring = shorten.maxlong = shorten.maxother = 200


def kind(snapshot: Snapshot) -> type | None:
    return snapshot[0] if type(snapshot) is tuple else None


def items(snapshot: Snapshot) -> list[Snapshot]:
    """Those of a list, a tuple or a set."""
    if kind(snapshot) is not set:
        return list(snapshot[1:])
    try:
        return sorted(snapshot[1])
    except TypeError:
        return sorted(snapshot[1], key=text)


def members(snapshot: Snapshot) -> dict[Snapshot, Snapshot]:
    return dict(zip(snapshot[1::2], snapshot[2::2], strict=True))


def text(snapshot: Snapshot) -> str:
    """As Python would write the value."""
    own = kind(snapshot)
    if own is None:
        is_huge = type(snapshot) is int and snapshot.bit_length() > 4000
        return "…" if snapshot is ... or is_huge else shorten.repr(snapshot)
    if own is dict:
        return "{" + ", ".join(f"{text(k)}: {text(v)}" for k, v in members(snapshot).items()) + "}"
    if own in BRACKETS:
        return ", ".join(map(text, items(snapshot))).join(BRACKETS[own])
    plain = (it for it in members(snapshot[2] or (dict,)).items() if kind(it[1]) is None)
    return f"{own.__name__}({', '.join(f'{k}={text(v)}' for k, v in plain if v is not None)})"


def short(snapshot: Snapshot, most: int = 60) -> str:
    whole = text(snapshot)
    return whole if len(whole) <= most else whole[:most] + "…"


def shown(snapshot: Snapshot, is_item: bool = False) -> Any:
    """As JSON for the player, in which a list stays a list so that a grid can be drawn."""
    if kind(snapshot) is list:
        return [shown(it, True) for it in snapshot[1:]]
    return snapshot if is_item and type(snapshot) is str else text(snapshot)


def written(before: Snapshot, after: Snapshot, place: str = "") -> list[tuple[str, Snapshot]]:
    """The items that differ, each with its indices. A missing key is as good as an empty one."""
    if before == after or ... in (before, after):
        return []
    if kind(before) is kind(after) is dict:
        old, new = members(before), members(after)
        nothing: Snapshot = (None, 0, (list,), (set, frozenset()))
        pairs = [(key, old.get(key), new.get(key)) for key in old | new]
        pairs = [it for it in pairs if not (it[1] in nothing and it[2] in nothing)]
    elif kind(before) is kind(after) is list and len(before) == len(after):
        pairs = list(zip(range(len(after)), before[1:], after[1:], strict=False))
    else:
        return [(place, after)]
    return [it for key, a, b in pairs for it in written(a, b, f"{place}[{text(key)}]")]
