"""Threads, signals, forks and clusters."""

import collections
import importlib
import itertools
import multiprocessing
import os
import signal
import threading
from pathlib import Path

import dask.dataframe as dd
import ninefold as nf
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from dask.distributed import Client, LocalCluster

EMPTY = "." * 81


@pytest.mark.parametrize(
    "endless",
    [
        lambda: nf.count(EMPTY, limit=0),
        lambda: collections.deque(nf.solutions(EMPTY), 0),
        lambda: nf.count_many([EMPTY] * 4, limit=0, threads=1),
        lambda: nf.count_many(["." * 256] * 4, limit=0, threads=3),
        lambda: nf.generate(100, clues=17),
        lambda: next(nf.hunt(rating=(11.9, 12.0))),
        lambda: nf.neighbours(nf.generate(seed=1).puzzles[0], remove=3, add=3),
        lambda: nf.generate(1, rating=(11.5, 12.0)),
    ],
)
def test_ctrl_c_stops_a_call_that_would_never_end(endless):
    # The timer's thread can run only if the call has released the GIL.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        endless()
    signal.signal(signal.SIGINT, before)
    assert nf.count(EMPTY, limit=100_000).count == 100_000


def column_over(array):
    return pa.FixedSizeListArray.from_arrays(array.ravel(), 81)


# Row 0 is in the sample that is watched. Row 1 is read again only for its bad verdict.
@pytest.mark.parametrize("row", [0, 1])
@pytest.mark.parametrize("batch", [np.asarray, column_over])
def test_an_array_that_is_refilled_during_a_call_is_refused(batch, row):
    puzzles, done = np.zeros((2, 81), np.int64), threading.Event()

    def refill():
        # One clue moves about, so the row's count never ends and it is seldom the same twice.
        for step in itertools.count():
            puzzles[row] = (np.arange(81) == step % 81) * (step // 81 % 9 + 1)
            if done.wait(0.005):
                return

    threading.Thread(target=refill).start()
    try:
        with pytest.raises(nf.NinefoldError, match="changed during the call"):
            nf.count_many(batch(puzzles), limit=0, threads=1, timeout=0.3)
    finally:
        done.set()


def test_a_forked_worker_can_use_threads_again(made):
    assert nf.solve_many(made.puzzles).ok.all()
    with multiprocessing.get_context("fork").Pool(2) as pool:
        halves = pool.map(nf.solve_many, np.split(made.puzzles, 2))
    assert np.array_equal(np.concatenate([half.solutions for half in halves]), made.solutions)


def test_a_cluster_gives_what_one_process_does(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(Path(__file__).parents[3] / "examples")
    example = importlib.import_module("with_dask")
    alone = example.rate_part(example.make_part(range(500), seed=7))
    with LocalCluster(n_workers=2, dashboard_address=None) as cluster, Client(cluster):
        example.make(500, seed=7, part_size=120).to_csv(tmp_path / "*.csv", index=False)
        shared = example.rate(dd.read_csv(tmp_path / "*.csv", dtype=str)).compute()
    pd.testing.assert_frame_equal(shared.reset_index(drop=True), alone, check_dtype=False)
