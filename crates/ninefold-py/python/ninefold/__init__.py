"""A Sudoku engine: solves, counts, rates, explains, generates and prints puzzles, by the million.

>>> import ninefold
>>> made = ninefold.generate(1000, seed=7, difficulty="hard")
>>> solved = ninefold.solve_many(made.puzzles)
>>> bool((solved.solutions == made.solutions).all())
True
>>> ninefold.solve("..2..4....1..2..")
'3124243143121243'

Every call releases the GIL, and Ctrl-C stops a long one.
"""

from . import _core
from ._batch import (
    candidates_many,
    check_many,
    count_many,
    diagnose_many,
    estimate_many,
    explain_many,
    hint_many,
    link_many,
    minimize_many,
    rate_many,
    solve_many,
    spare_many,
)
from ._json import to_json
from ._make import Grid, Puzzles, booklet, generate, grid, read, svg, to_array, to_strings
from ._progress import progress
from ._results import (
    Band,
    Candidate,
    Cell,
    Chain,
    Count,
    Diagnosis,
    Estimate,
    Event,
    Grade,
    Hint,
    House,
    Mistake,
    NinefoldError,
    Node,
    Step,
    Strategy,
    Symmetry,
    Verdict,
    WrongTypeError,
)
from ._single import (
    candidates,
    check,
    count,
    diagnose,
    estimate,
    explain,
    hint,
    link,
    minimize,
    rate,
    solutions,
    solve,
    solve_first,
    solve_in_place,
    spare,
    trace,
)
from ._tables import Answered, Counted, Generated, Graded, Minimized, Solved

__version__: str = _core.VERSION
TECHNIQUES: tuple[str, ...] = tuple(_core.TECHNIQUES)

__all__ = [
    "TECHNIQUES",
    "Answered",
    "Band",
    "Candidate",
    "Cell",
    "Chain",
    "Count",
    "Counted",
    "Diagnosis",
    "Estimate",
    "Event",
    "Generated",
    "Grade",
    "Graded",
    "Grid",
    "Hint",
    "House",
    "Minimized",
    "Mistake",
    "NinefoldError",
    "Node",
    "Puzzles",
    "Solved",
    "Step",
    "Strategy",
    "Symmetry",
    "Verdict",
    "WrongTypeError",
    "booklet",
    "candidates",
    "candidates_many",
    "check",
    "check_many",
    "count",
    "count_many",
    "diagnose",
    "diagnose_many",
    "estimate",
    "estimate_many",
    "explain",
    "explain_many",
    "generate",
    "grid",
    "hint",
    "hint_many",
    "link",
    "link_many",
    "minimize",
    "minimize_many",
    "progress",
    "rate",
    "rate_many",
    "read",
    "solutions",
    "solve",
    "solve_first",
    "solve_in_place",
    "solve_many",
    "spare",
    "spare_many",
    "svg",
    "to_array",
    "to_json",
    "to_strings",
    "trace",
]
