//! Guessing the number of solutions.

use super::{Count, Solver, Stopped, variant};
use crate::grid::AsPuzzle;
use crate::grid::rules::Rules;

impl Solver {
    /// Roughly how many solutions there are, where they are too many to count. It samples the
    /// search, so it may miss solutions that are very rare. Grids above 16×16 have none.
    pub fn estimate(&self, puzzle: &impl AsPuzzle) -> Result<Option<Estimate>, Stopped> {
        let puzzle = puzzle.as_puzzle();
        let rules = puzzle.rules().cloned().or_else(|| Rules::new(puzzle.shape(), []).ok());
        let Some(rules) = rules else { return Ok(None) };
        // Of a plain grid, this many are counted sooner than a sample is taken.
        const FEW: u64 = 1000;
        if puzzle.rules().is_none()
            && let Count::Exactly(count) = self.count(&puzzle, FEW)?
        {
            return Ok(Some(Estimate { count: count as f64, is_exact: true }));
        }
        variant::estimate(puzzle, &rules, self.isa, &self.watch()).map(Some)
    }
}

/// A number of solutions that may be only a guess. That displays as `~6.7e21`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The number.
    pub count: f64,
    /// Whether there were so few that they were simply counted.
    pub is_exact: bool,
}

impl std::fmt::Display for Estimate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.is_exact { write!(f, "{}", self.count) } else { write!(f, "~{:.1e}", self.count) }
    }
}
