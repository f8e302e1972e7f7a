"""Results as the JSON that the command writes and JavaScript returns."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from itertools import compress
from typing import Any

import numpy as np

from . import _core
from ._datasets import Sequences
from ._make import to_strings
from ._results import Chain, Count, Event, Grade, WrongTypeError
from ._tables import Answered, Counted, Generated, Graded, Minimized, Solved, Table


def to_json(result: object) -> str:
    """Any result as JSON text, with the fields that `docs/json.md` lists.

    A list or an iterator of results is an array. So is a batch, with an object for each row.
    """
    return json.dumps(_plain(result), ensure_ascii=False, separators=(",", ":"))


def _plain(result: Any) -> Any:
    match result:
        case None | str() | int() | float():
            return result
        case bytes():
            return result.decode()
        case np.ndarray() | np.generic():
            return _plain(result.tolist())
        case Chain(nodes, links):
            return {"nodes": _plain(nodes), "links": [{"from": a, "to": b} for a, b in links]}
        case Event():
            return {key: _plain(it) for key, it in result._asdict().items() if it is not None}
        case tuple() if hasattr(result, "_fields"):
            return dict(zip(result._fields, map(_plain, result), strict=True))
        case dict():
            return {key: _plain(it) for key, it in result.items()}
        case Table():
            return list(_rows(result))
        case Generated():
            return list(_generated(result))
        case Iterable():
            return [_plain(item) for item in result]
    raise WrongTypeError(f"{type(result).__name__} is not a result")


def _answers(table: Table) -> Iterator[dict[str, Any]]:
    """The fields of each row that has its answer."""
    ok = table.ok
    match table:
        case Solved(solutions=grids, box=box) | Minimized(minimal=grids, box=box):
            key = "solution" if isinstance(table, Solved) else "minimal"
            yield from ({key: line} for line in to_strings(compress(grids, ok), box=box))
        case Answered(answers=answers, field=field):
            yield from (_plain({field: it} if field else it) for it in compress(answers, ok))
        case Counted():
            counts = map(Count, table.counts[ok].tolist(), table.complete[ok].tolist())
            yield from map(_plain, counts)
        case Graded():
            columns = table.rating, table.pearl, table.diamond, table.band, table.hardest
            needs = np.column_stack([table.needs(name) for name in _core.TECHNIQUES])
            rows = zip(*(column[ok].tolist() for column in (*columns, needs)), strict=True)
            for rating, pearl, diamond, band, hardest, needed in rows:
                techniques = list(compress(_core.TECHNIQUES, needed))
                yield Grade(rating, pearl, diamond, band, hardest or None, techniques)._asdict()
        case Sequences(names=names):
            for own in compress(np.split(table.rows, table.offsets[1:-1]), ok):
                yield dict(zip(names[1:], own.T[1:].tolist(), strict=True))
        case _:
            named = {name: _plain(it) for name, it in table.columns().items()}
            del named["verdict"]
            yield from ({name: it[row] for name, it in named.items()} for row in np.flatnonzero(ok))


def _rows(table: Table) -> Iterator[dict[str, Any]]:
    answers = _answers(table)
    for row, (is_ok, verdict) in enumerate(zip(table.ok, table.verdicts.tolist(), strict=True)):
        notes = {"verdict": verdict, "cause": table.errors.get(row)}
        yield (next(answers) if is_ok else {}) | {key: it for key, it in notes.items() if it}


def _generated(made: Generated) -> Iterator[dict[str, Any]]:
    grades = iter(()) if made.grades is None else _answers(made.grades)
    both = made.puzzles, made.solutions
    lines = (it if isinstance(it, list) else to_strings(it, box=made.box) for it in both)
    for index, (puzzle, solution) in enumerate(zip(*lines, strict=True), int(made.start)):
        yield {"puzzle": puzzle, "solution": solution, **next(grades, {}), "index": index}
