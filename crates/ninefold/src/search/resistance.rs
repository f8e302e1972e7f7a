//! How well a puzzle stands up to trial and error, which foretells a high rating.
//!
//! A *wave* tries each candidate, and strikes out all those from which deduction alone reaches a
//! contradiction. One wave ends most puzzles. Hard ones take many, and the hardest bring them to a halt.
//!
//! Between waves, Sudoku Explainer's patterns do what they can. Without them, or by counting a search's
//! guesses, a hunt soon breeds puzzles that only hide a pair or a triple from the measure.

use crate::grid::{AsPuzzle, DigitSet, Grid, PuzzleRef};
use crate::logic::{Position, Rating, explainer};
use crate::solve::{Solver, Stopped};

/// The hardest of the patterns.
const PATTERNS: Rating = Rating::from_tenths(60);

/// More than any number of waves comes to.
const HALTED: u32 = 100_000;

impl Solver {
    /// For proper 9×9 clues: the spare candidates that each wave begins with, summed. If the waves come
    /// to a halt, it is [`HALTED`] and the candidates that are then left.
    pub(super) fn resistance(&self, puzzle: &Grid, solution: &Grid) -> Result<u32, Stopped> {
        let after_patterns = |start: PuzzleRef<'_>| -> Result<Position, Stopped> {
            let start = explainer::admit(start).expect("it is a 9×9");
            let mut steps = self.steps_to(start, solution.clone()).up_to(PATTERNS);
            steps.finish().map(|_| steps.position())
        };
        let (mut left, mut total) = (after_patterns(puzzle.as_puzzle())?.candidates, 0);
        loop {
            let marks = std::array::from_fn(|cell| (left.sets()[cell].bits() << 1) as u16);
            let spare = left.sets().iter().map(|set| set.len() as u32 - 1).sum::<u32>();
            let refuted = self.refuted(&marks, solution.as_cells().expect("it is a 9×9"));
            if refuted == [0; 81] {
                return Ok(if spare == 0 { total } else { HALTED + spare });
            }
            for (set, refuted) in left.sets_mut().iter_mut().zip(refuted) {
                *set = *set - DigitSet::from_bits(u32::from(refuted) >> 1);
            }
            (left, total) = (after_patterns(left.as_puzzle())?.candidates, total + spare);
        }
    }
}
