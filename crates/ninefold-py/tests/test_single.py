import doctest
import pickle

import ninefold as nf
import numpy as np
import pytest

PROPER = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
UNSOLVABLE = "531" + PROPER[3:]
ESCARGOT = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."


def chars(line):
    return [list(line[start : start + 9]) for start in range(0, 81, 9)]


def ints(line):
    return [[int(cell) for cell in row] for row in chars(line.replace(".", "0"))]


FORMS = [
    str,
    str.encode,
    nf.grid,
    chars,
    ints,
    list,
    lambda line: tuple(map(tuple, ints(line))),
    lambda line: np.array(ints(line), np.int16),
    lambda line: np.array(ints(line), np.uint64).ravel(),
    lambda line: np.asfortranarray(chars(line)),
]


@pytest.mark.parametrize("form", FORMS)
def test_a_result_has_the_form_of_its_input(form):
    for solved in nf.solve(form(PROPER)), nf.solve_first(form(PROPER)), *nf.solutions(form(PROPER)):
        assert repr(solved) == repr(form(SOLUTION))
        assert type(solved) is type(form(SOLUTION))
    assert nf.grid(nf.minimize(form(PROPER))) == nf.minimize(PROPER) != PROPER


@pytest.mark.parametrize("form", [chars, ints, lambda line: np.array(ints(line))])
def test_solve_in_place_fills_the_board_or_leaves_it(form):
    board, bad = form(PROPER), form(UNSOLVABLE)
    assert nf.solve_in_place(board) is None
    with pytest.raises(nf.NinefoldError, match="no solution"):
        nf.solve_in_place(bad)
    assert repr((board, bad)) == repr((form(SOLUTION), form(UNSOLVABLE)))


def test_rows_that_are_one_list_are_refused():
    with pytest.raises(ValueError, match="same list"):
        nf.solve_in_place([[0] * 9] * 9)


@pytest.mark.parametrize("value", [10, -1, 265, 2**70, 1.5, True, None, "x", "12"])
def test_a_bad_value_names_its_cell(value):
    board = ints(PROPER)
    board[1][2] = value
    with pytest.raises(nf.NinefoldError, match=f"r2c3 holds {value!r}") as raised:
        nf.solve(board)
    assert pickle.loads(pickle.dumps(raised.value)).verdict == "unreadable"


@pytest.mark.parametrize(
    ("call", "verdict", "cause"),
    [
        (lambda: nf.solve("." * 81), "multiple", "more than one"),
        (lambda: nf.solve("55" + PROPER[2:]), "invalid", "r1c1 and r1c2 both hold 5"),
        (lambda: nf.solve(PROPER[1:]), "unreadable", "80 cells"),
        (lambda: nf.solve([*ints(PROPER)[:8], [1]]), "unreadable", "row 9 has 1 cells"),
        (lambda: nf.check(None), "unreadable", "missing"),
        (lambda: nf.check(7), None, "not int"),
        (lambda: nf.rate("." * 16), "unsupported", "for 9×9"),
        (lambda: nf.hint("." * 16, ladder="explainer"), "unsupported", "for 9×9"),
        (lambda: nf.hint(PROPER, givens=PROPER[1:]), "unreadable", "80 cells"),
        (lambda: nf.rate(ESCARGOT, timeout=1e-6), "unknown", "time ran out"),
        (lambda: nf.count(PROPER, limit=-1), None, "limit"),
        (lambda: nf.trace(PROPER, strategy="best"), None, "not a strategy"),
        (lambda: nf.generate(clues=16), None, "17 clues"),
        (lambda: nf.generate(difficulty="evil"), None, "not a band: .* diabolical$"),
    ],
)
def test_an_error_has_its_verdict_and_cause(call, verdict, cause):
    with pytest.raises(ValueError, match=cause) as raised:
        call()
    assert raised.value.verdict == verdict


def test_counting_listing_and_other_shapes():
    assert nf.count("." * 16, limit=0) == (288, True)
    assert nf.count("." * 81, limit=5) == (5, False)
    assert len(set(nf.solutions("." * 16))) == 288
    tall = nf.generate(seed=1, box="3x2")
    assert (nf.solve(tall.puzzles[0], box="3x2") == tall.solutions[0]).all()


def test_reasoning_comes_as_data_that_pickles():
    grade, hint = nf.rate(ESCARGOT), nf.hint(PROPER)
    steps = nf.explain(ESCARGOT, ladder="explainer")
    assert (grade.band, grade.hardest) == ("diabolical", "nested-chains")
    assert str(hint) == "In box 2, 8 fits only in r1c6."
    assert (hint.step.placements[0].digit, hint.step.houses[0].kind) == (8, "box")
    hardest = max(steps, key=lambda step: step.rating)
    assert any(node.step for chain in hardest.chains for node in chain.nodes)
    assert nf.hint(UNSOLVABLE, givens=PROPER).mistakes[0].right == 4
    assert nf.hint(PROPER, marks=hint.candidates) == hint
    assert pickle.loads(pickle.dumps((grade, hint, steps))) == (grade, hint, steps)


def test_a_trace_is_lazy():
    events = list(nf.trace("3..1.1....1.2..3", strategy="first-blank", rejections=True))
    assert (events[0].clash, events[-1].action) == (nf.Cell(0, 3), "unsolvable")
    assert next(nf.trace("." * 625)) == nf.Event("place", 0, 0, 1, 1)


def test_the_docstring_is_true():
    assert doctest.testmod(nf) == (0, 5)
