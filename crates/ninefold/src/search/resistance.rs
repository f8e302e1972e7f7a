//! How well a puzzle stands up to trial and error, which foretells a high rating.
//!
//! A *wave* tries each candidate, and strikes out all those from which deduction alone reaches a
//! contradiction. One wave ends most puzzles. Hard ones take many, and the hardest bring them to a halt.
//!
//! Between waves, Sudoku Explainer's patterns do what they can. Without them, or by counting a search's
//! guesses, a hunt soon breeds puzzles that only hide a pair or a triple from the measure.

use crate::grid::{AsPuzzle, DigitSet, Grid, PuzzleRef};
use crate::logic::{Rating, explainer};
use crate::solve::{Solver, Stopped};

/// The hardest of the patterns.
pub(super) const PATTERNS: Rating = Rating::from_tenths(60);

/// Where waves begin to count. A lower resistance is a rating in tenths.
pub(super) const WAVES: u32 = 100;

/// More than any number of waves comes to.
const HALTED: u32 = 100_000;

impl Solver {
    /// For proper 9×9 clues that the patterns solve, their rating. Else [`WAVES`] and the spare candidates
    /// that each wave begins with; or if those come to a halt, [`HALTED`] and the candidates then left.
    pub(super) fn resistance(&self, puzzle: &Grid, solution: &Grid) -> Result<u32, Stopped> {
        let after_patterns = |start: PuzzleRef<'_>| -> Result<_, Stopped> {
            let start = explainer::admit(start).expect("it is a 9×9");
            let mut steps = self.steps_to(start, solution.clone()).up_to(PATTERNS);
            steps.finish().map(|grade| (steps.position().candidates, grade.rating))
        };
        let ((mut left, rating), mut total) = (after_patterns(puzzle.as_puzzle())?, 0);
        loop {
            let marks = std::array::from_fn(|cell| (left.sets()[cell].bits() << 1) as u16);
            let spare = left.sets().iter().map(|set| set.len() as u32 - 1).sum::<u32>();
            let refuted = self.refuted(&marks, solution.as_cells().expect("it is a 9×9"));
            if refuted == [0; 81] {
                return Ok(match (spare, total) {
                    (0, 0) => rating.tenths().into(),
                    (0, _) => WAVES + total,
                    _ => HALTED + spare,
                });
            }
            for (set, refuted) in left.sets_mut().iter_mut().zip(refuted) {
                *set = *set - DigitSet::from_bits(u32::from(refuted) >> 1);
            }
            (left, total) = (after_patterns(left.as_puzzle())?.0, total + spare);
        }
    }
}
