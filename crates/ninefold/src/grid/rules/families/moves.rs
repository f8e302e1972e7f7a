//! Rules about every two cells that are some move apart.

use crate::grid::rules::{Kind, Placed, Span};

const KNIGHT: &[(isize, isize)] = &[(1, -2), (1, 2), (2, -1), (2, 1)];
/// A king's other moves stay in a row or a column.
const KING: &[(isize, isize)] = &[(1, -1), (1, 1)];

pub static KINDS: [Kind; 4] = [
    Kind {
        name: "antiknight",
        span: Span::Grid,
        words: |_| "Cells a knight's move apart hold different digits.".into(),
        holds: |it, grid| it.pairs(KNIGHT).all(|[a, b]| grid[a] != grid[b]),
        post: |it, terms| it.pairs(KNIGHT).for_each(|pair| terms.distinct(&pair)),
        ..Kind::USUAL
    },
    Kind {
        name: "antiking",
        span: Span::Grid,
        words: |_| "Cells that touch at a corner hold different digits.".into(),
        holds: |it, grid| it.pairs(KING).all(|[a, b]| grid[a] != grid[b]),
        post: |it, terms| it.pairs(KING).for_each(|pair| terms.distinct(&pair)),
        ..Kind::USUAL
    },
    Kind {
        name: "nonconsecutive",
        aliases: &["anticonsecutive"],
        span: Span::Grid,
        words: |_| "Cells that share a side do not hold consecutive digits.".into(),
        holds: |it, grid| it.sides().all(|[a, b]| (grid[a] - grid[b]).abs() != 1),
        post: |it, terms| terms.relate(it.sides(), |a, b| (a - b).abs() > 1),
        ..Kind::USUAL
    },
    Kind {
        name: "antitaxicab",
        span: Span::Grid,
        words: |_| "No digit X lies exactly X steps, across and down, from another X.".into(),
        holds: |it, grid| {
            let clashes = |a: usize, b: usize| grid[a] == grid[b] && grid[a] == distance(it, a, b);
            (0..grid.len()).all(|a| !(0..a).any(|b| clashes(a, b)))
        },
        post: |it, terms| {
            for steps in 2..=it.size as isize {
                let moves =
                    (1..steps).flat_map(|down| [(down, steps - down), (down, down - steps)]);
                let digit = steps as i64;
                terms.relate(it.pairs(&Vec::from_iter(moves)), |a, b| a != digit || b != digit);
            }
        },
        ..Kind::USUAL
    },
];

fn distance(it: &Placed<'_>, a: usize, b: usize) -> i64 {
    let (a, b) = (it.shape.cell_at(a), it.shape.cell_at(b));
    (a.row.abs_diff(b.row) + a.col.abs_diff(b.col)) as i64
}
