"""The answers about one puzzle. Rows and columns count from 0, and everything here pickles."""

from __future__ import annotations

import operator
from typing import Annotated, Literal, NamedTuple

# Type checkers need these spelt out. A test compares them with the engine's.
Verdict = Literal[
    "unique", "multiple", "unsolvable", "invalid", "unreadable", "unknown", "unsupported"
]
Band = Literal["easy", "medium", "hard", "fiendish", "diabolical"]
Strategy = Literal["first-blank", "fewest-candidates"]
Symmetry = Literal[
    "none", "rotate180", "rotate90", "mirror", "flip", "diagonal", "antidiagonal", "dihedral"
]


class NinefoldError(ValueError):
    """Every error of this package. Its message names the cause, and the cell if there is one."""

    def __init__(self, message: str, verdict: Verdict | None = None) -> None:
        super().__init__(message)
        self.verdict = verdict
        """What is wrong with the puzzle; None if the fault is in the call."""


class WrongTypeError(NinefoldError, TypeError):
    """Something that no puzzle could be, such as a number or an array of floats."""


def whole(name: str, value: int) -> int:
    """An argument that must be a whole number that the engine can hold."""
    if not 0 <= operator.index(value) < 2**64:
        raise NinefoldError(f"{name} must be from 0 to 2**64 - 1, not {value}")
    return operator.index(value)


class Count(NamedTuple):
    """A number of solutions. It is not complete if it reached its limit."""

    count: int  # type: ignore[assignment]
    complete: bool


class Estimate(NamedTuple):
    """A number of solutions. It is exact only if they were few enough to count at once."""

    estimate: float
    exact: bool


class Grade(NamedTuple):
    """How hard a puzzle is on the Sudoku Explainer scale: ER, EP and ED, and what it needs."""

    rating: float
    pearl: float
    diamond: float
    band: Band
    hardest: str | None
    techniques: list[str]

    def __str__(self) -> str:
        return f"{self.rating}/{self.pearl}/{self.diamond} {self.band}"


class Cell(NamedTuple):
    """A place in a grid."""

    row: int
    col: int


class Candidate(NamedTuple):
    """A digit in a cell."""

    row: int
    col: int
    digit: int


class House(NamedTuple):
    """A row, a column, a box or a jigsaw region."""

    kind: Literal["row", "column", "box", "region"]
    index: int  # type: ignore[assignment]


class Node(NamedTuple):
    """A claim in a chain: that a candidate holds, or does not. `step` is a nested cause."""

    row: int
    col: int
    digit: int
    holds: bool
    cause: Literal["assumed", "cell", "row", "column", "box", "step"]
    step: Step | None


class Chain(NamedTuple):
    """What follows from an assumption. A link joins two places in `nodes`, the earlier first."""

    nodes: list[Node]
    links: list[Annotated[tuple[int, int], "from", "to"]]


class Step(NamedTuple):
    """One deduction, as data to draw and as `text` to read."""

    technique: str
    title: str
    rating: float
    text: str
    houses: list[House]
    cells: list[Cell]
    digits: list[int]
    placements: list[Candidate]
    eliminations: list[Candidate]
    chains: list[Chain]

    def __str__(self) -> str:
        return self.text


class Mistake(NamedTuple):
    """A cell whose digit, or whose pencil marks, are not those of the solution."""

    row: int
    col: int
    played: list[int]
    right: int


class Hint(NamedTuple):
    """What to tell a player. `candidates` are those of each cell that the step starts from."""

    kind: Literal["step", "mistakes", "solved"]
    text: str
    step: Step | None
    stale: list[Candidate]
    candidates: list[list[int]]
    mistakes: list[Mistake]

    def __str__(self) -> str:
        return self.text


class Diagnosis(NamedTuple):
    """A verdict with its evidence. `solution` and `other` are lines, where there are so many.

    `cells` are where those two differ, or the givens that conflict, or those that may be to blame.
    `blamed` has the rules of a variant that take part.
    """

    kind: Literal["unique", "multiple", "unsolvable", "invalid"]
    text: str
    solution: str | None
    other: str | None
    cells: list[Cell]
    blamed: list[str]

    def __str__(self) -> str:
        return self.text


class Event(NamedTuple):
    """One thing that backtracking does. The last event has only its action."""

    action: Literal["place", "erase", "reject", "solved", "unsolvable"]
    row: int | None = None
    col: int | None = None
    digit: int | None = None
    depth: int | None = None
    clash: Cell | None = None
    house: House | None = None
    rule: str | None = None
