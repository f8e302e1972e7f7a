//! Areas in which no digit repeats.

use super::{all_differ, require};
use crate::grid::rules::{Kind, Look, Placed, Span, Terms, Values};

pub static KINDS: [Kind; 9] = [
    Kind {
        name: "jigsaw",
        aliases: &["regions", "irregular"],
        values: Values::Symbols,
        span: Span::Grid,
        words: |_| "Outlined regions replace the boxes: no digit repeats in one.".into(),
        holds: |it, grid| no_repeats(it.region_cells(), grid),
        post: |it, terms| post(it.region_cells(), terms),
        ..Kind::USUAL
    },
    Kind {
        name: "noboxes",
        aliases: &["latin"],
        span: Span::Grid,
        words: |_| "There are no boxes.".into(),
        ..Kind::USUAL
    },
    Kind {
        name: "diagonal",
        aliases: &["diagonals", "x", "sudokux"],
        span: Span::Grid,
        words: |_| "No digit repeats on either long diagonal.".into(),
        look: |_| Look::Diagonals([true, true]),
        holds: |it, grid| no_repeats([falling(it), rising(it)], grid),
        post: |it, terms| post([falling(it), rising(it)], terms),
        ..Kind::USUAL
    },
    Kind {
        name: "falling-diagonal",
        span: Span::Grid,
        words: |_| "No digit repeats on the diagonal from top left to bottom right.".into(),
        look: |_| Look::Diagonals([true, false]),
        holds: |it, grid| no_repeats([falling(it)], grid),
        post: |it, terms| post([falling(it)], terms),
        ..Kind::USUAL
    },
    Kind {
        name: "rising-diagonal",
        span: Span::Grid,
        words: |_| "No digit repeats on the diagonal from bottom left to top right.".into(),
        look: |_| Look::Diagonals([false, true]),
        holds: |it, grid| no_repeats([rising(it)], grid),
        post: |it, terms| post([rising(it)], terms),
        ..Kind::USUAL
    },
    Kind {
        name: "windoku",
        aliases: &["hyper"],
        span: Span::Grid,
        check: |it| require(it.shape.box_rows() > 1, "a grid of this size has no windows"),
        words: |_| "No digit repeats in a shaded window.".into(),
        look: |it| Look::Areas(it.windows()),
        holds: |it, grid| no_repeats(it.windows(), grid),
        post: |it, terms| {
            // With square windows, what they leave of their rows and columns makes houses too.
            let side = it.shape.box_rows();
            let lane = |line: usize| {
                if line.is_multiple_of(side + 1) { side - 1 } else { line / (side + 1) }
            };
            let house = |cell: usize| lane(cell / it.size) * side + lane(cell % it.size);
            let cells =
                |number| (0..it.size * it.size).filter(|&cell| house(cell) == number).collect();
            match side == it.shape.box_cols() {
                true => post((0..it.size).map(cells), terms),
                false => post(it.windows(), terms),
            }
        },
        ..Kind::USUAL
    },
    Kind {
        name: "disjoint",
        aliases: &["disjointgroups", "disjointsets"],
        span: Span::Grid,
        words: |_| {
            "Cells in the same place of their boxes or regions hold different digits.".into()
        },
        holds: |it, grid| no_repeats(same_places(it), grid),
        post: |it, terms| post(same_places(it), terms),
        ..Kind::USUAL
    },
    Kind {
        name: "distinct",
        aliases: &["extraregion", "alldifferent"],
        span: Span::Area,
        words: |_| "No digit repeats in a shaded area.".into(),
        look: |it| Look::Areas(vec![it.cells.clone()]),
        holds: |_, digits| all_differ(digits.iter().copied()),
        post: |it, terms| terms.distinct(&it.cells),
        ..Kind::USUAL
    },
    // It binds nothing. It keeps, in every format, the fact that a source may have had more rules.
    Kind {
        name: "unread",
        span: Span::Grid,
        words: |_| "The source has drawings or prose that may state more rules.".into(),
        ..Kind::USUAL
    },
];

fn no_repeats(areas: impl IntoIterator<Item = Vec<usize>>, grid: &[i64]) -> bool {
    areas.into_iter().all(|cells| all_differ(cells.iter().map(|&cell| grid[cell])))
}

fn post(areas: impl IntoIterator<Item = Vec<usize>>, terms: &mut Terms) {
    areas.into_iter().for_each(|cells| terms.distinct(&cells));
}

fn falling(it: &Placed<'_>) -> Vec<usize> {
    (0..it.size).map(|row| row * (it.size + 1)).collect()
}

fn rising(it: &Placed<'_>) -> Vec<usize> {
    (1..=it.size).map(|row| row * (it.size - 1)).collect()
}

fn same_places(it: &Placed<'_>) -> Vec<Vec<usize>> {
    let regions = it.region_cells();
    let at = |place: usize| regions.iter().filter_map(|cells| cells.get(place).copied()).collect();
    (0..it.size).map(at).collect()
}

impl Placed<'_> {
    /// Windoku's windows: areas like the boxes, with one line between them and around them.
    pub fn windows(&self) -> Vec<Vec<usize>> {
        let (rows, cols, size) = (self.shape.box_rows(), self.shape.box_cols(), self.size);
        let starts = |side: usize| (1..size - side).step_by(side + 1);
        let window = |top: usize, left: usize| {
            (0..size).map(|n| (top + n / cols) * size + left + n % cols).collect()
        };
        starts(rows).flat_map(|top| starts(cols).map(move |left| window(top, left))).collect()
    }
}
