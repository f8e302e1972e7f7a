//! Solving as a person does: hints, explanations, levels, and ratings on the Sudoku Explainer scale.
//!
//! A [`Ladder`] is a list of techniques. From a position, the first that applies gives one [`Step`]. A
//! hint is the steps up to the next digit, and an explanation every step to the end. There are two:
//!
//! - The players' ladder has the techniques by the names that players know, for any size and any rules.
//!   Hints, explanations and a puzzle's [`Level`] come from it.
//! - That of Nicolas Juillerat's Sudoku Explainer 1.2.1 is for classic 9×9 puzzles. A puzzle's [`Grade`]
//!   is the rating of its hardest step there.
//!
//! The functions here never give up, and the hardest puzzles take them many seconds. [`Solver`] has
//! the same calls with a timeout, a way to cancel, and threads.

mod board;
mod chains;
mod coach;
pub(crate) mod explainer;
mod filter;
mod finding;
mod hint;
pub(crate) mod houses;
mod ladder;
mod lanes;
mod miss;
mod path;
mod patterns;
pub(crate) mod players;
mod prose;
mod rate;
mod scale;
pub(crate) mod sets;
mod step;
mod technique;
mod words;

pub use coach::{Ladder, Lesson, Play, UnknownLadder};
pub(crate) use filter::Judgement;
pub use filter::{Filter, FilterError};
use finding::Finding;
pub use hint::{Hint, Mistake};
pub use path::{Position, Steps};
pub use players::Level;
pub use rate::RateError;
pub use scale::{Band, Grade, Rating, ScaleError};
pub use step::{Candidate, Cause, Chain, Link, Node, Part, Premise, Role, Step};
pub use technique::{Technique, TechniqueSet, UnknownTechnique};
pub use words::{Argument, Language, Sentence, UnknownLanguage, Voice};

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

/// How hard a puzzle is for a person.
pub fn level(puzzle: &impl AsPuzzle) -> Result<Level, RateError> {
    Solver::new().level(puzzle)
}

/// The simplest way to the next digit from a position. [`Solver::hint_from`] also finds a player's mistakes.
pub fn hint(position: &impl AsPuzzle) -> Result<Hint, RateError> {
    Solver::new().hint(position)
}

/// Every step to the solution.
pub fn explain(puzzle: &impl AsPuzzle) -> Result<Vec<Step>, RateError> {
    Solver::new().explain(puzzle)
}
