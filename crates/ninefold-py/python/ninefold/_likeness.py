"""Equivalent puzzles, nearby ones and rare ones. Batches are as for `solve_many`."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from sys import maxsize
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._batch import answered, ask_all, blocks, shaped
from ._codec import decode, encode
from ._columns import lines
from ._make import ends, number_of
from ._results import Canonical, Find, NinefoldError, whole
from ._tables import UNJUDGED, Answered, Bytes, Flags, Table, verdicts_of

if TYPE_CHECKING:
    from ._single import Puzzle

P = TypeVar("P", bound="Puzzle")


@dataclass(frozen=True, eq=False, repr=False)
class Canonicals(Table):
    """Canonical forms, each with a `Transform` that gets there. Below 9x9 those end in zeros."""

    forms: Any
    """In the same form as `Solved.solutions`."""
    automorphisms: NDArray[np.uint32]
    transposed: Flags
    row_orders: Bytes
    column_orders: Bytes
    digits: Bytes
    box: str | None = None

    def _own_columns(self) -> dict[str, Any]:
        forms = lines(self.forms, self.ok, self.box)
        return {"canonical": forms, "automorphisms": self.automorphisms}


@dataclass(frozen=True, eq=False, repr=False)
class Deduped(Table):
    """Which puzzles are repeats."""

    keep: Flags
    """Whether each is the first of its class, and equivalent to none of `against`."""
    classes: NDArray[np.int64]
    """A number that just the equivalent puzzles share, or -1 for a bad row."""
    shared: Flags
    """Whether each is equivalent to one of `against`."""

    def _own_columns(self) -> dict[str, Any]:
        return {"keep": self.keep, "class": self.classes, "shared": self.shared}


@dataclass(frozen=True, eq=False, repr=False)
class Shuffled(Table):
    """An equivalent of each puzzle."""

    puzzles: Any
    """In the same form as `Solved.solutions`."""
    solutions: Any
    """Those that were given, moved in the same way; else None."""
    seed: int
    box: str | None = None

    def _own_columns(self) -> dict[str, Any]:
        grids = {"puzzle": self.puzzles, "solution": self.solutions}
        return {name: lines(it, self.ok, self.box) for name, it in grids.items() if it is not None}


def canonical(puzzle: Puzzle, *, box: str | None = None) -> Canonical:
    """The row-minlex form of any grid up to 9x9, which all equivalent grids share."""
    found: Canonical = decode(Canonical, _core.ask(puzzle, "canonical", "{}", box, None))
    return found


def canonical_many(
    puzzles: Iterable[Any], *, box: str | None = None, threads: int = 0
) -> Canonicals:
    """The row-minlex form of each grid."""
    extras: list[Bytes] = []
    codes, errors, forms = ask_all(_core.canonical_many, puzzles, box, threads, None, extras)
    counts, turned, rows, columns, digits = np.split(np.concatenate(extras), [4, 5, 14, 23], 1)
    orders, forms = counts.copy().view("<u4")[:, 0].astype(np.uint32), shaped(forms, puzzles)
    return Canonicals(codes, errors, forms, orders, turned[:, 0] == 1, rows, columns, digits, box)


def dedupe(
    puzzles: Iterable[Any], *, against: Iterable[Any] = (), box: str | None = None, threads: int = 0
) -> Deduped:
    """Which puzzles are the first of their class, as in `puzzles[dedupe(puzzles).keep]`.

    Those that are equivalent to one of `against` are not kept either. A bad row there gets a
    warning, and if all are bad the call fails.
    """
    seen = _core.Classes()
    codes, errors, _ = ask_all(seen.number_many, against, box, threads, None)
    for row, cause in islice(errors.items(), 1):
        message = f"{(codes != UNJUDGED).sum()} of {len(codes)} are bad; against[{row}]: {cause}"
        if not len(seen):
            raise NinefoldError(message)
        warnings.warn(message, stacklevel=2)
    known = len(seen)
    codes, errors, numbers = ask_all(seen.number_many, puzzles, box, threads, None)
    classes = numbers[:, 0]
    # Classes are numbered as they come.
    keep = classes > np.maximum.accumulate(np.append(known - 1, classes))[:-1]
    return Deduped(codes, errors, keep, classes, (classes >= 0) & (classes < known))


def shuffle(
    puzzle: P, count: int = 1, *, seed: int | str | None = None, box: str | None = None
) -> list[P]:
    """Equivalent puzzles of any size, in the same form. Its solution takes the same seed."""
    copies = [puzzle] * whole("count", count)
    codes, errors, shuffled = ask_all(
        _core.shuffle_many, copies, box, 1, None, number_of(seed), True
    )
    if errors:
        raise NinefoldError(errors[0], verdicts_of(codes)[0].item())
    return list(shuffled)


def shuffle_many(
    puzzles: Iterable[Any],
    solutions: Iterable[Any] | None = None,
    *,
    seed: int | str | None = None,
    box: str | None = None,
) -> Shuffled:
    """An equivalent of each puzzle, with its solution moved too.

    It works on the calling thread, as suits the worker of a data loader.
    """
    seed = number_of(seed)
    codes, errors, moved = ask_all(_core.shuffle_many, puzzles, box, 1, None, seed, False)
    if solutions is None:
        return Shuffled(codes, errors, shaped(moved, puzzles), None, seed, box)
    others = shuffle_many(solutions, seed=seed, box=box)
    if len(others) != len(codes):
        raise NinefoldError(f"there are {len(codes)} puzzles, but {len(others)} solutions")
    if len({it.size for it in (moved, others.puzzles) if isinstance(it, np.ndarray)}) > 1:
        raise NinefoldError("the solutions are of another size than the puzzles")
    errors = {row: f"its solution: {cause}" for row, cause in others.errors.items()} | errors
    codes = np.where(codes == UNJUDGED, others.codes, codes)
    return Shuffled(codes, errors, shaped(moved, puzzles), others.puzzles, seed, box)


def neighbours(
    puzzle: Puzzle,
    *,
    remove: int = 1,
    add: int = 1,
    minimal: bool = False,
    distinct: bool = False,
    same_cells: bool = False,
    box: str | None = None,
    timeout: float | None = None,
) -> list[str]:
    """Every other proper puzzle with so many givens removed and so many added, as lines.

    It can keep to those that are `minimal`, to one of each class but the puzzle's own (`distinct`),
    and to those on the `same_cells`.
    """
    near = encode(remove=remove, add=add, minimal=minimal, distinct=distinct, sameCells=same_cells)
    text = _core.ask(puzzle, "neighbours", near, box, timeout)
    found: list[str] = decode(list, text, "neighbours")
    return found


def neighbours_many(
    puzzles: Iterable[Any],
    *,
    remove: int = 1,
    add: int = 1,
    minimal: bool = False,
    distinct: bool = False,
    same_cells: bool = False,
    box: str | None = None,
    threads: int = 0,
    timeout: float | None = None,
) -> Answered[list[str]]:
    """The `neighbours` of each puzzle."""
    near = encode(remove=remove, add=add, minimal=minimal, distinct=distinct, sameCells=same_cells)
    table = ask_all(_core.ask_many, puzzles, box, threads, timeout, "neighbours", near)
    return answered(list, table, "neighbours")


class Hunt(Iterator[Find]):
    """The finds of a `hunt`, each made when it is asked for. After Ctrl-C it can go on."""

    def __init__(self, hunt: _core.Hunt, threads: int, timeout: float | None) -> None:
        self._hunt, self._limits = hunt, (threads, timeout)

    def __next__(self) -> Find:
        while (text := self._hunt.take_ready()) is None:
            if not self._hunt.search(*self._limits):
                raise StopIteration
        found: Find = decode(Find, text)
        return found

    @property
    def best(self) -> Find | None:
        """The puzzle with the highest rating so far, or else the nearest number of clues."""
        text = self._hunt.best()
        return decode(Find, text) if text else None

    @property
    def seed(self) -> int:
        """The seed that gives the same finds again."""
        return self._hunt.seed()

    def save(self) -> str:
        """All that it has come to, but for the finds that it has handed out."""
        return self._hunt.save()


def hunt(
    *,
    clues: int | tuple[int, int] | None = None,
    rating: float | tuple[float, float] | None = None,
    pattern: str | None = None,
    seed: int | str | None = None,
    start: Iterable[Any] = (),
    known: Iterable[Any] = (),
    saved: str | None = None,
    threads: int = 0,
    timeout: float | None = None,
) -> Hunt:
    """Rare minimal 9x9 puzzles, no two equivalent, without end. A pair is a range.

    `pattern` is 81 characters, with "." or "0" where there is no clue. It looks near the puzzles of
    `start`, and finds none of those or of `known`. To take up a hunt again, pass what its `save`
    gave as `saved`, and its finds as `known`. The iterator ends when it has waited `timeout` for
    one more find.
    """
    quarry = encode(clues=ends(clues), rating=ends(rating), pattern=pattern)
    own = _core.Hunt(quarry, number_of(seed), saved)
    for option, puzzles in ("start", start), ("known", known):
        if not hasattr(puzzles, "shape") and not isinstance(puzzles, str):
            puzzles = [it.puzzle if isinstance(it, Find) else it for it in puzzles]
        own.add(next(blocks(puzzles, maxsize)), option)
    return Hunt(own, whole("threads", threads), timeout)
