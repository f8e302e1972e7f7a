//! The questions about difficulty that a [`Solver`] answers.

use std::ops::RangeInclusive;

use super::{Band, Filter, Grade, Rating, Step, Steps};
use crate::grid::{AsPuzzle, Grid, PuzzleRef, Shape};
use crate::solve::{SolveError, Solver, Stopped, Verdict};

/// Why a puzzle has no rating, hint or explanation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RateError {
    /// The scale is for 9×9 puzzles, and this one has so many rows.
    #[error("only 9×9 puzzles are rated and explained, and this one is {0}×{0}")]
    Size(usize),
    /// The puzzle does not have exactly one solution, or the search gave up.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

impl RateError {
    /// The error in one word.
    pub const fn verdict(&self) -> Verdict {
        match self {
            RateError::Size(_) => Verdict::Unsupported,
            RateError::Solve(error) => error.verdict(),
        }
    }
}

impl From<Stopped> for RateError {
    fn from(why: Stopped) -> RateError {
        RateError::Solve(why.into())
    }
}

impl Solver {
    /// The steps that solve a puzzle. One timeout covers the search for them all, but not the time
    /// between two steps.
    pub fn steps(&self, puzzle: &impl AsPuzzle) -> Result<Steps, RateError> {
        let puzzle = puzzle.as_puzzle();
        Ok(self.steps_to(puzzle, self.classic_solution(puzzle)?))
    }

    /// [`Solver::steps`] for a 9×9 puzzle that has been solved already.
    pub(crate) fn steps_to(&self, puzzle: PuzzleRef<'_>, solution: Grid) -> Steps {
        let marks = if let PuzzleRef::Candidates(marks) = puzzle { Some(marks) } else { None };
        Steps::new(&puzzle.givens(), marks, solution, self.isa, self.watch().paused())
    }

    /// Every step to the solution.
    pub fn explain(&self, puzzle: &impl AsPuzzle) -> Result<Vec<Step>, RateError> {
        Ok(self.steps(puzzle)?.collect::<Result<_, _>>()?)
    }

    /// How hard a puzzle is.
    pub fn rate(&self, puzzle: &impl AsPuzzle) -> Result<Grade, RateError> {
        Ok(self.steps(puzzle)?.finish()?)
    }

    /// The band alone, which is quick however hard the puzzle is.
    pub fn band(&self, puzzle: &impl AsPuzzle) -> Result<Band, RateError> {
        Ok(self.steps(puzzle)?.band()?)
    }

    /// [`Solver::rate`] for each puzzle, in order.
    pub fn rate_many<P: AsPuzzle + Sync>(&self, puzzles: &[P]) -> Vec<Result<Grade, RateError>> {
        let rate = |block: &[P]| {
            let rate = |puzzle| {
                self.check_cancelled().map_err(From::from).and_then(|()| self.rate(puzzle))
            };
            block.iter().map(rate).collect()
        };
        #[cfg(feature = "parallel")]
        if self.threads > 1 {
            return crate::parallel::map_blocks(self.threads, puzzles, rate);
        }
        rate(puzzles)
    }

    /// Whether a puzzle's rating lies in a range, such as [`Band::ratings`].
    /// It takes no more steps than the answer needs, and never looks for one above the range.
    pub fn rates_within(
        &self,
        puzzle: &impl AsPuzzle,
        ratings: RangeInclusive<Rating>,
    ) -> Result<bool, RateError> {
        Ok(self.steps(puzzle)?.judge(&Filter::default().within(ratings))?.is_eq())
    }

    pub(super) fn classic_solution(&self, puzzle: PuzzleRef<'_>) -> Result<Grid, RateError> {
        match puzzle.shape() {
            Shape::CLASSIC => Ok(self.solve(&puzzle)?),
            shape => Err(RateError::Size(shape.size())),
        }
    }
}
