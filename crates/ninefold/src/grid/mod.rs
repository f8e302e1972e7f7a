//! Grids and their parts: shapes, cells, digits, candidates and conflicts.

mod candidates;
mod clues;
mod conflict;
mod digit;
mod puzzle;
mod shape;

pub use candidates::Candidates;
pub(crate) use clues::Cells;
pub use clues::{Grid, GridError};
pub use conflict::Conflict;
pub use digit::{Digit, DigitSet};
pub use puzzle::{AsPuzzle, Puzzle, PuzzleRef};
pub use shape::{Cell, House, Shape, ShapeError};
