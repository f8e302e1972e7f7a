//! Looking for puzzles near others: every [neighbour](Solver::neighbours) of one, or a [`Hunt`] for
//! rare ones.

mod hunt;
mod moves;
mod neighbours;
mod quarry;
mod resistance;
mod round;
mod saved;
mod stubs;

pub use hunt::{Find, Hunt};
pub use neighbours::{MOST_FOUND, MOST_TRIED, Nearness, NeighbourError};
pub use quarry::{HuntError, Pattern, Quarry};

use crate::grid::{AsPuzzle, Grid};
use crate::solve::Solver;

/// Every other proper puzzle that is so near, in the order of their lines.
pub fn neighbours(puzzle: &impl AsPuzzle, near: &Nearness) -> Result<Vec<Grid>, NeighbourError> {
    Solver::new().neighbours(puzzle, near)
}
