//! The solution that clues are drawn on, and where there is still room.

use crate::grid::Grid;
use crate::grid::rules::Rule;
use crate::solve::variant::CellSet;

pub(super) type Move = (isize, isize);

pub(super) const SIDES: [Move; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

pub(super) struct Sheet<'a> {
    pub solution: &'a Grid,
    pub size: usize,
    /// The cells with a line on them.
    pub taken: CellSet,
    /// The corners that a line passes through, each named by the cell above and left of it.
    pub crossed: CellSet,
}

impl<'a> Sheet<'a> {
    pub fn new(solution: &'a Grid) -> Sheet<'a> {
        Sheet {
            solution,
            size: solution.shape().size(),
            taken: CellSet::EMPTY,
            crossed: CellSet::EMPTY,
        }
    }

    pub fn digit(&self, cell: usize) -> i64 {
        self.solution.values()[cell].into()
    }

    pub fn moved(&self, cell: usize, by: Move) -> Option<usize> {
        self.solution.shape().moved(cell, by)
    }

    /// The cells that share a side with one.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        SIDES.into_iter().filter_map(move |by| self.moved(cell, by))
    }

    pub fn rule(
        &self,
        name: &str,
        value: Option<i64>,
        cells: impl IntoIterator<Item = usize>,
    ) -> Rule {
        let cells = cells.into_iter().map(|cell| self.solution.shape().cell_at(cell));
        Rule::new(name, value, cells).expect("a fresh clue is well formed")
    }
}
