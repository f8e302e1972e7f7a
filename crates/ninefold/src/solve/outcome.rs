//! What a search can say about a puzzle.

use std::fmt;

use super::classic::Search;
use super::{Breach, Stopped};
use crate::grid::{Cells, Conflict, Grid, PuzzleRef};

/// The standing of a puzzle, in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// There is exactly one solution.
    Unique,
    /// There are several solutions.
    Multiple,
    /// No two givens conflict, yet there is no solution.
    Unsolvable,
    /// Two givens conflict, or some break a rule.
    Invalid,
    /// The text was not a puzzle. Only a reader says this.
    Unreadable,
    /// The search gave up.
    Unknown,
    /// The puzzle was read, but is not one that the question takes, such as a 6×6 to rate.
    Unsupported,
}

impl Verdict {
    /// Every verdict.
    pub const ALL: [Verdict; 7] = {
        use Verdict::*;
        [Unique, Multiple, Unsolvable, Invalid, Unreadable, Unknown, Unsupported]
    };

    /// The word that the command line prints.
    pub const fn name(self) -> &'static str {
        match self {
            Verdict::Unique => "unique",
            Verdict::Multiple => "multiple",
            Verdict::Unsolvable => "unsolvable",
            Verdict::Invalid => "invalid",
            Verdict::Unreadable => "unreadable",
            Verdict::Unknown => "unknown",
            Verdict::Unsupported => "unsupported",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Why there is no solution to return.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// There are several solutions.
    #[error("the puzzle has more than one solution")]
    Multiple,
    /// No two givens conflict, yet there is no solution.
    #[error("the puzzle has no solution")]
    Unsolvable,
    /// Two givens conflict.
    #[error(transparent)]
    Invalid(#[from] Conflict),
    /// Some givens break a rule of a variant.
    #[error(transparent)]
    Broken(#[from] Breach),
    /// The search gave up.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl SolveError {
    /// The error in one word.
    pub const fn verdict(&self) -> Verdict {
        match self {
            SolveError::Multiple => Verdict::Multiple,
            SolveError::Unsolvable => Verdict::Unsolvable,
            SolveError::Invalid(_) | SolveError::Broken(_) => Verdict::Invalid,
            SolveError::Stopped(_) => Verdict::Unknown,
        }
    }

    /// Tells the ways of having no solution apart.
    #[cold]
    pub(super) fn no_solution(puzzle: PuzzleRef<'_>) -> SolveError {
        let breach = || Breach::of(&puzzle).map(SolveError::Broken);
        puzzle.conflict().map(SolveError::Invalid).or_else(breach).unwrap_or(SolveError::Unsolvable)
    }
}

/// A number of solutions. It displays as `12`, or as `1000+` where the limit was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Count {
    /// The search ended below the limit.
    Exactly(u64),
    /// The search reached this limit, and looked no further.
    AtLeast(u64),
}

impl Count {
    /// The number of solutions that were found.
    pub const fn get(self) -> u64 {
        let (Count::Exactly(count) | Count::AtLeast(count)) = self;
        count
    }

    /// Whether the search ended below its limit.
    pub const fn is_complete(self) -> bool {
        matches!(self, Count::Exactly(_))
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Count::Exactly(count) => write!(f, "{count}"),
            Count::AtLeast(count) => write!(f, "{count}+"),
        }
    }
}

/// One of the forms in which a caller wants the end of a search.
pub(crate) trait Ending: Send + Sized {
    /// For a search that `found` so many solutions, up to `limit`. If any, `solution` makes one.
    fn new(puzzle: PuzzleRef<'_>, limit: u64, found: u64, solution: impl FnOnce() -> Grid) -> Self;

    fn stopped(why: Stopped) -> Self;

    /// Overwrites its solution, if it has one.
    #[inline]
    fn set_cells(&mut self, _: &Cells) {}

    #[inline]
    fn of_cells(puzzle: PuzzleRef<'_>, limit: u64, found: u64, solution: &Cells) -> Self {
        Self::new(puzzle, limit, found.min(limit), || Grid::from_cells(*solution))
    }

    #[inline]
    fn of_search(puzzle: PuzzleRef<'_>, search: &Search, ended: Result<(), Stopped>) -> Self {
        match ended {
            Ok(()) => Self::of_cells(puzzle, search.limit, search.found, &search.first),
            Err(why) => Self::stopped(why),
        }
    }
}

impl Ending for Result<Grid, SolveError> {
    #[inline]
    fn new(puzzle: PuzzleRef<'_>, _: u64, found: u64, solution: impl FnOnce() -> Grid) -> Self {
        match found {
            0 => Err(SolveError::no_solution(puzzle)),
            1 => Ok(solution()),
            _ => Err(SolveError::Multiple),
        }
    }

    fn stopped(why: Stopped) -> Self {
        Err(why.into())
    }

    #[inline]
    fn set_cells(&mut self, cells: &Cells) {
        if let Some(own) = self.as_mut().ok().and_then(Grid::cells_mut) {
            *own = *cells;
        }
    }
}

impl Ending for Verdict {
    #[inline]
    fn new(puzzle: PuzzleRef<'_>, _: u64, found: u64, _: impl FnOnce() -> Grid) -> Self {
        match found {
            0 => SolveError::no_solution(puzzle).verdict(),
            1 => Verdict::Unique,
            _ => Verdict::Multiple,
        }
    }

    fn stopped(_: Stopped) -> Self {
        Verdict::Unknown
    }
}

impl Ending for Result<Count, Stopped> {
    #[inline]
    fn new(_: PuzzleRef<'_>, limit: u64, found: u64, _: impl FnOnce() -> Grid) -> Self {
        Ok(if found < limit { Count::Exactly(found) } else { Count::AtLeast(limit) })
    }

    fn stopped(why: Stopped) -> Self {
        Err(why)
    }
}
