import pickle

import ninefold as nf
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

LAYOUTS = [
    lambda array: array,
    lambda array: array.reshape(-1, 9, 9),
    np.asfortranarray,
    lambda array: np.asfortranarray(array.reshape(-1, 9, 9)),
    lambda array: array.reshape(-1, 9, 9).transpose(0, 2, 1),
    lambda array: array[::-3],
    lambda array: array[:0],
]


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", ">i4"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_integer_type_and_memory_order(made, dtype, layout):
    solved = nf.solve_many(layout(made.puzzles.astype(dtype)))
    assert solved.ok.all()
    assert np.array_equal(solved.solutions, layout(made.solutions))


def test_a_bad_row_loses_nothing_else_and_nothing_wraps(made):
    puzzles = made.puzzles[:7].astype(np.int64)
    puzzles[1:4, 10] = 10, -1, 265
    puzzles[4], puzzles[5] = 0, 5
    expected = ["unique", *["unreadable"] * 3, "multiple", "invalid", "unique"]
    solved, graded = nf.solve_many(puzzles), nf.rate_many(puzzles)
    for verdicts in solved.verdicts, graded.verdicts, nf.check_many(puzzles):
        assert verdicts.tolist() == expected
    causes = ["r2c2 holds 10,", "r2c2 holds -1,", "r2c2 holds 265,", "r1c1 and r1c2"]
    assert list(solved.errors) == [1, 2, 3, 5]
    assert all(map(str.startswith, solved.errors.values(), causes))
    assert np.array_equal(solved.solutions, made.solutions[:7] * solved.ok[:, None])
    assert np.array_equal(np.isnan(graded.rating), ~solved.ok)
    counted = nf.count_many(puzzles, limit=9)
    assert counted.counts.tolist() == [1, -1, -1, -1, 9, 0, 1]
    assert counted.complete.tolist() == [True, False, False, False, False, True, True]
    assert nf.solve_many(puzzles, first=True).verdicts[4] == ""


@pytest.mark.parametrize("column", [list, tuple, iter, pd.Series, pl.Series, np.array])
def test_strings_in_any_column(made, column):
    puzzles, solutions = map(nf.to_strings, (made.puzzles[:300], made.solutions[:300]))
    solved = nf.solve_many(column([*puzzles, None, puzzles[0][1:]]))
    assert solved.solutions == [*solutions, None, None]
    assert solved.verdicts[-3:].tolist() == ["unique", "unreadable", "unreadable"]


def test_a_missing_value_costs_its_own_row(made):
    rows = [None, float("nan"), np.float32("nan"), pd.NA, pd.NaT, [None] * 81, made.puzzles[0]]
    assert nf.check_many(rows).tolist() == [*["unreadable"] * 6, "unique"]


@pytest.mark.parametrize(
    "call",
    [
        *(nf.solve_many, nf.check_many, nf.count_many, nf.rate_many),
        *(nf.diagnose_many, nf.minimize_many, nf.hint_many, nf.explain_many),
        *(nf.to_array, nf.to_strings, nf.booklet),
    ],
)
@pytest.mark.parametrize(
    ("batch", "cause"),
    [
        (["." * 81, 7], "not int"),
        ([{"puzzle": "." * 81}], "not dict"),
        ({"a": "." * 81}, "not a mapping"),
        ("." * 81, "a list of puzzles"),
        (np.zeros((2, 81)), "float64"),
        (list(np.zeros((2, 81))), "not float"),
        (pd.Series([5.3e80, None]), "not float"),
        (pl.Series([1, 2]), "not int"),
        (pa.array([1, 2]), "not int"),
        (pa.array([[0.0] * 81]), "not float"),
        (pa.array([{"puzzle": "." * 81}]), "pass its column"),
        (pa.table({"puzzle": ["." * 81]}), "pass its column"),
        (pa.table({"puzzle": ["." * 81]}).to_reader(), "pass its column"),
    ],
)
def test_a_wrong_type_is_an_exception(call, batch, cause):
    with pytest.raises(TypeError, match=cause) as raised:
        call(batch)
    assert isinstance(raised.value, nf.NinefoldError)


def test_a_long_column_keeps_its_rows(made):
    lines = nf.to_strings(made.solutions[:1]) * 300_000
    lines[299_000] = "?"
    assert list(nf.solve_many(lines).errors) == [299_000]
    assert np.flatnonzero(nf.count_many(lines).counts != 1).tolist() == [299_000]


def test_other_sizes_and_boards():
    made = nf.generate(5, seed=1, size=6)
    boards = made.puzzles.reshape(-1, 6, 6)
    assert np.array_equal(nf.solve_many(boards).solutions.reshape(5, 36), made.solutions)
    assert nf.solve_many(boards.tolist()).solutions == made.solutions.reshape(-1, 6, 6).tolist()
    assert "for 9×9" in nf.rate_many(boards).errors[0]
    for bad, cause in (np.zeros((2, 81)), "float64"), (np.zeros((2, 80), int), "80 cells"):
        with pytest.raises(nf.NinefoldError, match=cause):
            nf.solve_many(bad)


def test_grades_agree_with_single_calls_and_pickle(made):
    graded = pickle.loads(pickle.dumps(nf.rate_many(made.puzzles[:200])))
    singly = [nf.rate(puzzle) for puzzle in made.puzzles[:200]]
    for name in "rating", "pearl", "diamond", "band", "hardest":
        assert graded.columns()[name].tolist() == [getattr(grade, name) for grade in singly]
    for technique in nf.TECHNIQUES:
        assert graded.needs(technique).tolist() == [technique in it.techniques for it in singly]


def test_masks_frames_and_columns_of_lists(made):
    puzzles, solutions = made.puzzles[:20], made.solutions[:20]
    masked = np.ma.masked_array(solutions, puzzles == 0)
    assert (
        nf.grid(masked[0]) == nf.grid(pd.DataFrame(puzzles[0].reshape(9, 9))) == nf.grid(puzzles[0])
    )
    for batch in masked, pd.DataFrame(puzzles), pl.Series(puzzles), pl.Series(puzzles.tolist()):
        assert np.array_equal(nf.to_array(batch), puzzles)
    with pytest.raises(nf.NinefoldError, match="pass its column"):
        nf.solve_many(pd.DataFrame({"puzzle": nf.to_strings(puzzles)}))
    with pytest.raises(nf.NinefoldError, match="shape"):
        nf.solve_many(puzzles[0])


def test_unusual_boxes_are_not_lost():
    made = nf.generate(5, seed=1, box="3x2")
    lines = nf.to_strings(made.puzzles, box=made.box)
    assert np.array_equal(nf.to_array(lines, box=made.box), made.puzzles)
    with pytest.raises(nf.NinefoldError, match="its boxes are 3x2"):
        nf.to_array(lines)
