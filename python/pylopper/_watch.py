"""The decorator."""

import functools
import inspect
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import MethodType
from typing import Any, Generic, ParamSpec, TypeVar

from ._recording import Recording
from ._tracer import Tracer

P = ParamSpec("P")
R = TypeVar("R")


class Watched(Generic[P, R]):
    """A function whose calls are recorded. In a notebook it shows its last recording."""

    def __init__(self, function: Callable[P, R]) -> None:
        functools.update_wrapper(self, function)
        self._function, self._code = function, inspect.unwrap(function).__code__
        self._recording: Recording | None = None
        self._busy: set[int] = set()

    @property
    def recording(self) -> Recording:
        """That of the last call, even if it raised an exception."""
        if self._recording is None:
            raise RuntimeError(f"{self._code.co_name} has not been called yet")
        return self._recording

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        if threading.get_ident() in self._busy:
            return self._function(*args, **kwargs)
        if self._code.co_flags & inspect.CO_GENERATOR:
            items: Any = self._generate(self._function(*args, **kwargs))
            return items  # type: ignore[no-any-return]
        with self._recorded() as tracer, self._traced(tracer):
            return self._function(*args, **kwargs)

    def _generate(self, items: Any) -> Iterator[Any]:
        with self._recorded() as tracer:
            while True:
                with self._traced(tracer):
                    item = next(items, self)
                if item is self:
                    return
                yield item

    @contextmanager
    def _traced(self, tracer: Tracer) -> Iterator[None]:
        # Each recursive call passes through this object too, and must not run out of room for that.
        limit = sys.getrecursionlimit()
        self._busy.add(threading.get_ident())
        sys.setrecursionlimit(min(3 * limit, 2**31 - 1))
        try:
            with tracer:
                yield
        finally:
            sys.setrecursionlimit(limit)
            self._busy.discard(threading.get_ident())

    @contextmanager
    def _recorded(self) -> Iterator[Tracer]:
        tracer, failure = Tracer(self._code.co_name, self._code.co_filename), None
        try:
            yield tracer
        except (Exception, KeyboardInterrupt) as error:
            failure = error
            raise
        finally:
            self._recording = tracer.recording(failure)
            for finding in self._recording.findings:
                print(f"pylopper: line {finding.line}: {finding.message}", file=sys.stderr)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._function, name)

    def __get__(self, owner: object, _: type | None = None) -> Any:
        return self if owner is None else MethodType(self, owner)

    def _repr_html_(self) -> str | None:
        return self._recording._repr_html_() if self._recording else None


def watch(function: Callable[P, R]) -> Watched[P, R]:
    """Records the recursive calls that each call of a function makes, as `function.recording`."""
    return Watched(function)
