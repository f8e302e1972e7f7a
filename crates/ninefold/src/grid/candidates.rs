//! A grid of pencil marks.

use super::clues::checked_index;
use super::{Cell, DigitSet, Grid, GridError, Shape};

/// The digits that each cell may hold. A cell with one candidate counts as a given.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Candidates {
    shape: Shape,
    sets: Box<[DigitSet]>,
}

impl Candidates {
    /// Every digit in every cell.
    pub fn all(shape: Shape) -> Candidates {
        Candidates { shape, sets: vec![DigitSet::all(shape); shape.cell_count()].into() }
    }

    /// The grid's shape.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The candidates of every cell, in reading order.
    pub fn sets(&self) -> &[DigitSet] {
        &self.sets
    }

    /// The caller vouches that no digit it adds exceeds the size.
    pub(crate) fn sets_mut(&mut self) -> &mut [DigitSet] {
        &mut self.sets
    }

    /// The candidates of `cell`; none outside the grid.
    pub fn get(&self, cell: Cell) -> DigitSet {
        self.shape.index_of(cell).map_or(DigitSet::EMPTY, |index| self.sets[index])
    }

    /// Replaces the candidates of `cell`.
    pub fn set(&mut self, cell: Cell, digits: DigitSet) -> Result<(), GridError> {
        self.sets[checked_index(self.shape, cell, digits.iter().last())?] = digits;
        Ok(())
    }

    /// The cells that have exactly one candidate, as a grid.
    pub fn givens(&self) -> Grid {
        let mut grid = Grid::empty(self.shape);
        for (value, set) in grid.values_mut().iter_mut().zip(&self.sets) {
            *value = set.only().map_or(0, |digit| digit.get());
        }
        grid
    }
}

/// Each given alone in its cell, and every digit in each blank. Nothing is deduced.
impl From<&Grid> for Candidates {
    fn from(grid: &Grid) -> Candidates {
        let shape = grid.shape();
        let set = |&value| DigitSet::of_value(shape, value);
        Candidates { shape, sets: grid.values().iter().map(set).collect() }
    }
}
