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
