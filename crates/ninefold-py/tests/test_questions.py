"""The table of cases that every interface runs, and what else all questions share."""

import json
import pickle
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import ninefold as nf
import numpy as np
import pytest
from ninefold import _core
from ninefold._codec import decode

ROOT = Path(__file__).parents[3]
TABLE = (ROOT / "crates/ninefold/tests/data/cases.jsonl").read_text("utf-8")
CASES = [json.loads(line) for line in TABLE.splitlines()]
EXAMPLES = re.findall(
    r"```python\n(.*?)```",
    "".join((ROOT / f"docs/{it}.md").read_text("utf-8") for it in ("python", "datasets")),
    re.DOTALL,
)

# The field that a call returns alone.
FIELDS = {"solve": "solution", "check": "verdict", "minimize": "minimal", "explain": "steps"}
FIELDS |= {name: name for name in ("candidates", "spare", "link", "level", "steps")}
FIELDS |= {name: name for name in ("neighbours", "guesses")}


def loaded(result):
    return json.loads(nf.to_json(result))


@pytest.mark.parametrize("case", CASES)
def test_one_puzzle(case):
    name, options, expected = case["question"], dict(case["options"]), dict(case["expect"])
    call = nf.solve_first if options.pop("first", False) else getattr(nf, name)
    try:
        result = loaded(call(case["puzzle"], **options))
    except nf.NinefoldError as error:
        found = {"verdict": error.verdict, "cause": str(error)}
    else:
        found = {FIELDS[name]: result} if name in FIELDS else result
        # An answer stands for its verdict.
        if expected.keys() - {"verdict", "cause"}:
            expected.pop("verdict", None)
    assert found.items() >= expected.items()


@pytest.mark.parametrize("case", CASES)
def test_many_puzzles(case):
    call = getattr(nf, case["question"] + "_many")
    result = call([None, case["puzzle"]] * 20, threads=2, **case["options"])
    rows = loaded(pickle.loads(pickle.dumps(result)))
    rows = [{"verdict": row} if isinstance(row, str) else row for row in rows]
    assert [row["verdict"] for row in rows[::2]] == ["unreadable"] * 20
    assert [row.items() >= case["expect"].items() for row in rows[1::2]] == [True] * 20


def test_a_batch_gives_what_single_calls_do(made):
    puzzles = made.puzzles[:30].reshape(-1, 9, 9).copy()
    puzzles[7, 0, 0] = 10
    good = np.delete(puzzles, 7, 0)
    for one, many in (
        (nf.diagnose, nf.diagnose_many),
        (nf.hint, nf.hint_many),
        (nf.explain, nf.explain_many),
    ):
        table = many(puzzles)
        assert (np.flatnonzero(~table.ok).tolist(), list(table.errors)) == ([7], [7])
        assert table.answers == [*map(one, good[:7]), None, *map(one, good[7:])]
    minimal = nf.minimize_many(made.solutions[:5].reshape(-1, 9, 9)).minimal
    assert minimal.tolist() == [nf.minimize(it.reshape(9, 9).tolist()) for it in made.solutions[:5]]


def test_an_answer_may_explain_a_bad_verdict():
    table = nf.diagnose_many(["." * 16])
    assert (table.ok[0], table.verdicts[0]) == (True, "multiple")
    assert isinstance(table.answers[0].cells[0], nf.Cell)


def test_the_types_have_the_engines_names():
    assert list(get_args(nf.Verdict)) == _core.VERDICTS
    assert list(get_args(nf.Band)) == _core.BANDS
    assert list(get_args(nf.Symmetry)) == _core.SYMMETRIES


def test_every_question_has_both_calls():
    names = set(_core.QUESTIONS) - {"convert", "apply"}  # One is `grid`, and one takes a step.
    assert names | {f"{name}_many" for name in names} <= set(nf.__all__)


def test_a_new_field_does_not_break_a_result():
    steps = nf.explain(
        "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
    )
    grown = nf.to_json(steps).replace("{", '{"novel":{"row":1},')
    # A sentence's arguments are plain dictionaries, which keep every field.
    found = repr(decode(list[nf.Step], grown)).replace("'novel': {'row': 1}, ", "")
    assert found == repr(steps)


def test_the_manuals_examples_run(tmp_path):
    assert EXAMPLES
    subprocess.run([sys.executable, "-c", "\n".join(EXAMPLES)], check=True, cwd=tmp_path)
