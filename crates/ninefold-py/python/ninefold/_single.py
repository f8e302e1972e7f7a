"""Questions about one puzzle.

A puzzle is text in any format that the command reads, rows of one-character strings or of ints, a
flat list, or an array. `box`, such as "2x6", names boxes other than the squarest. `timeout` is in
seconds. Where there is no answer, `NinefoldError` says why.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, cast

from . import _core
from ._codec import decode, encode
from ._results import (
    Applied,
    Count,
    Diagnosis,
    Estimate,
    Event,
    Grade,
    Hint,
    Ladder,
    Step,
    Strategy,
    Symmetry,
    Verdict,
    whole,
)

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Puzzle = str | bytes | Sequence[Any] | NDArray[Any]

Marks = Sequence[Sequence[int]]

P = TypeVar("P", bound="Puzzle")

_VERDICTS = cast("list[Verdict]", _core.VERDICTS)


def solve(puzzle: P, *, box: str | None = None, timeout: float | None = None) -> P:
    """The solution, in the form of the puzzle, having proved that there is no other."""
    solution: P = _core.solve(puzzle, False, box, timeout)
    return solution


def solve_first(puzzle: P, *, box: str | None = None, timeout: float | None = None) -> P:
    """A solution, in the form of the puzzle, with no search for a second."""
    solution: P = _core.solve(puzzle, True, box, timeout)
    return solution


def solve_in_place(board: list[list[str]] | list[list[int]] | NDArray[Any]) -> None:
    """Fills a board with the first solution found. On an error the board is untouched.

    The cells are one-character strings with "." for a blank, or ints with 0. Each stays its type.
    """
    if hasattr(board, "__array__"):
        cast("Any", board)[...] = solve_first(board)
    else:
        _core.solve_in_place(board)


def check(puzzle: Puzzle, *, box: str | None = None, timeout: float | None = None) -> Verdict:
    """Whether there is exactly one solution, and if not, why."""
    return _VERDICTS[_core.check(puzzle, box, timeout)]


def count(
    puzzle: Puzzle, *, limit: int = 1_000_000, box: str | None = None, timeout: float | None = None
) -> Count:
    """The number of solutions, looking no further once `limit` are found. A limit of 0 is none."""
    return Count(*_core.count(puzzle, whole("limit", limit), box, timeout))


def estimate(puzzle: Puzzle, *, box: str | None = None, timeout: float | None = None) -> Estimate:
    """Roughly how many solutions there are, where they are too many to count."""
    found: Estimate = decode(Estimate, _core.ask(puzzle, "estimate", "{}", box, timeout))
    return found


def candidates(
    puzzle: Puzzle, *, box: str | None = None, timeout: float | None = None
) -> list[list[int]]:
    """For each cell in reading order, the digits that it has in some solution."""
    text = _core.ask(puzzle, "candidates", "{}", box, timeout)
    found: list[list[int]] = decode(list, text, "candidates")
    return found


def spare(puzzle: Puzzle, *, timeout: float | None = None) -> list[str]:
    """The cages, lines and dots that a proper variant could do without, each taken alone."""
    found: list[str] = decode(list, _core.ask(puzzle, "spare", "{}", None, timeout), "spare")
    return found


def link(puzzle: Puzzle, *, box: str | None = None) -> str:
    """A link that opens the puzzle in SudokuPad."""
    found: str = decode(str, _core.ask(puzzle, "link", "{}", box, None), "link")
    return found


def diagnose(puzzle: Puzzle, *, box: str | None = None, timeout: float | None = None) -> Diagnosis:
    """The verdict, with its evidence."""
    found: Diagnosis = decode(Diagnosis, _core.ask(puzzle, "diagnose", "{}", box, timeout))
    return found


def solutions(puzzle: P, *, box: str | None = None, timeout: float | None = None) -> Iterator[P]:
    """Every solution, in the form of the puzzle and in no fixed order, found as it is asked for.

    `timeout` is for the search for them all. It does not run between two solutions.
    """
    return _core.Solutions(puzzle, box, timeout)


def rate(puzzle: Puzzle, *, timeout: float | None = None) -> Grade:
    """How hard a 9x9 puzzle is."""
    return Grade(*_core.rate(puzzle, timeout))


def level(puzzle: Puzzle, *, box: str | None = None, timeout: float | None = None) -> float:
    """How hard a puzzle is for a person, from 1.0 to 10.9."""
    found: float = decode(float, _core.ask(puzzle, "level", "{}", box, timeout), "level")
    return found


def game_options(
    givens: Puzzle | None, box: str | None, marks: Marks | None = None, **more: object
) -> str:
    """The options of a question about a game, as the engine takes them."""
    return encode(
        givens=None if givens is None else _core.line(givens, encode(box=box)),
        marks=None if marks is None else [[int(digit) for digit in own] for own in marks],
        **more,
    )


def hint(
    position: Puzzle,
    *,
    givens: Puzzle | None = None,
    marks: Marks | None = None,
    ladder: Ladder = "players",
    language: str = "en",
    box: str | None = None,
    timeout: float | None = None,
) -> Hint:
    """The simplest way to the next digit, from a grid, part played or not, or from pencil marks.

    With `givens`, the puzzle as it was set, the hint points out wrong digits. `marks` gives a
    player's pencil marks apart from the digits: a list for each cell, in reading order.
    """
    options = game_options(givens, box, marks, ladder=ladder, language=language)
    found: Hint = decode(Hint, _core.ask(position, "hint", options, box, timeout))
    return found


def _steps(
    name: str, position: Puzzle, options: str, box: str | None, timeout: float | None
) -> list[Step]:
    text = _core.ask(position, name, options, box, timeout)
    found: list[Step] = decode(list[Step], text, "steps")
    return found


def explain(
    puzzle: Puzzle,
    *,
    givens: Puzzle | None = None,
    marks: Marks | None = None,
    fold: bool = False,
    ladder: Ladder = "players",
    language: str = "en",
    box: str | None = None,
    timeout: float | None = None,
) -> list[Step]:
    """Every step to the solution. `fold` makes one step of each run of singles."""
    options = game_options(givens, box, marks, fold=fold, ladder=ladder, language=language)
    return _steps("explain", puzzle, options, box, timeout)


def steps(
    position: Puzzle,
    *,
    technique: str | None = None,
    givens: Puzzle | None = None,
    marks: Marks | None = None,
    ladder: Ladder = "players",
    language: str = "en",
    box: str | None = None,
    timeout: float | None = None,
) -> list[Step]:
    """Every step that applies now, or those of one technique."""
    options = game_options(
        givens, box, marks, technique=technique, ladder=ladder, language=language
    )
    return _steps("steps", position, options, box, timeout)


def apply(
    position: Puzzle, step: Step, *, marks: Marks | None = None, box: str | None = None
) -> Applied:
    """The digits and the candidates after a step."""
    changes = {
        name: [it._asdict() for it in getattr(step, name)]
        for name in ("placements", "eliminations")
    }
    options = game_options(None, box, marks, **changes)
    found: Applied = decode(Applied, _core.ask(position, "apply", options, box, None))
    return found


def trace(
    puzzle: Puzzle,
    *,
    strategy: Strategy = "fewest-candidates",
    rejections: bool = False,
    box: str | None = None,
) -> Iterator[Event]:
    """The events of a plain search for the first solution, found as they are asked for."""
    search = _core.Trace(puzzle, strategy, rejections, box)
    blocks = iter(lambda: decode(list[Event], search.take(256)), [])
    return (event for block in blocks for event in block)


def minimize(
    puzzle: P, *, symmetry: Symmetry = "none", box: str | None = None, timeout: float | None = None
) -> P:
    """The puzzle with no given to spare, in the same form, keeping a symmetry if asked."""
    minimal: P = _core.minimize(puzzle, symmetry, box, timeout)
    return minimal
