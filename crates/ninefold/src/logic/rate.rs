//! The questions about difficulty that a [`Solver`] answers.

use std::ops::RangeInclusive;

use super::{
    Band, Candidate, Filter, Grade, Judgement, Mistake, Rating, Steps, Technique, explainer,
};
use crate::grid::{AsPuzzle, Grid, Shape};
use crate::solve::{Classic, SolveError, Solver, Stopped, Verdict};

/// Why a puzzle has no rating, hint or explanation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RateError {
    /// The scale is for 9×9 puzzles, and this one has so many rows.
    #[error("Sudoku Explainer's scale is for 9×9 puzzles, and this one is {0}×{0}")]
    Size(usize),
    /// The scale is for the plain rules, and this puzzle has others.
    #[error("Sudoku Explainer's scale is for puzzles with the plain rules")]
    Rules,
    /// Levels are for grids up to 16×16, and this one has so many rows.
    #[error("levels are for grids up to 16×16, and this one is {0}×{0}")]
    TooLarge(usize),
    /// The position has the first shape, and its givens or its notes the second.
    #[error("the position has boxes of {0}, and its givens or marks have boxes of {1}")]
    OtherShape(Shape, Shape),
    /// A step is about a candidate that the grid does not have.
    #[error("the step speaks of {0}, which this grid has no room for")]
    Outside(Candidate),
    /// The steps of a technique are asked of the players' ladder, which lacks it.
    #[error("{0} is not on the players' ladder; {hint}", hint = instead(*.0))]
    NotOnLadder(Technique),
    /// The position has a wrong digit.
    #[error("{0}")]
    Mistake(Mistake),
    /// The puzzle does not have exactly one solution, or the search gave up.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

/// What the players' ladder calls the steps of a technique that it lacks.
fn instead(technique: Technique) -> &'static str {
    match technique {
        Technique::DirectPointing => "ask for pointing",
        Technique::DirectHiddenPair => "ask for hidden-pair",
        Technique::DirectHiddenTriple => "ask for hidden-triple",
        Technique::XCycle | Technique::YCycle | Technique::Cycle => "ask for aic",
        Technique::Singles => "ask for hidden-single or naked-single",
        _ => "ask for forcing-chain",
    }
}

impl RateError {
    /// The error in one word.
    pub const fn verdict(&self) -> Verdict {
        match self {
            RateError::Size(_)
            | RateError::Rules
            | RateError::TooLarge(_)
            | RateError::OtherShape(..)
            | RateError::NotOnLadder(_)
            | RateError::Outside(_) => Verdict::Unsupported,
            RateError::Mistake(_) => Verdict::Unsolvable,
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
    /// The steps that rate a puzzle, on Sudoku Explainer's ladder. One timeout covers the search for them all, but not the time
    /// between two steps.
    pub fn steps(&self, puzzle: &impl AsPuzzle) -> Result<Steps, RateError> {
        let puzzle = explainer::admit(puzzle.as_puzzle())?;
        Ok(self.steps_to(puzzle, self.solve(&puzzle.get())?))
    }

    /// [`Solver::steps`] for a puzzle that has been solved already.
    pub(crate) fn steps_to(&self, puzzle: Classic<'_>, solution: Grid) -> Steps {
        Steps::new(
            &explainer::LADDER,
            puzzle,
            &puzzle.get().givens(),
            solution,
            self.isa,
            self.watch().paused(),
        )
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
        self.in_blocks(puzzles, rate)
    }

    /// Whether a puzzle's rating lies in a range, such as [`Band::ratings`].
    /// It takes no more steps than the answer needs, and never looks for one above the range.
    pub fn rates_within(
        &self,
        puzzle: &impl AsPuzzle,
        ratings: RangeInclusive<Rating>,
    ) -> Result<bool, RateError> {
        Ok(self.steps(puzzle)?.judge(&Filter::default().within(ratings))? == Judgement::Passes)
    }
}
