//! Grids and their parts: shapes, cells, digits, candidates, rules and conflicts.

mod candidates;
mod clues;
mod conflict;
mod digit;
mod layout;
mod puzzle;
pub mod rules;
mod shape;
mod symbols;
mod variant;

pub use candidates::Candidates;
pub(crate) use clues::Cells;
pub use clues::{Grid, GridError};
pub use conflict::Conflict;
pub use digit::{Digit, DigitSet};
pub(crate) use layout::Layout;
pub use puzzle::{AsPuzzle, Puzzle, PuzzleRef};
pub use shape::{Cell, House, Shape, ShapeError};
pub(crate) use symbols::{is_classic, parse_classic, read_classic, symbol};
pub(crate) use variant::StartRef;
pub use variant::Variant;
