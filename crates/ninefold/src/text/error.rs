//! Why some text is not a puzzle.

use crate::grid::{Cell, GridError, ShapeError};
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
    /// Grids follow each other directly, one lacks a row, and the rows fit either way.
    #[error(
        "this grid or its neighbour lacks a row, and nothing shows which: put a blank line between them"
    )]
    Unparted,
    /// The cells do not make a grid.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// A 16×16 grid fits neither set of symbols.
    #[error(
        "the grid holds both 0 and G, and other blanks: if 0 is a blank too, the symbols are 1-G"
    )]
    MixedSymbols,
    /// A grid of this size seems to count its digits from 0.
    #[error(
        "the grid has 0 beside another blank, and no {0}, so 0 may be a digit: write the digits from 1; or if 0 is a blank too, the symbols are 1-G"
    )]
    FromZero(usize),
    /// A cell holds a mark that is a blank only in a grid that has no other.
    #[error("{0} holds '{1}', but the other blanks are not written so")]
    MixedBlanks(Cell, &'static str),
    /// The cells would fill a grid of this size, but its digits are those of a smaller one.
    #[error(
        "the cells would fill a {0}×{0} grid, but conflict there and have no digit above 9: this may be a smaller grid with labels or other marks in it"
    )]
    Swollen(usize),
    /// The puzzle comes with a rule of this name.
    #[error("the puzzle comes with {0:?}, and only the classic rules are known")]
    Variant(String),
    /// Something that this program wrote is damaged, or of a kind that is not known.
    #[error("this is not a puzzle as {0} writes one")]
    Foreign(&'static str),
    /// An XML document is not OpenSudoku's.
    #[error("of XML files, only those of OpenSudoku are read")]
    OtherXml,
    /// A link has no grid in it.
    #[error("the link has no grid of digits and blanks in it")]
    Link,
    /// The input is not text, but this.
    #[error("this is not text, but {0}")]
    NotText(&'static str),
    /// A row of a table has another number of fields than the rest, so its puzzle cannot be told.
    #[error("the row has {found} fields, but the table has {expected}")]
    FieldCount {
        /// The fields of this row.
        found: usize,
        /// The fields of the others.
        expected: usize,
    },
    /// A line of pencil marks has a digit out of its place.
    #[error(
        "character {0} of the pencil marks is neither a blank nor the digit that belongs there"
    )]
    Mark(usize),
    /// The table has no such column.
    #[error("there is no column {0}: a column is a header's name, or a number from 1")]
    NoColumn(String),
    /// An earlier command wrote its verdict in place of a puzzle.
    #[error("this is the verdict \"{0}\" of an earlier command, not a puzzle")]
    Verdict(Verdict),
    /// A JSON or XML document is malformed.
    #[error("malformed {0}: {1}")]
    Syntax(&'static str, String),
    /// Something other than text, such as an array, does not hold a puzzle, for this reason.
    #[error("{0}")]
    Other(String),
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
