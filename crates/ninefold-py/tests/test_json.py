"""`to_json` gives what the engine writes for the command and for JavaScript."""

import json

import ninefold as nf
import pytest
from ninefold import _core

ESCARGOT = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."


def loaded(result):
    return json.loads(nf.to_json(result))


def test_steps_hints_and_events_are_the_engines_own_text():
    assert nf.to_json({"steps": nf.explain(ESCARGOT)}) == _core.ask(
        ESCARGOT, "explain", "{}", None, None
    )
    for position in ESCARGOT, "15" + ESCARGOT[2:], nf.solve(ESCARGOT):
        hint = nf.hint(position, givens=ESCARGOT)
        assert nf.to_json(hint) == _core.ask(
            position, "hint", json.dumps({"givens": ESCARGOT}), None, None
        )
    small = "3..1.1....1.2..3"
    events = nf.trace(small, strategy="first-blank", rejections=True)
    assert nf.to_json(events) == _core.Trace(small, "first-blank", True, None).take(9999)


def test_a_batch_has_an_object_for_each_row(made):
    puzzles = [made.puzzles[0], None, "." * 81, made.solutions[0]]
    missing = {"verdict": "unreadable", "cause": "the puzzle is missing"}
    solved = {"solution": nf.grid(made.solutions[0]), "verdict": "unique"}
    assert loaded(nf.solve_many(puzzles)) == [solved, missing, {"verdict": "multiple"}, solved]
    assert loaded(nf.check_many(puzzles)) == ["unique", "unreadable", "multiple", "unique"]
    counts = [{"count": 1, "complete": True}, missing, {"count": 5, "complete": False}]
    assert loaded(nf.count_many(puzzles[:3], limit=5)) == counts
    assert loaded(nf.count("." * 81, limit=5)) == counts[2]
    rated = [made.solutions[0], *made.puzzles[:50]]
    grades = [loaded(nf.rate(puzzle)) | {"verdict": "unique"} for puzzle in rated]
    assert loaded(nf.rate_many([None, *rated])) == [missing, *grades]
    assert loaded(nf.rate_many([])) == []


def test_generated_puzzles_keep_their_boxes_grades_and_numbers():
    tall = nf.generate(2, seed=1, start=4, box="3x2")
    row = loaded(tall)[1]
    assert row == {"puzzle": row["puzzle"], "solution": nf.solve(row["puzzle"]), "index": 5}
    assert loaded(nf.solve_many(tall.puzzles, box="3x2"))[1]["solution"] == row["solution"]
    [row] = loaded(nf.generate(seed=1, with_rating=True))
    assert row.items() > loaded(nf.rate(row["puzzle"])).items()


def test_anything_else_is_refused():
    with pytest.raises(TypeError, match="object is not a result"):
        nf.to_json([object()])
