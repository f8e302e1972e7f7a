//! Digging: taking clues away, in a given order, wherever the solution stays unique.
//!
//! A proper puzzle less one clue is still proper unless some solution has another digit in that cell.
//! So each clue costs one search for a first solution, and a clue that has to stay never needs a
//! second look, since taking others away only adds solutions.
//!
//! At 9×9 a first pass takes out the clues that the others show at a glance, which is most of them.

use super::glance::Glance;
use super::symmetry::Orbit;
use crate::grid::{AsPuzzle, Grid};
use crate::solve::{Engine, Inquiry, Probe};

pub struct Dig<'a> {
    pub puzzle: Grid,
    pub solution: Grid,
    pub clues: usize,
    /// The orbits in the order in which the search tries them, and then those that needed none.
    pub order: Vec<&'a Orbit>,
    searched: usize,
    /// The fewest clues to leave.
    floor: usize,
    /// The orbits that have been tried, and the cells that are out of the next one.
    tried: usize,
    taken: usize,
}

impl<'a> Dig<'a> {
    /// Each orbit in `order` must be full. Further rules do no harm to the first pass, but it needs
    /// the boxes.
    pub fn new(
        mut puzzle: Grid,
        solution: Grid,
        mut order: Vec<&'a Orbit>,
        floor: usize,
        has_boxes: bool,
    ) -> Dig<'a> {
        let mut clues = puzzle.values().iter().map(|&value| usize::from(value != 0)).sum();
        let mut searched = order.len();
        if let Some(&cells) =
            Engine::of(puzzle.as_puzzle()).classic_clues().filter(|_| searched > 0 && has_boxes)
        {
            let mut glance = Glance::new(cells);
            searched = 0;
            for place in 0..order.len() {
                let orbit = order[place];
                let is_out = clues >= floor + orbit.len() && glance.take_out(orbit);
                order.swap(searched, place);
                searched += usize::from(!is_out);
                clues -= orbit.len() * usize::from(is_out);
            }
            puzzle = Grid::from_cells(glance.clues);
        }
        Dig { puzzle, solution, clues, order, searched, floor, tried: 0, taken: 0 }
    }
}

impl Inquiry for Dig<'_> {
    #[inline]
    fn clues(&self) -> &Grid {
        &self.puzzle
    }

    #[inline]
    fn ask(&mut self) -> Option<Probe> {
        let fits = |orbit: &&Orbit| self.clues >= self.floor + orbit.len();
        self.tried += self.order[self.tried..self.searched].iter().position(fits)?;
        let cell = usize::from(self.order[self.tried][self.taken]);
        self.taken += 1;
        Some(Probe { cell, value: std::mem::take(&mut self.puzzle.values_mut()[cell]) })
    }

    #[inline]
    fn hear(&mut self, may_differ: bool) {
        let orbit = self.order[self.tried];
        if self.taken == orbit.len() || may_differ {
            // The answer cannot be predicted, so this does not branch on it.
            for cell in orbit[..self.taken].iter().map(|&cell| usize::from(cell)) {
                self.puzzle.values_mut()[cell] =
                    self.solution.values()[cell] * u8::from(may_differ);
            }
            self.clues -= orbit.len() * usize::from(!may_differ);
            (self.tried, self.taken) = (self.tried + 1, 0);
        }
    }
}
