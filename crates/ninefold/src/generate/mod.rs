//! Making puzzles: to order with a [`Generator`], or from others with [`minimize()`].
//!
//! A puzzle is dug out of a fresh random grid, and has exactly one solution. Up to 9×9 the result
//! depends only on the random numbers, on which puzzles are proper and on their ratings, so a seed
//! gives the same puzzles on every platform and in every release. Larger grids are dug under a budget
//! of search steps: they are the same on every platform, but may keep a spare clue, and may change
//! with a release. So may variants.

mod dig;
mod ease;
mod fill;
mod fill_classic;
mod generator;
mod glance;
mod minimize;
mod order;
mod reach;
mod symmetry;
mod variants;
mod wish;

pub(crate) use fill::full_grid;
pub use generator::{Generated, Generator, Unfinished};
pub use minimize::MinimizeError;
pub use order::{Order, OrderError};
pub use symmetry::{Symmetry, UnknownSymmetry};
pub use variants::{Fresh, Ingredient};

use crate::grid::Grid;
use crate::solve::{NEVER_STOPS, Solver};

/// The first `count` puzzles of a [`Generator`]. A grid cannot hold rules, so the order may have none.
pub fn generate(order: &Order, seed: u64, count: usize) -> Result<Vec<Grid>, OrderError> {
    if !order.rules.is_empty() {
        return Err(OrderError::GridsOnly);
    }
    let generated = Generator::new(order, seed)?.many(0..count as u64).expect(NEVER_STOPS);
    Ok(generated.into_iter().map(|it| it.puzzle).collect())
}

/// The puzzle with no clue to spare. See [`Solver::minimize`].
pub fn minimize(puzzle: &Grid, symmetry: Symmetry) -> Result<Grid, MinimizeError> {
    Solver::new().minimize(puzzle, symmetry)
}

/// The seed that some text stands for: the number that it spells, or else one that rests on all of it.
pub fn seed_of(text: &str) -> u64 {
    text.parse().unwrap_or_else(|_| crate::random::digest(text.bytes().map(u64::from)))
}
