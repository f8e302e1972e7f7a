"""The answers about one puzzle. Rows and columns count from 0, and everything here pickles."""

from __future__ import annotations

import operator
from typing import Annotated, Any, Literal, NamedTuple

# Type checkers need these spelt out. A test compares them with the engine's.
Verdict = Literal[
    "unique", "multiple", "unsolvable", "invalid", "unreadable", "unknown", "unsupported"
]
Band = Literal["easy", "medium", "hard", "fiendish", "diabolical"]
Ladder = Literal["players", "explainer"]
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
    """A row, a column, a box, a jigsaw region, a diagonal, or another that a rule adds."""

    kind: Literal["row", "column", "box", "region", "diagonal", "extra"]
    index: int  # type: ignore[assignment]


class Node(NamedTuple):
    """A claim in a chain: that a candidate holds, or does not. `step` is a nested cause.

    `cells` has its cell, or those of a group, of which `row` and `col` give the first.
    """

    row: int
    col: int
    digit: int
    holds: bool
    cause: str
    step: Step | None
    cells: list[Cell]


class Chain(NamedTuple):
    """What follows from an assumption. A link joins two places in `nodes`, the earlier first."""

    nodes: list[Node]
    links: list[Annotated[tuple[int, int], "from", "to"]]


class Part(NamedTuple):
    """Cells that have one role in a step, such as "pivot", and the digits that matter there."""

    role: str
    cells: list[Cell]
    digits: list[int]


class Sentence(NamedTuple):
    """One sentence, with the key and the arguments to translate it by."""

    key: str
    arguments: list[dict[str, Any]]
    depth: int
    text: str


class Stage(NamedTuple):
    """What a hint says at one stage."""

    text: str
    sentences: list[Sentence]


class Applied(NamedTuple):
    """A position as a line, and the candidates of each of its cells."""

    position: str
    marks: list[list[int]]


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
    parts: list[Part]
    sentences: list[Sentence]

    def __str__(self) -> str:
        return self.text


class Mistake(NamedTuple):
    """A cell whose digit is not that of the solution."""

    row: int
    col: int
    played: list[int]
    right: int


class Hint(NamedTuple):
    """What to tell a player. `candidates` are those of each cell that the step starts from.

    `steps` go from `step` up to the next digit, and `after` is the position with that digit. The
    three `stages` say where to look, which technique, and all of it.
    """

    kind: Literal["step", "mistakes", "solved"]
    text: str
    step: Step | None
    stale: list[Candidate]
    candidates: list[list[int]]
    mistakes: list[Mistake]
    steps: list[Step]
    stages: list[Stage]
    after: str | None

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


class Transform(NamedTuple):
    """After any transposing, row `r` is the old row `rows[r]`, and digit `d` is `digits[d]`."""

    transposed: bool
    rows: list[int]
    columns: list[int]
    digits: list[int]


class Canonical(NamedTuple):
    """The row-minlex form as a line, the number of automorphisms, and one way to get there."""

    canonical: str
    automorphisms: int
    transform: Transform


class Find(NamedTuple):
    """A minimal puzzle as a line, with its grade if the hunt is for a rating."""

    puzzle: str
    grade: Grade | None
