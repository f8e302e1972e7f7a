"""Questions about many puzzles. A bad row costs only its own answer.

`puzzles` is an array of integers, of shape (n, 81), (n, 9, 9) or the like for another size, in any
memory order. Or it is any other iterable of puzzles, such as strings or a column of pandas, Polars
or PyArrow. A missing value is unreadable, and a wrong type raises `WrongTypeError`.
`threads=0` is one for each core. `timeout` is in seconds, for each puzzle.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core
from ._codec import decode
from ._results import Diagnosis, Estimate, Hint, Ladder, Step, Symmetry, WrongTypeError, whole
from ._single import game_options
from ._tables import Answered, Bytes, Counted, Graded, Minimized, Solved, Words, verdicts_of

if TYPE_CHECKING:
    from ._single import Puzzle

_BLOCK = 1 << 14
"""The items of an iterable that cross at a time, few enough to stay in the cache."""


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
    if isinstance(puzzles, Mapping):
        raise WrongTypeError("a batch is a list of puzzles, not a mapping: pass its values")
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


def ask_all(
    call: Callable[..., _core._Table],
    puzzles: Iterable[Any],
    box: str | None,
    threads: int,
    timeout: float | None,
    *options: object,
) -> tuple[Bytes, dict[int, str], Any]:
    """The codes, errors and answers of all the pieces of a batch."""
    parts, codes, errors, start = [], [], dict[int, str](), 0
    listed: list[Any] = []
    batch = {
        "shape": box,
        "threads": whole("threads", threads),
        "timeout": timeout,
        "listed": listed,
    }
    for block in blocks(puzzles):
        answers, (verdicts, causes) = call({"puzzles": block, "start": start, **batch}, *options)
        if isinstance(block, np.ndarray):
            return verdicts, causes, answers
        parts.append(answers)
        codes.append(verdicts)
        room = _core.MOST_CAUSES - len(errors)
        errors.update((start + row, causes[row]) for row in islice(causes, room))
        start += len(block)
    return np.concatenate(codes), errors, listed if answers is listed else np.concatenate(parts)


def shaped(grids: Any, puzzles: Any) -> Any:
    return grids.reshape(puzzles.shape) if isinstance(grids, np.ndarray) else grids


def answered(
    kind: Any, table: tuple[Bytes, dict[int, str], Any], field: str | None = None
) -> Answered[Any]:
    codes, errors, texts = table
    return Answered(codes, errors, [text and decode(kind, text, field) for text in texts], field)


def solve_many(
    puzzles: Iterable[Any],
    *,
    first: bool = False,
    box: str | None = None,
    threads: int = 0,
    timeout: float | None = None,
) -> Solved:
    """The solution of each puzzle, proved unique; or with `first`, any solution."""
    codes, errors, grids = ask_all(_core.solve_many, puzzles, box, threads, timeout, first)
    return Solved(codes, errors, shaped(grids, puzzles), box)


def check_many(
    puzzles: Iterable[Any],
    *,
    box: str | None = None,
    threads: int = 0,
    timeout: float | None = None,
) -> Words:
    """The verdict of each puzzle."""
    return verdicts_of(ask_all(_core.check_many, puzzles, box, threads, timeout)[0])


def count_many(
    puzzles: Iterable[Any],
    *,
    limit: int = 1_000_000,
    box: str | None = None,
    threads: int = 0,
    timeout: float | None = None,
) -> Counted:
    """The number of solutions of each puzzle, up to `limit`. A limit of 0 is none."""
    limit = whole("limit", limit)
    codes, errors, found = ask_all(_core.count_many, puzzles, box, threads, timeout, limit)
    counts = found.reshape(-1)
    return Counted(codes, errors, counts, (counts >= 0) & (counts != (limit or -1)))


def rate_many(puzzles: Iterable[Any], *, threads: int = 0, timeout: float | None = None) -> Graded:
    """The grade of each 9x9 puzzle."""
    return Graded(*ask_all(_core.rate_many, puzzles, None, threads, timeout))


def minimize_many(
    puzzles: Iterable[Any],
    *,
    symmetry: Symmetry = "none",
    box: str | None = None,
    threads: int = 0,
    timeout: float | None = None,
) -> Minimized:
    """Each puzzle with no clue to spare, keeping a symmetry if asked."""
    codes, errors, grids = ask_all(_core.minimize_many, puzzles, box, threads, timeout, symmetry)
    return Minimized(codes, errors, shaped(grids, puzzles), box)


def diagnose_many(
    puzzles: Iterable[Any],
    *,
    box: str | None = None,
    threads: int = 0,
    timeout: float | None = None,
) -> Answered[Diagnosis]:
    """The verdict of each puzzle, with its evidence."""
    table = ask_all(_core.ask_many, puzzles, box, threads, timeout, "diagnose", "{}")
    return answered(Diagnosis, table)


def estimate_many(
    puzzles: Iterable[Any],
    *,
    box: str | None = None,
    threads: int = 0,
    timeout: float | None = None,
) -> Answered[Estimate]:
    """Roughly how many solutions each puzzle has."""
    table = ask_all(_core.ask_many, puzzles, box, threads, timeout, "estimate", "{}")
    return answered(Estimate, table)


def candidates_many(
    puzzles: Iterable[Any],
    *,
    box: str | None = None,
    threads: int = 0,
    timeout: float | None = None,
) -> Answered[list[list[int]]]:
    """For each puzzle, the digits that each cell has in some solution."""
    table = ask_all(_core.ask_many, puzzles, box, threads, timeout, "candidates", "{}")
    return answered(list, table, "candidates")


def spare_many(
    puzzles: Iterable[Any], *, threads: int = 0, timeout: float | None = None
) -> Answered[list[str]]:
    """For each proper variant, the cages, lines and dots that it could do without."""
    table = ask_all(_core.ask_many, puzzles, None, threads, timeout, "spare", "{}")
    return answered(list, table, "spare")


def link_many(puzzles: Iterable[Any], *, box: str | None = None, threads: int = 0) -> Answered[str]:
    """For each puzzle, a link that opens it in SudokuPad."""
    return answered(str, ask_all(_core.ask_many, puzzles, box, threads, None, "link", "{}"), "link")


def level_many(
    puzzles: Iterable[Any],
    *,
    box: str | None = None,
    threads: int = 0,
    timeout: float | None = None,
) -> Answered[float]:
    """How hard each puzzle is for a person."""
    table = ask_all(_core.ask_many, puzzles, box, threads, timeout, "level", "{}")
    return answered(float, table, "level")


def hint_many(
    positions: Iterable[Any],
    *,
    givens: Puzzle | None = None,
    ladder: Ladder = "players",
    language: str = "en",
    box: str | None = None,
    threads: int = 0,
    timeout: float | None = None,
) -> Answered[Hint]:
    """The simplest way to the next digit of each position. `givens` is one puzzle, for them all."""
    options = game_options(givens, box, ladder=ladder, language=language)
    return answered(
        Hint, ask_all(_core.ask_many, positions, box, threads, timeout, "hint", options)
    )


def explain_many(
    puzzles: Iterable[Any],
    *,
    givens: Puzzle | None = None,
    fold: bool = False,
    ladder: Ladder = "players",
    language: str = "en",
    box: str | None = None,
    threads: int = 0,
    timeout: float | None = None,
) -> Answered[list[Step]]:
    """Every step to the solution of each puzzle."""
    options = game_options(givens, box, fold=fold, ladder=ladder, language=language)
    table = ask_all(_core.ask_many, puzzles, box, threads, timeout, "explain", options)
    return answered(list[Step], table, "steps")


def steps_many(
    positions: Iterable[Any],
    *,
    technique: str | None = None,
    givens: Puzzle | None = None,
    ladder: Ladder = "players",
    language: str = "en",
    box: str | None = None,
    threads: int = 0,
    timeout: float | None = None,
) -> Answered[list[Step]]:
    """Every step that applies now in each position."""
    options = game_options(givens, box, technique=technique, ladder=ladder, language=language)
    table = ask_all(_core.ask_many, positions, box, threads, timeout, "steps", options)
    return answered(list[Step], table, "steps")
