"""Equivalence, search and data sets."""

import importlib
import pickle
import time
from itertools import islice
from pathlib import Path

import dask.dataframe as dd
import ninefold as nf
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from dask.distributed import Client, LocalCluster


def test_the_transforms_of_a_batch_give_its_forms(made):
    grids = made.puzzles[:200].reshape(-1, 9, 9)
    found = nf.canonical_many(grids)
    for row, grid in enumerate(grids):
        turned = grid.T if found.transposed[row] else grid
        moved = turned[np.ix_(found.row_orders[row], found.column_orders[row])]
        assert np.array_equal(found.digits[row][moved], found.forms[row])
    assert nf.to_strings(found.forms) == [nf.canonical(it).canonical for it in grids]
    assert nf.canonical_many(["." * 81, None]).automorphisms.tolist() == [3_359_232, 0]


def test_a_shuffle_is_the_same_in_any_form_and_moves_its_solution(made):
    puzzles, solutions = np.tile(made.puzzles, (6, 1)), np.tile(made.solutions, (6, 1))
    moved = nf.shuffle_many(puzzles, solutions, seed=5)
    assert np.array_equal(nf.solve_many(moved.puzzles).solutions, moved.solutions)
    # A list this long crosses in pieces.
    assert nf.shuffle_many(nf.to_strings(puzzles), seed=5).puzzles == nf.to_strings(moved.puzzles)
    assert len(set(nf.to_strings(moved.puzzles))) == len(puzzles)
    assert nf.shuffle(puzzles[0].tolist(), 3, seed=5)[0] == moved.puzzles[0].tolist()
    assert nf.shuffle_many(["." * 16] * 2, ["." * 16, None]).ok.tolist() == [True, False]
    with pytest.raises(nf.NinefoldError, match="variant"):
        nf.shuffle("." * 16 + "~diagonal")


def test_dedupe_and_split_keep_each_class_together(made):
    twins = nf.shuffle_many(made.puzzles, seed=1).puzzles
    both = nf.to_strings(np.concatenate([made.puzzles, twins])) + [None]
    found = nf.dedupe(both, against=twins[:10])
    assert np.flatnonzero(found.keep).tolist() == list(range(10, 3000))
    assert (found.shared.sum(), found.classes[-1], list(found.errors)) == (20, -1, [6000])
    parts = nf.split(both, test=0.25, seed=3)
    assert np.array_equal(parts.test[:3000], parts.test[3000:-1])
    assert 650 < parts.test[:3000].sum() < 850
    assert (parts.train ^ parts.test).tolist() == [True] * 6000 + [False]
    with pytest.warns(UserWarning, match=r"against\[1\]"):
        assert nf.dedupe(both, against=[both[0], "oops"]).shared.sum() == 2
    with pytest.raises(nf.NinefoldError, match="1 of 1 are bad"):
        nf.dedupe(both, against=["oops"])


def test_a_score_is_that_of_plain_numpy(made):
    rng = np.random.default_rng(1)
    is_changed = rng.random(made.solutions.shape) < 0.01
    predicted = np.where(is_changed, rng.integers(-1, 12, is_changed.shape), made.solutions)
    scored, is_open = nf.score(made.puzzles, predicted), made.puzzles == 0
    assert np.array_equal(scored.solved, (predicted == made.solutions).all(1))
    assert np.array_equal(scored.givens_kept, (is_open | (predicted == made.puzzles)).all(1))
    assert np.array_equal(scored.cells_right, (is_open & (predicted == made.solutions)).sum(1))
    assert np.array_equal(scored.cells_blank, ((predicted < 1) | (predicted > 9)).sum(1))
    assert 0 < scored.summary()["solved"] == scored.solved.mean() < 1
    listed = predicted.tolist()
    for other in listed, list(predicted.reshape(-1, 9, 9)), pa.array(listed), pl.Series(listed):
        assert nf.score(made.puzzles, other).summary() == scored.summary()
    assert not nf.score(made.puzzles, made.puzzles).solved.any()


def test_a_score_takes_text_that_is_no_grid(made):
    texts = [nf.to_strings(made.solutions[:1])[0], "I cannot solve this", None]
    scored = nf.score(made.puzzles[:3], texts)
    assert (scored.solved.tolist(), scored.cells_blank.tolist()) == ([1, 0, 0], [0, 81, 81])
    assert scored.readable.tolist() == [True, False, False]
    with pytest.raises(nf.NinefoldError, match="3 puzzles, but 2 predictions"):
        nf.score(made.puzzles[:3], texts[:2])


