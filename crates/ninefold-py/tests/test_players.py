"""Levels, and the loops that an app makes with hints."""

import ninefold as nf
import pytest


@pytest.fixture(scope="module")
def hard():
    return nf.to_strings(nf.generate(level=7, seed="2027-01-04").puzzles)[0]


def test_a_level_is_made_to_order_from_any_text(hard):
    assert 7 <= nf.level(hard) < 8
    assert (nf.generate(seed="7").puzzles == nf.generate(seed=7).puzzles).all()


def test_each_hint_gains_a_digit(hard):
    position = hard
    for _ in range(hard.count(".")):
        position = nf.hint(position).after
    assert position == nf.solve(hard)


def test_steps_can_be_applied_one_at_a_time(hard):
    position, marks = hard, None
    while step := nf.hint(position, marks=marks, givens=hard).step:
        position, marks = nf.apply(position, step, marks=marks)
    assert position == nf.solve(hard)


def test_other_boxes_are_named_as_in_any_call():
    made = nf.generate(box="3x2", seed=1)
    puzzle, box = made.puzzles[0], {"box": "3x2"}
    hint = nf.hint(puzzle, givens=puzzle, **box)
    assert hint == nf.hint(nf.grid(puzzle, **box)) == nf.hint_many(made.puzzles, **box).answers[0]
    assert nf.explain(puzzle, **box) == nf.explain_many(made.puzzles, **box).answers[0]
    assert nf.steps(puzzle, **box) == nf.steps_many(made.puzzles, **box).answers[0]
    assert nf.apply(puzzle, hint.step, **box) == nf.apply(nf.grid(puzzle, **box), hint.step)


def test_the_explainers_steps_are_english_throughout(hard):
    told = [nf.hint(hard, ladder="explainer", language=it) for it in ("en", "de")]
    assert told[0] == told[1]
