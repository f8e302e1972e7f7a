//! Puzzles on paper: a [`Booklet`] as PDF, or one [`Entry`] as SVG.

mod booklet;
mod canvas;
mod font;
mod grid;
mod key;
mod pdf;
mod slots;
mod svg;
mod title;

pub use booklet::{Booklet, Paper};
pub use title::Title;

use crate::grid::{AsPuzzle, Grid, Puzzle};
use crate::logic::{Band, explainer};
use crate::more::More;
use crate::solve::{SolveError, Solver};
use crate::text::Symbols;

/// Why something cannot be printed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PrintError {
    /// The font lacks this character of the title.
    #[error("the font cannot show {0:?} (U+{code:04X}): it has the common Latin, Greek and Cyrillic letters", code = u32::from(*.0))]
    Character(char),
    /// The title would be too small to read.
    #[error("the title is longer than {} characters", Title::MAX_LENGTH)]
    LongTitle,
    /// This text names no paper.
    #[error("{0:?} is not a paper size: choose a4 or letter")]
    Paper(String),
    /// There is no layout for so many puzzles on a page.
    #[error("a page holds 1, 2, 4 or 6 puzzles, not {0}")]
    PerPage(usize),
    /// There is nothing to print.
    #[error("there is no puzzle to print")]
    Empty,
    /// There is too much.
    #[error("a booklet holds at most {} puzzles", Booklet::MAX_PUZZLES)]
    TooMany,
}

/// A puzzle with all that is printed about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its answer.
    pub solution: Option<Grid>,
    /// The band that stands above it.
    pub band: Option<Band>,
    /// The characters for its digits.
    pub symbols: Symbols,
    #[doc(hidden)]
    pub more: More,
}

impl Entry {
    /// Solves a puzzle, which must be proper, and finds its band if it is a plain 9×9.
    pub fn new(solver: &Solver, puzzle: &impl AsPuzzle) -> Result<Entry, SolveError> {
        let solution = solver.solve(puzzle)?;
        let band = match explainer::admit(puzzle.as_puzzle()) {
            Ok(classic) => Some(solver.steps_to(classic, solution.clone()).band()?),
            Err(_) => None,
        };
        Ok(Entry { solution: Some(solution), band, ..Entry::unsolved(puzzle) })
    }

    /// Any grid, to be drawn as it is.
    pub fn unsolved(puzzle: &impl AsPuzzle) -> Entry {
        Entry {
            puzzle: puzzle.as_puzzle().into(),
            solution: None,
            band: None,
            symbols: Symbols::Standard,
            more: More,
        }
    }
}
