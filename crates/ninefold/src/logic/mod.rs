//! Solving as a person does: hints, explanations, and ratings on the Sudoku Explainer scale.
//!
//! One ladder of techniques serves all three. From a position, the first technique that applies gives
//! one [`Step`]. A hint is that step, an explanation is every step to the end, and a puzzle's
//! [`Grade`] is the rating of the hardest. The scale, with its order of techniques, is that of
//! Nicolas Juillerat's Sudoku Explainer 1.2.1. It is for 9×9 puzzles with exactly one solution.
//!
//! The functions here never give up, and the hardest puzzles take them many seconds. [`Solver`] has
//! the same calls with a timeout, a way to cancel, and threads.

mod board;
mod chains;
pub(crate) mod explainer;
mod filter;
mod hint;
pub(crate) mod houses;
mod ladder;
mod lanes;
mod path;
mod patterns;
mod prose;
mod rate;
mod scale;
pub(crate) mod sets;
mod step;
mod technique;

pub use chains::{Cause, Chain, Link, Node};
pub(crate) use filter::Judgement;
pub use filter::{Filter, FilterError};
pub use hint::{Hint, Mistake};
pub use path::{Position, Steps};
pub use rate::RateError;
pub use scale::{Band, Grade, Rating, ScaleError};
pub use step::{Candidate, Step};
pub use technique::{Technique, TechniqueSet, UnknownTechnique};

use crate::grid::AsPuzzle;
use crate::solve::Solver;

/// How hard a puzzle is.
pub fn rate(puzzle: &impl AsPuzzle) -> Result<Grade, RateError> {
    Solver::new().rate(puzzle)
}

/// [`rate()`] for each puzzle, in order.
pub fn rate_many<P: AsPuzzle + Sync>(puzzles: &[P]) -> Vec<Result<Grade, RateError>> {
    Solver::new().rate_many(puzzles)
}

/// The simplest next step from a position. [`Solver::hint_from`] also finds a player's mistakes.
pub fn hint(position: &impl AsPuzzle) -> Result<Hint, RateError> {
    Solver::new().hint(position)
}

/// Every step to the solution.
pub fn explain(puzzle: &impl AsPuzzle) -> Result<Vec<Step>, RateError> {
    Solver::new().explain(puzzle)
}
