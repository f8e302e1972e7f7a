//! What a search need not look at again.
//!
//! On the way to a solution candidates only go. So where a search has found nothing, whatever it finds
//! later must rest on a candidate that has gone since, and it can pass over the rest of the grid.

use super::board::Board;
use super::sets::{CellSet, MarkSet};

/// The candidates that there were when a search last found nothing.
#[derive(Clone)]
pub struct Miss(MarkSet);

/// Nothing can be found where every candidate is left.
impl Default for Miss {
    fn default() -> Miss {
        Miss(MarkSet([CellSet::ALL; 9]))
    }
}

impl Miss {
    /// The candidates that have gone since.
    pub fn lost(&self, board: &Board) -> MarkSet {
        self.0 - board.marks()
    }

    /// Takes note that the search has found nothing on this board.
    pub fn note(&mut self, board: &Board) {
        self.0 = board.marks();
    }
}

/// The last miss of each stage of a ladder that keeps one. Most puzzles reach no such stage.
#[derive(Clone, Default)]
pub struct Misses(Vec<(usize, Miss)>);

impl Misses {
    pub fn of(&mut self, stage: usize) -> &mut Miss {
        let place = self.0.iter().position(|it| it.0 == stage).unwrap_or_else(|| {
            self.0.push((stage, Miss::default()));
            self.0.len() - 1
        });
        &mut self.0[place].1
    }
}
