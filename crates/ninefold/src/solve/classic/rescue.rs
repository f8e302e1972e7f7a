//! A second opinion for searches that find nothing.
//!
//! A sparse grid can hide a small contradiction that no sweep sees. Backtracking then refutes it
//! again under every combination of unrelated guesses, where clause learning refutes it once. But
//! on a hard puzzle that does have a solution the lanes are far faster, so the second opinion is
//! given a small share of the time, in turns that grow.

use super::Search;
use crate::grid::PuzzleRef;
use crate::solve::general::{Oracle, Ruling};
use crate::solve::stop::Watch;
use crate::solve::{Classic, Stopped};

/// The leaves before the first turn. Proper puzzles seldom have this many from clues, but often
/// from pencil marks.
const FIRST_TURN_FOR_CLUES: u64 = 2048;
const FIRST_TURN_FOR_MARKS: u64 = 1 << 18;

/// The conflicts in the first turn. They double as the leaves grow fourfold.
const FIRST_CONFLICTS: u64 = 500;

pub(super) struct Rescue {
    due: u64,
    conflicts: u64,
    oracle: Option<Box<Oracle>>,
}

impl Rescue {
    pub fn new(puzzle: Classic<'_>) -> Rescue {
        let due =
            if puzzle.clues().is_some() { FIRST_TURN_FOR_CLUES } else { FIRST_TURN_FOR_MARKS };
        Rescue { due, conflicts: FIRST_CONFLICTS, oracle: None }
    }

    /// Takes a turn if one is due, and says whether it showed that `puzzle` has no solution.
    pub fn refutes(
        &mut self,
        puzzle: PuzzleRef<'_>,
        search: &Search,
        watch: &Watch,
    ) -> Result<bool, Stopped> {
        if search.found > 0 || search.leaves < self.due {
            return Ok(false);
        }
        self.oracle = self.oracle.take().or_else(|| Oracle::new(puzzle).map(Box::new));
        let Some(oracle) = &mut self.oracle else { return Ok(true) };
        match oracle.rule(&[], watch, self.conflicts)? {
            Ruling::Unsolvable => return Ok(true),
            Ruling::Solvable(_) => self.due = u64::MAX,
            Ruling::Undecided => {
                (self.due, self.conflicts) = (4 * search.leaves, 2 * self.conflicts)
            }
        }
        Ok(false)
    }
}
