//! Questions about a grid, put to the [`Learner`].
//!
//! There is a variable for each candidate that propagation left open, and a group for each open cell
//! and for each digit that a house lacks.

use super::learner::{Learner, Literal};
use super::{Decision, propagate};
use crate::grid::{Layout, PuzzleRef};
use crate::solve::Stopped;
use crate::solve::stop::Watch;

/// What the oracle says of a position.
pub(crate) enum Ruling {
    /// A solution, as the bit of each cell's digit.
    Solvable(Vec<u32>),
    Unsolvable,
    /// The conflicts that it was allowed ran out.
    Undecided,
}

/// Answers questions about one puzzle, and keeps what it learns from one to the next.
pub(crate) struct Oracle {
    learner: Learner,
    root: Vec<u32>,
    /// For each cell, its first variable. The others follow, in the order of their digits.
    first: Vec<u16>,
}

impl Oracle {
    /// The oracle for a puzzle, unless propagation alone shows it unsolvable.
    pub fn new(puzzle: PuzzleRef<'_>) -> Option<Oracle> {
        let (layout, mut board) = (Layout::plain(puzzle.shape()), Vec::new());
        propagate::begin(layout, puzzle.start(), &mut board)
            .then(|| Oracle::of_board(layout, &board))
    }

    /// The oracle for a board on which propagation has ended.
    pub(super) fn of_board(layout: &Layout, board: &[u32]) -> Oracle {
        let (shape, cells) = (layout.shape(), board.len());
        // Groups are numbered as they turn up, so that there is none for what is settled.
        let (mut numbers, mut groups) = (vec![None; 4 * cells], 0..u16::MAX);
        let (mut first, mut groups_of) = (Vec::with_capacity(cells), Vec::new());
        for (cell, &digits) in board.iter().enumerate() {
            first.push(groups_of.len() as u16);
            let houses = shape.house_numbers(shape.cell_at(cell));
            for digit in (0..shape.size()).filter(|it| digits >> it & 1 != 0 && digits != 1 << it) {
                let [row, col, r#box] = houses.map(|house| cells + house * shape.size() + digit);
                groups_of.push([cell, row, col, r#box].map(|group| {
                    numbers[group] = numbers[group].or_else(|| groups.next());
                    numbers[group].expect("there are numbers enough")
                }));
            }
        }
        let learner = Learner::new(&groups_of, groups.start.into());
        Oracle { learner, root: board.to_vec(), first }
    }

    pub(super) fn is_rooted_at(&self, board: &[u32]) -> bool {
        self.root == board
    }

    fn literal(&self, Decision { cell, bit, holds }: Decision) -> Literal {
        Literal::new(self.first[cell] + (self.root[cell] & (bit - 1)).count_ones() as u16, holds)
    }

    /// Whether the position at the end of `path` has a solution, within so many `conflicts`.
    pub(in crate::solve) fn rule(
        &mut self,
        path: &[Decision],
        watch: &Watch,
        conflicts: u64,
    ) -> Result<Ruling, Stopped> {
        let assumed = Vec::from_iter(path.iter().map(|&step| self.literal(step)));
        Ok(match self.learner.solve(&assumed, conflicts, watch)? {
            None => Ruling::Undecided,
            Some(false) => Ruling::Unsolvable,
            Some(true) => Ruling::Solvable((0..self.root.len()).map(|it| self.digit(it)).collect()),
        })
    }

    /// The bit of a cell's digit in the solution that was last found.
    fn digit(&self, cell: usize) -> u32 {
        let mut digits = self.root[cell];
        while !digits.is_power_of_two() {
            let bit = digits.isolate_lowest_one();
            let is_it = self.learner.is_true(self.literal(Decision { cell, bit, holds: true }));
            digits = if is_it { bit } else { digits ^ bit };
        }
        digits
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{AsPuzzle, Grid, Shape};

    #[test]
    fn a_solution_obeys_every_house() {
        let (houses, puzzle) = (Layout::plain_houses(Shape::CLASSIC), Grid::empty(Shape::CLASSIC));
        let mut oracle = Oracle::new(puzzle.as_puzzle()).unwrap();
        let Ok(Ruling::Solvable(bits)) = oracle.rule(&[], &Watch::start(None, None), u64::MAX)
        else {
            panic!("an empty grid has solutions");
        };
        for (house, cells) in houses {
            let digits = cells.iter().fold(0, |digits, &cell| digits | bits[usize::from(cell)]);
            assert_eq!(digits, 0x1ff, "{house}");
        }
    }
}
