"""Making data sets, and scoring a model on them. Batches are as for `solve_many`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from math import isqrt, prod
from sys import maxsize
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._batch import ask_all, blocks
from ._codec import decode
from ._make import number_of
from ._results import Ladder, NinefoldError, Strategy, whole
from ._tables import Flags, Table

if TYPE_CHECKING:
    from ._single import Puzzle

Numbers = NDArray[np.int32]

ACTIONS = ("place", "erase", "solved", "unsolvable")
"""What the numbers in the `action` column of `trace_arrays` stand for."""


@dataclass(frozen=True, eq=False, repr=False)
class Scored(Table):
    """How near each prediction comes. The verdicts are those of the puzzles."""

    readable: Flags
    """Whether it is a grid of the puzzle's size at all."""
    solved: Flags
    """Whether it is full, keeps the givens and obeys every rule."""
    givens_kept: Flags
    cells_open: Numbers
    """The cells that the puzzle leaves to be filled."""
    cells_right: Numbers
    """Those of them that have the solution's digit; -1 if the puzzle is not proper."""
    cells_blank: Numbers
    houses_broken: Numbers
    """The rows, columns and boxes that have a digit twice."""

    def _own_columns(self) -> dict[str, Any]:
        cells = ("cells_open", "cells_right", "cells_blank")
        names = ("readable", "solved", "givens_kept", *cells, "houses_broken")
        return {name: getattr(self, name) for name in names}

    def summary(self) -> dict[str, float]:
        """Over the proper puzzles: their number, four shares, and the mean of `houses_broken`."""
        totals = {name: float(it[self.ok].sum()) for name, it in self._own_columns().items()}
        count = float(self.ok.sum())
        means = ("readable", "solved", "givens_kept", "houses_broken")
        right = {"cells_right": totals["cells_right"] / max(totals["cells_open"], 1)}
        return {"puzzles": count} | {name: totals[name] / max(count, 1) for name in means} | right


@dataclass(frozen=True, eq=False, repr=False)
class Split(Table):
    """Which set each puzzle is in. A bad row is in neither."""

    train: Flags
    test: Flags

    def _own_columns(self) -> dict[str, Any]:
        return {"train": self.train, "test": self.test}


@dataclass(frozen=True, eq=False, repr=False)
class Guessed(Table):
    """The effort of a search."""

    guesses: NDArray[np.int64]
    """The number for each row, or -1 if it has none."""

    def _own_columns(self) -> dict[str, Any]:
        return {"guesses": self.guesses}


@dataclass(frozen=True, eq=False, repr=False)
class Sequences(Table):
    """Several rows of numbers for each puzzle, one puzzle after another."""

    names: tuple[str, ...]
    """Those of the columns. The first is `puzzle`, its place in the batch."""
    rows: Numbers

    @property
    def offsets(self) -> NDArray[np.intp]:
        """Puzzle `i` has the rows from `offsets[i]` up to `offsets[i + 1]`."""
        return np.searchsorted(self.rows[:, 0], np.arange(len(self) + 1))

    def columns(self) -> dict[str, Any]:
        """The columns by name. They have an entry for each row, not for each puzzle."""
        return dict(zip(self.names, self.rows.T, strict=True))


def _without_non_digits(predictions: Any) -> Any:
    """A batch in which each number that is no digit has become a blank."""

    def blanked(numbers: Any, cells: int) -> Any:
        return np.where((numbers >= 0) & (numbers <= isqrt(cells)), numbers, 0)

    def row(item: Any) -> Any:
        item = item.as_py() if hasattr(item, "as_py") else item
        if item is None or isinstance(item, str | bytes):
            return item
        try:
            cells = np.asarray(item)
        except ValueError:  # Its rows differ in length.
            return None
        return blanked(cells, cells.size) if cells.ndim and cells.dtype.kind in "iu" else item

    batch = next(blocks(predictions, maxsize))
    if isinstance(batch, np.ndarray):
        return blanked(batch, prod(batch.shape[1:]))
    return tuple(map(row, batch if isinstance(batch, tuple) else predictions))


def score(
    puzzles: Iterable[Any],
    predictions: Iterable[Any],
    *,
    box: str | None = None,
    threads: int = 0,
    timeout: float | None = None,
) -> Scored:
    """How near each predicted grid comes to solving its puzzle.

    A number that is no digit counts as a blank. Text that is no grid of
    the puzzle's size is not `readable`, and counts as all blanks.
    """
    predicted = _without_non_digits(predictions)
    codes, errors, rows = ask_all(_core.score_many, puzzles, box, threads, timeout, predicted)
    if len(predicted) != len(codes):
        raise NinefoldError(f"there are {len(codes)} puzzles, but {len(predicted)} predictions")
    return Scored(
        codes, errors, rows[:, 0] == 1, rows[:, 1] == 1, rows[:, 2] == 1, *rows[:, 3:].T.copy()
    )


def split(
    puzzles: Iterable[Any],
    *,
    test: float = 0.1,
    seed: int | str = 0,
    box: str | None = None,
    threads: int = 0,
) -> Split:
    """Parts puzzles into training and test sets, with no equivalent puzzle in both.

    Each class goes to the test set with the chance `test`, by a draw that rests only on the class
    and the seed. So the parts of a data set can be split one by one, on any machine.
    """
    if not 0 <= test <= 1:
        raise NinefoldError(f"test is a share from 0 to 1, not {test}")
    codes, errors, lots = ask_all(_core.lot_many, puzzles, box, threads, None, number_of(seed))
    return Split(codes, errors, lots[:, 0] >= test, lots[:, 0] < test)


def guesses(puzzle: Puzzle, *, timeout: float | None = None) -> int:
    """The guesses that it takes to solve a 9x9 and to show that it has no other solution.

    It is 0 if singles and intersections are enough, and the same on every machine.
    """
    found: int = decode(int, _core.ask(puzzle, "guesses", "{}", None, timeout), "guesses")
    return found


def guesses_many(
    puzzles: Iterable[Any], *, threads: int = 0, timeout: float | None = None
) -> Guessed:
    """The `guesses` of each puzzle."""
    codes, errors, rows = ask_all(_core.guesses_many, puzzles, None, threads, timeout)
    return Guessed(codes, errors, rows[:, 0])


def step_arrays(
    puzzles: Iterable[Any],
    *,
    ladder: Ladder = "players",
    box: str | None = None,
    threads: int = 0,
    timeout: float | None = None,
) -> Sequences:
    """The steps of `explain`, with a row for each digit that one places or removes.

    `technique` is a place in `TECHNIQUES`, `placed` is 1 or 0, and cells count from 0.
    """
    codes, errors, rows = ask_all(_core.step_rows, puzzles, box, threads, timeout, ladder)
    names = ("puzzle", "step", "technique", "placed", "cell", "digit")
    return Sequences(codes, errors, names, rows)


def trace_arrays(
    puzzles: Iterable[Any],
    *,
    strategy: Strategy = "fewest-candidates",
    limit: int = 10_000,
    box: str | None = None,
    threads: int = 0,
    timeout: float | None = None,
) -> Sequences:
    """The first `limit` events of each `trace`, with a row for each.

    `action` is a place in `ACTIONS`. A trace is whole if it ends in "solved" or "unsolvable".
    """
    options = strategy, whole("limit", limit)
    codes, errors, rows = ask_all(_core.event_rows, puzzles, box, threads, timeout, *options)
    return Sequences(codes, errors, ("puzzle", "action", "cell", "digit", "depth"), rows)
