//! Solving, checking and counting.
//!
//! The functions here use the calling thread and never give up. [`Solver`] has the same calls with
//! a timeout, a way to cancel, and threads.

mod breach;
mod candidates;
mod canvass;
mod classic;
mod diagnose;
mod engine;
mod estimate;
mod general;
mod in_place;
mod inquiry;
mod isa;
mod outcome;
pub mod reference;
mod score;
mod settings;
#[cfg(feature = "parallel")]
mod share;
mod simd;
mod solutions;
mod solver;
mod stop;
pub(crate) mod variant;

pub use breach::Breach;
pub use candidates::candidates;
pub(crate) use canvass::{Canvass, Request};
pub use diagnose::{Core, Diagnosis};
pub(crate) use engine::{Classic, Engine};
pub use estimate::Estimate;
pub use in_place::{BoardError, solve_in_place};
pub(crate) use inquiry::{Inquiry, Probe, has_lanes};
pub use isa::{InstructionSet, UnknownInstructionSet};
pub use outcome::{Count, SolveError, Verdict};
pub use score::Score;
pub use solutions::Solutions;
pub use solver::Solver;
pub(crate) use stop::Watch;
pub use stop::{Cancel, Stopped};

use crate::grid::{AsPuzzle, Grid};

pub(crate) const NEVER_STOPS: &str = "a solver with no timeout and no cancel switch never gives up";

/// The solution, having proved that there is no other.
#[inline]
pub fn solve(puzzle: &impl AsPuzzle) -> Result<Grid, SolveError> {
    Solver::new().solve(puzzle)
}

/// A solution, with no search for a second. Which of several it is may vary.
#[inline]
pub fn solve_first(puzzle: &impl AsPuzzle) -> Result<Grid, SolveError> {
    Solver::new().solve_first(puzzle)
}

/// Whether there is exactly one solution, and if not, why.
#[inline]
pub fn check(puzzle: &impl AsPuzzle) -> Verdict {
    Solver::new().check(puzzle)
}

/// The number of solutions, looking no further once `limit` are found.
pub fn count(puzzle: &impl AsPuzzle, limit: u64) -> Count {
    Solver::new().count(puzzle, limit).expect(NEVER_STOPS)
}

/// Every solution, in no fixed order, found as the iterator is advanced.
pub fn solutions<P: AsPuzzle>(puzzle: &P) -> impl Iterator<Item = Grid> + use<P> {
    Solver::new().solutions(puzzle).map(|solution| solution.expect(NEVER_STOPS))
}

/// [`solve()`] for each puzzle, in order, and many times faster than a loop.
pub fn solve_many<P: AsPuzzle + Sync>(puzzles: &[P]) -> Vec<Result<Grid, SolveError>> {
    Solver::new().solve_many(puzzles)
}

/// [`check`] for each puzzle, in order.
pub fn check_many<P: AsPuzzle + Sync>(puzzles: &[P]) -> Vec<Verdict> {
    Solver::new().check_many(puzzles)
}

/// [`count`] for each puzzle, in order.
pub fn count_many<P: AsPuzzle + Sync>(puzzles: &[P], limit: u64) -> Vec<Count> {
    let counts = Solver::new().count_many(puzzles, limit);
    counts.into_iter().map(|count| count.expect(NEVER_STOPS)).collect()
}
