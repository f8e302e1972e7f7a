"""Questions about many puzzles. A bad row costs only its own answer.

`puzzles` is an array of integers, of shape (n, 81), (n, 9, 9) or the like for another size, in any
memory order. Or it is any other iterable of puzzles, such as strings or a column of pandas, Polars
or PyArrow. A missing value is unreadable, and a wrong type raises `WrongTypeError`.
`threads=0` is one for each core. `timeout` is in seconds, for each puzzle.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np

from . import _core
from ._results import LARGEST, WrongTypeError, whole
from ._tables import UNIQUE, UNJUDGED, Bytes, Counted, Graded, Solved, Words, verdicts_of

Answers = tuple[Any, Bytes, dict[int, str]]

_BLOCK = 1 << 14
"""The items of an iterable that cross at a time, few enough to stay in the cache."""

_MOST_CAUSES = 1000


def _column(puzzles: Any) -> _core.Column | None:
    """The puzzles as a column of Arrow's, if that is how they are kept."""
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(puzzles, pandas.Series | pandas.Index):
        # A series exports other values too, but by converting them, which can fail.
        puzzles = puzzles.values
    if pandas and isinstance(puzzles, pandas.arrays.ArrowExtensionArray):
        puzzles = puzzles.__arrow_array__()
    return _core.column(puzzles)


def blocks(puzzles: Iterable[Any], size: int = _BLOCK) -> Iterator[Any]:
    """An array of integers whole, or else pieces of a column or tuples. There is at least one."""
    if isinstance(puzzles, str | bytes):
        raise WrongTypeError("a batch is a list of puzzles: ninefold.read finds those of a file")
    if isinstance(puzzles, np.ndarray) and hasattr(puzzles, "filled"):
        puzzles = puzzles.filled(0)  # What a mask hides is a blank.
    is_numbers = isinstance(puzzles, np.ndarray) and puzzles.dtype.kind in "iu"
    if is_numbers or len(getattr(puzzles, "shape", ())) > 1:
        array = np.asarray(puzzles)
        if array.dtype.kind in "iu":
            yield np.require(array, array.dtype.newbyteorder("="), "A")
            return
        if array.dtype.kind not in "OU":
            raise WrongTypeError(f"the array holds {array.dtype}, not integers")
        if array.ndim == 2 and array.shape[1] < 16:
            raise WrongTypeError("this table is not a grid to a row: pass its column of puzzles")
        puzzles = array
    elif (column := _column(puzzles)) is not None:
        yield from (column.block(start, size) for start in range(0, len(column) or 1, size))
        return
    items = iter(puzzles)
    yield tuple(islice(items, size))
    yield from iter(lambda: tuple(islice(items, size)), ())


def _ask(ask: Callable[[Any], Answers], puzzles: Iterable[Any]) -> Answers:
    parts, codes, errors, start = [], [], dict[int, str](), 0
    for block in blocks(puzzles):
        answers, verdicts, causes = ask(block)
        if isinstance(block, np.ndarray):
            return answers, verdicts, causes
        parts.append(answers)
        codes.append(verdicts)
        errors.update(
            (start + row, causes[row]) for row in islice(causes, _MOST_CAUSES - len(errors))
        )
        start += len(block)
    # Lists of answers are all one list, which grows.
    return (
        answers if isinstance(answers, list) else np.concatenate(parts),
        np.concatenate(codes),
        errors,
    )


def solve_many(
    puzzles: Iterable[Any],
    *,
    first: bool = False,
    box: str | None = None,
    threads: int = 0,
    timeout: float | None = None,
) -> Solved:
    """The solution of each puzzle, proved unique; or with `first`, any solution."""
    settings = box, whole("threads", threads), timeout
    listed: list[Any] = []
    solutions, codes, errors = _ask(
        lambda block: _core.solve_many(block, settings, first, listed), puzzles
    )
    if isinstance(solutions, np.ndarray):
        solutions = solutions.reshape(getattr(puzzles, "shape"))  # noqa: B009
    if first:
        codes[codes == UNIQUE] = UNJUDGED
    return Solved(codes, errors, solutions, box)


def check_many(
    puzzles: Iterable[Any],
    *,
    box: str | None = None,
    threads: int = 0,
    timeout: float | None = None,
) -> Words:
    """The verdict of each puzzle."""
    settings = box, whole("threads", threads), timeout
    return verdicts_of(_ask(lambda block: _core.check_many(block, settings), puzzles)[1])


def count_many(
    puzzles: Iterable[Any],
    *,
    limit: int = 1_000_000,
    box: str | None = None,
    threads: int = 0,
    timeout: float | None = None,
) -> Counted:
    """The number of solutions of each puzzle, up to `limit`. A limit of 0 is none."""
    settings, limit = (box, whole("threads", threads), timeout), whole("limit", limit) or LARGEST
    found, codes, errors = _ask(lambda block: _core.count_many(block, settings, limit), puzzles)
    counts = np.where(codes == UNIQUE, found[:, 0], -1)
    codes[codes == UNIQUE] = UNJUDGED
    return Counted(codes, errors, counts, (counts >= 0) & (counts < min(limit, LARGEST // 2)))


def rate_many(puzzles: Iterable[Any], *, threads: int = 0, timeout: float | None = None) -> Graded:
    """The grade of each 9x9 puzzle."""
    settings = None, whole("threads", threads), timeout
    packed, codes, errors = _ask(lambda block: _core.rate_many(block, settings), puzzles)
    return Graded(codes, errors, packed)