def test_steps_and_traces_as_arrays_are_those_of_single_calls(made):
    puzzles = [None, *nf.to_strings(made.puzzles[:20])]
    steps, traces = nf.step_arrays(puzzles), nf.trace_arrays(puzzles, limit=300)
    for row, puzzle in enumerate(puzzles[1:], 1):
        expected = [
            [row, number, nf.TECHNIQUES.index(step.technique), is_placed, 9 * r + c, digit]
            for number, step in enumerate(nf.explain(puzzle))
            for is_placed, changes in ((1, step.placements), (0, step.eliminations))
            for r, c, digit in changes
        ]
        assert steps.rows[steps.offsets[row] : steps.offsets[row + 1]].tolist() == expected
        own = traces.rows[traces.offsets[row] : traces.offsets[row + 1]]
        events = [(it.action, it.digit or 0) for it in islice(nf.trace(puzzle), 300)]
        assert [(nf.ACTIONS[it[1]], it[3]) for it in own] == events


def test_every_result_goes_to_arrow_and_parquet(made, tmp_path):
    column = pa.array([*nf.to_strings(made.puzzles[:5]), None])
    calls = (nf.solve_many, nf.minimize_many, nf.count_many, nf.rate_many, nf.level_many)
    calls += (nf.canonical_many, nf.dedupe, nf.split, nf.guesses_many, nf.shuffle_many)
    for call in (*calls, nf.hint_many, nf.neighbours_many, lambda it: nf.score(it, it)):
        result = pickle.loads(pickle.dumps(call(column)))
        pq.write_table(pa.table(result), tmp_path / "out.parquet")
        assert pq.read_table(tmp_path / "out.parquet")["verdict"][5].as_py() == "unreadable"
        assert nf.to_json(result).count('"unreadable"') == 1
    assert pl.DataFrame(nf.solve_many(column))["solution"][:5].to_list() == [
        *pa.table(made)["solution"][:5].to_pylist()
    ]
    for call in calls:
        assert pa.table(call([])).schema == pa.table(call(column)).schema
    assert pa.table(nf.step_arrays(column)).column_names[0] == "puzzle"


def test_a_hunt_can_be_saved_and_ends_at_its_timeout():
    expected = list(islice(nf.hunt(clues=19, seed=1), 60))
    hunt = nf.hunt(clues=19, seed=1, threads=1)
    found = list(islice(hunt, 20))
    assert found + list(islice(nf.hunt(clues=19, saved=hunt.save(), known=found), 40)) == expected
    hopeless = nf.hunt(rating=(11.9, 12.0), timeout=0.3)
    assert list(hopeless) == [] and hopeless.best.grade == nf.rate(hopeless.best.puzzle)
    with pytest.raises(nf.NinefoldError, match=r"start\[0\]"):
        nf.hunt(clues=19, start=["." * 81])


def test_a_booklet_warns_of_equivalent_puzzles(made):
    with pytest.warns(UserWarning, match="puzzle 2 of the booklet is equivalent to puzzle 1"):
        nf.booklet(nf.shuffle(made.puzzles[0], 2))


def test_the_example_survives_a_lost_worker_and_leaks_nothing(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(Path(__file__).parents[3] / "examples")
    example = importlib.import_module("extreme_set")
    alone = pd.concat([example.make_part(range(at, at + 1000), 7) for at in range(0, 8000, 1000)])
    twins = alone[::10].assign(
        question=lambda it: nf.shuffle_many(it["question"], seed=1).puzzles,
        number=lambda it: it["number"] + 8000,
    )
    with LocalCluster(n_workers=2, dashboard_address=None) as cluster, Client(cluster) as client:
        parts = [dd.from_pandas(twins, npartitions=2), example.make(8000, 7, part_size=1000)]
        held = client.persist(dd.concat(parts))
        while not (holders := [it for it, keys in client.has_what().items() if keys]):
            time.sleep(0.01)
        client.restart_workers(holders[:1])
        example.write(held, tmp_path / "set")
    written = pd.read_parquet(tmp_path / "set")
    assert list(written) == ["source", "question", "answer", "rating", "split"]
    assert sorted(written["question"]) == sorted(alone["question"])
    train, test = (written[written["split"] == it]["question"] for it in ("train", "test"))
    assert len(test) > 500 and nf.dedupe(test, against=train).keep.all()
