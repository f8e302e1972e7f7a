"""A data set in the style of sudoku-extreme: a million puzzles in Parquet, with no leak.

    python examples/extreme_set.py FOLDER [--count N] [--scheduler ADDRESS]

It writes `FOLDER/split=train` and `FOLDER/split=test`, with the columns `source`, `question`,
`answer` and `rating`, which is the number of guesses. No two puzzles in it are equivalent. Every
part rests only on the seed and its number, so Dask can make it again if a worker is lost.
"""

import argparse
from itertools import islice
from pathlib import Path

import dask.dataframe as dd
import ninefold
import numpy as np
import pandas as pd
from dask.distributed import Client

COLUMNS = ["source", "question", "answer", "rating"]

HUNTED = 0.002
"""The share of each part that is hunted for, since few ordinary puzzles take many guesses."""


def make_part(numbers: range, seed: int) -> pd.DataFrame:
    """The puzzles with these numbers. One thread is enough, since Dask fills the cores."""
    hunt = ninefold.hunt(rating=(7.0, 12.0), seed=f"{seed} {numbers.start}", threads=1)
    hard = ninefold.to_array(it.puzzle for it in islice(hunt, int(HUNTED * len(numbers))))
    usual = ninefold.generate(len(numbers) - len(hard), seed=seed, start=numbers.start, threads=1)
    # A hunt's finds look alike until they are shuffled.
    puzzles = np.concatenate([usual.puzzles, ninefold.shuffle_many(hard, seed=seed).puzzles])
    is_test = ninefold.split(puzzles, test=0.1, seed=seed, threads=1).test
    columns = {
        "source": ["generated"] * len(usual) + ["hunted"] * len(hard),
        "question": ninefold.to_strings(puzzles),
        "answer": ninefold.to_strings(ninefold.solve_many(puzzles, threads=1).solutions),
        "rating": ninefold.guesses_many(puzzles, threads=1).guesses,
        "canonical": ninefold.to_strings(ninefold.canonical_many(puzzles, threads=1).forms),
        "split": np.where(is_test, "test", "train"),
        "number": numbers,
    }
    return pd.DataFrame(columns)


def firsts(part: pd.DataFrame) -> pd.DataFrame:
    """The first puzzle of each class, in whatever order the rows have arrived."""
    return part.sort_values("number").drop_duplicates("canonical")[[*COLUMNS, "split"]]


def write(puzzles: dd.DataFrame, folder: str) -> None:
    """Brings equivalent puzzles to one worker, and writes one of each."""
    distinct = puzzles.shuffle(on="canonical").map_partitions(firsts)
    distinct.to_parquet(folder, partition_on=["split"], write_index=False)


def make(count: int, seed: int, part_size: int = 50_000) -> dd.DataFrame:
    """So many puzzles, of which a few may be equivalent."""
    parts = [range(count)[start : start + part_size] for start in range(0, count, part_size)]
    frame: dd.DataFrame = dd.from_map(make_part, parts, seed=seed, meta=make_part(range(1), seed))
    return frame


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Makes a data set of Sudoku puzzles.")
    parser.add_argument("folder")
    parser.add_argument("--count", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--scheduler", help="a cluster's address; by default, one on this machine")
    args = parser.parse_args()
    if any(Path(args.folder).glob("*")):
        parser.error(f"{args.folder} is not empty: older parts would become part of the set")
    with Client(args.scheduler) if args.scheduler else Client(dashboard_address=None):
        write(make(args.count, args.seed), args.folder)
