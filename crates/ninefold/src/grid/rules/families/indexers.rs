//! Cells whose digit says where another digit lies.

use super::require;
use crate::grid::rules::{Hue, Kind, Look, Placed, Span, Terms};

pub static KINDS: [Kind; 3] = [
    Kind {
        name: "column-index",
        aliases: &["columnindexer"],
        span: Span::Marks,
        words: |_| "A cell marked \"col\" in column X says which column of its row holds X.".into(),
        look: |_| Look::Named(Hue::Red, "col"),
        holds: |it, grid| holds(it, grid, row),
        post: |it, terms| post(it, terms, row),
        ..Kind::USUAL
    },
    Kind {
        name: "row-index",
        aliases: &["rowindexer"],
        span: Span::Marks,
        words: |_| "A cell marked \"row\" in row X says which row of its column holds X.".into(),
        look: |_| Look::Named(Hue::Blue, "row"),
        holds: |it, grid| holds(it, grid, column),
        post: |it, terms| post(it, terms, column),
        ..Kind::USUAL
    },
    Kind {
        name: "box-index",
        aliases: &["boxindexer"],
        span: Span::Marks,
        check: |it| {
            let is_boxed = it.cells.iter().all(|&cell| region(it, cell).len() == it.size);
            require(is_boxed, "each of its cells must lie in a box or a full region")
        },
        words: |_| {
            "A cell marked \"box\" in place X of its box says which place there holds X.".into()
        },
        look: |_| Look::Named(Hue::Green, "box"),
        holds: |it, grid| holds(it, grid, region),
        post: |it, terms| post(it, terms, region),
        ..Kind::USUAL
    },
];

/// The house that a cell points into.
type HouseOf = fn(&Placed<'_>, usize) -> Vec<usize>;

fn row(it: &Placed<'_>, cell: usize) -> Vec<usize> {
    (0..it.size).map(|col| cell - cell % it.size + col).collect()
}

fn column(it: &Placed<'_>, cell: usize) -> Vec<usize> {
    (0..it.size).map(|row| row * it.size + cell % it.size).collect()
}

fn region(it: &Placed<'_>, cell: usize) -> Vec<usize> {
    let shares =
        |other: &usize| it.regions[cell].is_some() && it.regions[*other] == it.regions[cell];
    (0..it.regions.len()).filter(shares).collect()
}

fn holds(it: &Placed<'_>, grid: &[i64], house_of: HouseOf) -> bool {
    it.cells.iter().all(|&cell| {
        let house = house_of(it, cell);
        house[grid[house[grid[cell] as usize - 1]] as usize - 1] == cell
    })
}

fn post(it: &Placed<'_>, terms: &mut Terms, house_of: HouseOf) {
    for &cell in &it.cells {
        let house = house_of(it, cell);
        let place = house.iter().position(|&other| other == cell).unwrap_or(0);
        point(terms, &house, place, place as i64 + 1);
    }
}

/// The digit at place `from` of a house is the place, counted from 1, that holds `digit`.
pub(super) fn point(terms: &mut Terms, house: &[usize], from: usize, digit: i64) {
    for (place, &cell) in (1..).zip(house) {
        // A house has the digit once, so each side implies the other.
        let allows = |index: i64, held: i64| (index == place) == (held == digit);
        match cell == house[from] {
            true => terms.digits(&[cell], |own| allows(own, own)),
            false => terms.relate([[house[from], cell]], |a, b| a != b && allows(a, b)),
        }
    }
}
