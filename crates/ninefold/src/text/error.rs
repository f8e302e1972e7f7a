//! Why some text is not a puzzle.

use crate::grid::rules::RuleError;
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
    /// The puzzle comes with a rule of this name, in a form that is not read.
    #[error(
        "the puzzle comes with {0:?} in a form that is not read: write its rules after the grid, as in GRID~diagonal~killer=3:r1c1-r1c2"
    )]
    Variant(String),
    /// A rule is not known, or does not fit its grid.
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// The puzzle may be sound, but has this, which is no part of Sudoku as we know it.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// A record states its rules twice, and only one of the two has this rule.
    #[error("the puzzle's own rules and those under \"rules\" disagree: only one of them has {0}")]
    Disagree(String),
    /// Lines of rules have no grid in rows just above them.
    #[error("these rules follow no grid: they go just below its rows, or on its own line")]
    StrayRules,
    /// A link names a puzzle that only a server has.
    #[error(
        "the link holds only a key to a puzzle on a server: paste the long link that f-puzzles or SudokuMaker gives"
    )]
    Key,
    /// A puzzle is in SudokuPad's own format.
    #[error(
        "this is SudokuPad's scl or ctc format, which has drawings and prose but no rules to solve by: paste the link from f-puzzles or SudokuMaker"
    )]
    Drawing,
    /// The packed JSON of a link ends too soon.
    #[error("the packed puzzle is cut short: copy the whole link")]
    PayloadCut,
    /// The packed JSON of a link does not unpack.
    #[error("the packed puzzle is damaged, or cut short: copy the whole link again")]
    PayloadDamaged,
    /// The packed JSON of a link is longer than [`MAX_PAYLOAD`](super::MAX_PAYLOAD).
    #[error("the packed puzzle is longer than the limit of 256 KiB")]
    PayloadTooLong,
    /// The JSON of one puzzle is longer than [`MAX_UNPACKED`](super::MAX_UNPACKED).
    #[error("the puzzle's JSON is longer than the limit of 2 MiB")]
    UnpackedTooLong,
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
    /// A document, or a puzzle in the format of another program, is malformed.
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
    /// The puzzle is a variant, and a grid of clues was expected.
    #[error("the puzzle has rules of its own, which a grid cannot hold")]
    HasRules,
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
