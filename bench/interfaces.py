"""The Python side of `ninefold-bench --only interfaces`, which says what this takes and prints."""

import importlib.util
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ninefold as nf


def report(name: str, count: int, job: Callable[[], Any], total: Callable[[Any], float]) -> None:
    """Prints the best of three passes. Neither checking a result nor freeing it is timed."""
    best = float("inf")
    for _ in range(3):
        start = time.perf_counter()
        result = job()
        best = min(best, time.perf_counter() - start)
        checked = round(total(result))
        del result
    print(name, best / count, checked)


def first_digits(grids: Any) -> int:
    return sum(int(grid[0]) for grid in grids)


ONE: dict[str, tuple[Callable[[Any], Any], Callable[[Any], float]]] = {
    "solve": (nf.solve, first_digits),
    "check": (nf.check, lambda verdicts: verdicts.count("unique")),
    "count": (nf.count, lambda counts: sum(it.count for it in counts)),
    "rate": (nf.rate, lambda grades: 10 * sum(it.rating for it in grades)),
}
MANY: dict[str, tuple[Callable[..., Any], Callable[[Any], float]]] = {
    "solve": (nf.solve_many, lambda solved: first_digits(solved.solutions)),
    "check": (nf.check_many, lambda verdicts: (verdicts == "unique").sum()),
    "count": (nf.count_many, lambda counted: counted.counts.sum()),
    "rate": (nf.rate_many, lambda graded: 10 * graded.rating.sum()),
}


def time_job(job: str, puzzles: Any, form: str, few: int) -> None:
    (one, one_total), (many, many_total), some = ONE[job], MANY[job], puzzles[:few]
    report(f"{job}-one-{form}", few, lambda: list(map(one, some)), one_total)
    report(f"{job}-many-{form}", len(puzzles), lambda: many(puzzles, threads=1), many_total)


def time_generate(count: int, few: int) -> None:
    def singly() -> list[Any]:
        return [nf.generate(seed=1, start=number).solutions[0] for number in range(few)]

    report("generate-one-array", few, singly, first_digits)
    report(
        "generate-many-array",
        count,
        lambda: nf.generate(count, seed=1, threads=1).solutions,
        first_digits,
    )


def time_peers(lines: list[str]) -> None:
    """Times those that are installed."""

    def checked(solutions: list[Any]) -> int:
        if nf.to_strings(solutions) != nf.solve_many(lines[: len(solutions)]).solutions:
            sys.exit("a peer disagrees")
        return 0

    if importlib.util.find_spec("rustoku"):
        import rustoku

        report("rustoku", 2000, lambda: [rustoku.solve(line) for line in lines[:2000]], checked)
    if importlib.util.find_spec("sudoku"):
        from sudoku import Sudoku

        boards = nf.to_array(lines[:20]).reshape(-1, 9, 9).tolist()
        report(
            "py-sudoku", 20, lambda: [Sudoku(3, board=it).solve().board for it in boards], checked
        )


def main() -> None:
    lines = Path(sys.argv[1]).read_text().split()
    array = nf.to_array(lines)
    for job, count, few in (argument.split(":") for argument in sys.argv[2:]):
        if job == "generate":
            time_generate(int(count), int(few))
        else:
            time_job(job, array[: int(count)], "array", int(few))
            time_job(job, lines[: int(count)], "strings", int(few))
    time_peers(lines)


if __name__ == "__main__":
    main()
