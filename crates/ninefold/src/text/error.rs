//! Why some text is not a puzzle.

use crate::solve::Verdict;

/// Why some text is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The line has this many cells, which no grid has.
    #[error("the line has {0} cells, not 81")]
    CellCount(usize),
    /// A character is neither a digit nor a blank.
    #[error("character {position} is {symbol:?}, which is neither a digit nor a blank")]
    Symbol {
        /// Its place in the line, from 1.
        position: usize,
        /// The character.
        symbol: char,
    },
    /// An earlier command wrote its verdict in place of a puzzle.
    #[error("this is the verdict \"{0}\" of an earlier command, not a puzzle")]
    Verdict(Verdict),
    /// The line is longer than [`MAX_LINE`](super::MAX_LINE).
    #[error("the line is longer than the limit of 1 MiB")]
    LineTooLong,
}
