"""The answers about many puzzles: arrays with an entry for each row. Everything here pickles."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._columns import Columnar, lines, plain
from ._results import NinefoldError

Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Words = NDArray[np.str_]
A = TypeVar("A")

UNIQUE = _core.VERDICTS.index("unique")
UNJUDGED = len(_core.VERDICTS)
"""The code of a row where nothing went wrong, but uniqueness was not the question."""


def verdicts_of(codes: Bytes) -> Words:
    """The words for some places in the list of verdicts."""
    return np.array([*_core.VERDICTS, ""]).take(codes)


@dataclass(frozen=True, eq=False, repr=False)
class Table(Columnar):
    """What every batch has."""

    codes: Bytes
    errors: dict[int, str]
    """By row, the causes of the first thousand that are unreadable, invalid or unsupported."""

    def __len__(self) -> int:
        return len(self.codes)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.ok.sum():,} of {len(self):,} rows have their answer>"

    @cached_property
    def verdicts(self) -> Words:
        """The verdict of each row, or "" where all is well but uniqueness was not the question."""
        return verdicts_of(self.codes)

    @property
    def ok(self) -> Flags:
        """Whether each row has its answer."""
        return np.isin(self.codes, (UNIQUE, UNJUDGED))

    def _own_columns(self) -> dict[str, Any]:
        return {}

    def columns(self) -> dict[str, Any]:
        """The answers and the verdicts by name, to make a data frame of. Grids are lines."""
        return self._own_columns() | {"verdict": self.verdicts}


@dataclass(frozen=True, eq=False, repr=False)
class Solved(Table):
    """Solutions."""

    solutions: Any
    """For an array, `uint8` of the same shape, with zeros for a bad row. Else a list, with None."""
    box: str | None = None
    """As it was given: an array does not know its boxes."""

    def _own_columns(self) -> dict[str, Any]:
        return {"solution": lines(self.solutions, self.ok, self.box)}


@dataclass(frozen=True, eq=False, repr=False)
class Minimized(Table):
    """Puzzles with no clue to spare."""

    minimal: Any
    """In the same form as `Solved.solutions`."""
    box: str | None = None

    def _own_columns(self) -> dict[str, Any]:
        return {"minimal": lines(self.minimal, self.ok, self.box)}


@dataclass(frozen=True, eq=False, repr=False)
class Answered(Table, Generic[A]):
    """What the call for one puzzle returns, for each."""

    answers: list[A | None]
    """None for a row that has none."""
    field: str | None = None
    """The name of an answer in JSON, unless it is an object itself."""

    @property
    def ok(self) -> Flags:
        """Whether each row has its answer. One that explains a bad verdict counts."""
        return np.array([answer is not None for answer in self.answers], np.bool_)

    def _own_columns(self) -> dict[str, Any]:
        return {self.field or "answer": plain(self.answers)}


@dataclass(frozen=True, eq=False, repr=False)
class Counted(Table):
    """Numbers of solutions. A conflict counts as 0."""

    counts: NDArray[np.int64]
    """The number for each row, or -1 if it has none."""
    complete: Flags
    """Whether each count ended below its limit."""

    def _own_columns(self) -> dict[str, Any]:
        return {"count": self.counts, "complete": self.complete}


@dataclass(frozen=True, eq=False, repr=False)
class Graded(Table):
    """Grades. A row with none has NaN for its ratings, and "" for its words."""

    packed: Bytes

    def _rating(self, column: int) -> NDArray[np.float64]:
        return np.where(self.ok, self.packed[:, column] / 10, np.nan)

    @property
    def rating(self) -> NDArray[np.float64]:
        """ER: the hardest step."""
        return self._rating(0)

    @property
    def pearl(self) -> NDArray[np.float64]:
        """EP: the hardest step up to the first that places a digit."""
        return self._rating(1)

    @property
    def diamond(self) -> NDArray[np.float64]:
        """ED: the first step."""
        return self._rating(2)

    @property
    def band(self) -> Words:
        """The band."""
        return np.where(self.ok, np.array(_core.BANDS).take(self.packed[:, 3]), "")

    @property
    def hardest(self) -> Words:
        """The technique of the hardest step."""
        return np.array(["", *_core.TECHNIQUES]).take(self.packed[:, 4])

    def needs(self, technique: str) -> Flags:
        """Whether each solution path uses a technique, such as "x-wing"."""
        if technique not in _core.TECHNIQUES:
            raise NinefoldError(f"{technique!r} is not one of {', '.join(_core.TECHNIQUES)}")
        byte, bit = divmod(_core.TECHNIQUES.index(technique), 8)
        return (self.packed[:, 5 + byte] & (1 << bit)).astype(np.bool_)

    def _own_columns(self) -> dict[str, Any]:
        names = ("rating", "pearl", "diamond", "band", "hardest")
        return {name: getattr(self, name) for name in names}


@dataclass(frozen=True, eq=False)
class Generated(Columnar):
    """Puzzles made to order."""

    puzzles: Any
    """Like `solutions`, with 0 for a blank."""
    solutions: Any
    """`uint8` of shape (n, 81), or the like. An array holds no rules, so variants are strings."""
    grades: Graded | None
    """There if `with_rating` was set."""
    box: str | None
    """An array does not know its boxes, so pass this on as `box`."""
    seed: int
    start: int
    complete: bool
    """False if the time ran out, so that there are fewer than were asked for."""

    def __len__(self) -> int:
        return len(self.puzzles)

    def columns(self) -> dict[str, Any]:
        """The puzzles and their solutions as lines, and any grades, to make a data frame of."""
        every = np.ones(len(self), np.bool_)
        grids = {"puzzle": self.puzzles, "solution": self.solutions}
        own = {name: lines(it, every, self.box) for name, it in grids.items()}
        return own | (self.grades._own_columns() if self.grades else {})
