//! The ladder of Sudoku Explainer 1.2.1.

use super::RateError;
use crate::grid::{PuzzleRef, Shape};
use crate::solve::{Classic, Engine};

/// The puzzle, if this ladder is defined for it: its finders know the classic houses alone.
#[inline]
pub fn admit(puzzle: PuzzleRef<'_>) -> Result<Classic<'_>, RateError> {
    Engine::of(puzzle).classic().ok_or_else(|| match puzzle.shape() {
        Shape::CLASSIC => RateError::Rules,
        shape => RateError::Size(shape.size()),
    })
}
