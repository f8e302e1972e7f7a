"""Rating and generating on a Dask cluster, with the output of a single process.

Run it as `python examples/with_dask.py`. For several machines, give `Client` a scheduler's address
in place of the `LocalCluster`. Each call uses one thread, since Dask already fills the cores.
"""

import dask.dataframe as dd
import ninefold
import pandas as pd
from dask.distributed import Client, LocalCluster


def make_part(numbers: range, seed: int) -> pd.DataFrame:
    """A puzzle depends only on the seed and its number, so any worker can make any stretch."""
    made = ninefold.generate(len(numbers), seed=seed, start=numbers.start, threads=1)
    return pd.DataFrame({"puzzle": ninefold.to_strings(made.puzzles)}, index=numbers)


def rate_part(part: pd.DataFrame) -> pd.DataFrame:
    """The rows, each with its rating, band and verdict."""
    return part.assign(**ninefold.rate_many(part["puzzle"], threads=1).columns())


def make(count: int, seed: int, part_size: int) -> dd.DataFrame:
    """A data set of `count` puzzles, in partitions of `part_size`."""
    parts = [range(count)[start : start + part_size] for start in range(0, count, part_size)]
    frame: dd.DataFrame = dd.from_map(make_part, parts, seed=seed, meta=make_part(range(1), seed))
    return frame


def rate(puzzles: dd.DataFrame) -> dd.DataFrame:
    """Any data set with a `puzzle` column, such as `dd.read_csv("*.csv", dtype=str)`, rated."""
    rated: dd.DataFrame = puzzles.map_partitions(rate_part, meta=rate_part(puzzles.head(1)))
    return rated


if __name__ == "__main__":
    with LocalCluster(dashboard_address=None) as cluster, Client(cluster):
        print(rate(make(20_000, seed=7, part_size=2000))["band"].value_counts().compute())
