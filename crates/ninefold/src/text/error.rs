//! Why some text is not a puzzle.

use crate::grid::{GridError, ShapeError};
use crate::solve::Verdict;

/// Why some text is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// No grid has this many cells.
    #[error("found {found} cells, but a {size}×{size} grid has {}", size.saturating_mul(*size))]
    CellCount {
        /// The number of cells.
        found: usize,
        /// The size that was asked for, or else the nearest.
        size: usize,
    },
    /// A number that is too short to be a grid.
    #[error(
        "found a number of {0} digits, not 81: a spreadsheet may have dropped its leading zeros"
    )]
    LostZeros(usize),
    /// A number in scientific notation stands where a puzzle should.
    #[error("a spreadsheet has turned the puzzle into the number {0}, and its digits are lost")]
    Scientific(String),
    /// A grid has too few or too many rows.
    #[error("the grid has {found} rows, not {expected}")]
    RowCount {
        /// The number of rows.
        found: usize,
        /// The number of cells in a row.
        expected: usize,
    },
    /// The cells do not make a grid.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// A 16×16 grid fits neither set of symbols.
    #[error(
        "the grid holds both 0 and G, and other blanks: if 0 is a blank too, pass --symbols 1-G"
    )]
    MixedSymbols,
    /// A line of pencil marks has a digit out of its place.
    #[error(
        "character {0} of the pencil marks is neither a blank nor the digit that belongs there"
    )]
    Mark(usize),
    /// The table has no such column.
    #[error("there is no column {0}: --column takes a header's name, or a number from 1")]
    NoColumn(String),
    /// An earlier command wrote its verdict in place of a puzzle.
    #[error("this is the verdict \"{0}\" of an earlier command, not a puzzle")]
    Verdict(Verdict),
    /// A JSON or XML document is malformed.
    #[error("malformed {0}: {1}")]
    Syntax(&'static str, String),
    /// There is no puzzle where one was expected.
    #[error("there is no puzzle here")]
    Missing,
    /// There are several puzzles where one was expected.
    #[error("there is more than one puzzle")]
    Several,
    /// The puzzle is pencil marks, and a grid of clues was expected.
    #[error("these are pencil marks, not clues")]
    NotClues,
    /// The line is longer than [`MAX_LINE`](super::MAX_LINE).
    #[error("the line is longer than the limit of 1 MiB")]
    LineTooLong,
    /// The document is longer than [`MAX_DOCUMENT`](super::MAX_DOCUMENT).
    #[error(
        "the document is longer than the limit of 256 MiB: use JSON Lines, or one puzzle a line"
    )]
    DocumentTooLong,
    /// The document is nested deeper than [`MAX_NESTING`](super::MAX_NESTING).
    #[error("the document is nested deeper than the limit of 32 levels")]
    TooDeep,
}

impl From<ShapeError> for ReadError {
    fn from(error: ShapeError) -> ReadError {
        ReadError::Grid(error.into())
    }
}
