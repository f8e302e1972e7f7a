"""Following a long search."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_LISTENER: ContextVar[Callable[[float], object] | None] = ContextVar("listener", default=None)


@contextmanager
def progress(listener: Callable[[float], object]) -> Iterator[None]:
    """Within this block, a long search of one variant calls `listener` several times a second.

    It is given the share that seems done, from 0 to 1. What it raises ends the search.
    """
    token = _LISTENER.set(listener)
    try:
        yield
    finally:
        _LISTENER.reset(token)


def tell(share: float) -> None:
    """The engine calls this, on the thread that called it."""
    if listener := _LISTENER.get():
        listener(share)
