"""Columns of PyArrow, Polars and pandas."""

import tracemalloc

import ninefold as nf
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest


def arrow(kind):
    return lambda rows: pa.array(rows, kind)


def chunked(rows):
    whole = pa.array(rows)
    return pa.chunked_array([whole[:0], whole[:3], whole[:0], whole[3:]])


def pandas(kind):
    return lambda rows: pd.Series(rows, dtype=kind)


def polars(kind):
    return lambda rows: pl.Series(rows, dtype=kind)


def flat(grid):
    return grid.tolist()


def nested(grid):
    return grid.reshape(9, 9).tolist()


def line(grid):
    return str(nf.grid(grid))


def encoded(grid):
    return line(grid).encode()


def characters(grid):
    return list(line(grid))


COLUMNS = [
    *((line, arrow(kind)) for kind in (pa.string(), pa.large_string(), pa.string_view())),
    *((encoded, arrow(kind)) for kind in (pa.binary(), pa.large_binary(), pa.binary_view())),
    (encoded, arrow(pa.binary(81))),
    (line, arrow(pa.dictionary(pa.int8(), pa.string()))),
    (line, lambda rows: pa.array(rows).dictionary_encode(null_encoding="encode")),
    (line, arrow(pa.run_end_encoded(pa.int32(), pa.string()))),
    (line, lambda rows: list(pa.array(rows))),
    *((form, chunked) for form in (line, flat, nested, characters)),
    *((flat, arrow(kind)) for kind in (pa.list_(pa.uint8(), 81), pa.large_list(pa.int16()))),
    (nested, arrow(pa.list_(pa.list_(pa.uint64(), 9), 9))),
    (flat, arrow(pa.fixed_shape_tensor(pa.int8(), [9, 9]))),
    *((line, polars(kind)) for kind in (pl.String, pl.Categorical, pl.Object)),
    *((flat, polars(kind)) for kind in (pl.List(pl.Int64), pl.Array(pl.UInt8, 81))),
    (nested, polars(pl.Array(pl.UInt8, (9, 9)))),
    *((line, pandas(kind)) for kind in ("string[pyarrow]", "string[python]", "category", object)),
    (line, pandas(pd.ArrowDtype(pa.string()))),
    (line, pd.Index),
    (flat, pandas(pd.ArrowDtype(pa.list_(pa.int8(), 81)))),
]


@pytest.mark.parametrize(("form", "column"), COLUMNS)
def test_every_call_reads_a_column(made, form, column):
    puzzles, solutions = made.puzzles[:8], made.solutions[:8]
    # A slice starts in the middle of its buffers.
    whole = column([form(solutions[0]), *map(form, puzzles), None, form(np.full(81, 5))])
    good, mixed = whole[1:9], whole[1:]
    solved = nf.solve_many(mixed)
    assert solved.solutions == [*map(form, solutions), None, None]
    assert solved.errors == {8: "the puzzle is missing", 9: "r1c1 and r1c2 both hold 5 in row 1"}
    for verdicts in solved.verdicts, nf.check_many(mixed), nf.rate_many(mixed).verdicts:
        assert verdicts.tolist() == [*["unique"] * 8, "unreadable", "invalid"]
    assert nf.count_many(mixed).counts.tolist() == [*[1] * 8, -1, 0]
    assert np.array_equal(nf.to_array(good), puzzles)
    assert nf.to_strings(good) == nf.to_strings(puzzles)
    assert nf.booklet(good) == nf.booklet(puzzles)
    assert nf.solve_many(whole[:0]).solutions == []
    with pytest.raises(nf.NinefoldError, match=r"puzzles\[8\]: the puzzle is missing"):
        nf.to_array(mixed)


def test_a_damaged_list_costs_its_own_row(made):
    cells, rows = flat(made.puzzles[0]), nested(made.puzzles[0])
    flats = pa.array([[*cells[:80], None], [265, *cells[1:]], cells[1:], [], cells])
    causes = ["r9c9 holds null,", "r1c1 holds 265,", "no grid has 80 cells", "no grid has 0 cells"]
    errors = nf.solve_many(flats).errors
    assert list(errors) == [0, 1, 2, 3]
    assert all(map(str.startswith, errors.values(), causes))
    ragged = pa.array([[rows[0][1:], [0, *rows[1]], *rows[2:]], [None, *rows[1:]], rows])
    assert nf.check_many(ragged).tolist() == ["unreadable", "unreadable", "unique"]


@pytest.mark.parametrize("column", [pa.array, pl.Series, pd.Series])
def test_a_column_of_nothing_is_unreadable(column):
    assert nf.check_many(column([None, None])).tolist() == ["unreadable"] * 2


def test_a_column_has_its_boxes():
    made = nf.generate(5, seed=1, box="3x2")
    column = pa.array(made.puzzles.tolist())
    assert nf.solve_many(column, box="3x2").solutions == made.solutions.tolist()


@pytest.mark.parametrize("column", [chunked, pl.Series, pandas("string[pyarrow]")])
def test_a_long_column_keeps_its_rows_and_makes_no_strings(made, column):
    lines = nf.to_strings(made.solutions[:1]) * 50_000
    lines[49_000] = "?"
    strings = column(lines)
    assert list(nf.solve_many(strings).errors) == [49_000]
    with pytest.raises(nf.NinefoldError, match=r"puzzles\[49000\]"):
        nf.to_strings(strings)
    tracemalloc.start()
    nf.to_array(strings[:49_000])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 49_000
