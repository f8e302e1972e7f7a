"""Variants: as text, with rules added, generated, and searched for long."""

import json
import pickle

import ninefold as nf
import numpy as np
import pytest

CAGED = "................~killer=7:r1c1-r1c2~thermo:r2c1-r3c1-r4c1"


def test_rules_are_added_to_any_form(tmp_path):
    blank, line = np.zeros((4, 4), int), "." * 16 + "~diagonal~odd:r1c1"
    (tmp_path / "plain.txt").write_text("." * 16)
    for rules in ("diagonal,odd:r1c1", ["diagonal", "odd:r1c1"]):
        assert nf.grid(blank, rules=rules) == line
        assert nf.to_strings(blank[None], rules=rules) == [line]
        assert nf.read(tmp_path / "plain.txt", rules=rules) == [line]
    assert nf.count(line).count == 24
    with pytest.raises(nf.NinefoldError, match="r9c9"):
        nf.grid(blank, rules="odd:r9c9")


def test_a_grid_with_no_boxes_needs_its_size():
    rules = ["noboxes", {"rule": "odd", "cells": ["r1c1"]}]
    line = nf.grid([[0] * 3] * 3, rules=rules, size=3)
    assert nf.count(line).count == 8
    assert nf.to_strings(np.zeros((1, 9), int), rules=rules, size=3) == [line]


def test_an_array_refuses_to_drop_rules():
    with pytest.raises(nf.NinefoldError, match="rules"):
        nf.to_array([CAGED])


@pytest.mark.parametrize(("rules", "size"), [("killer,diagonal", 9), ("jigsaw", 7), ("thermo", 6)])
def test_generated_variants_keep_their_rules(rules, size):
    made = pickle.loads(pickle.dumps(nf.generate(3, rules=rules, size=size, seed=1)))
    rows = json.loads(nf.to_json(made))
    assert [row["puzzle"] for row in rows] == made.puzzles
    assert [row["solution"] for row in rows] == made.solutions
    assert made.solutions == nf.solve_many(made.puzzles).solutions
    assert "<svg" in made.puzzles[0]._repr_svg_()
    assert nf.booklet(made.puzzles).startswith(b"%PDF")


def test_a_link_reads_back():
    assert nf.grid(nf.link(CAGED)) == CAGED
    assert nf.link_many([CAGED, None]).answers == [nf.link(CAGED), None]


def test_a_listener_hears_of_progress_and_can_end_the_search():
    def listener(share):
        raise InterruptedError(share)

    with pytest.raises(InterruptedError) as raised, nf.progress(listener):
        nf.count("." * 81 + "~diagonal", limit=0)
    assert 0 <= raised.value.args[0] < 1
