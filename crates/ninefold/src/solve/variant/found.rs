//! The solutions of one search, each counted once.

use rustc_hash::FxHashSet;

use super::Marks;
use super::model::Model;
use crate::grid::Grid;

#[derive(Clone, Default)]
pub(super) struct Found {
    pub count: u64,
    /// Solutions that have not been handed on, and the most to hold.
    pub kept: Vec<Grid>,
    pub room: usize,
    /// The search may yet begin again, and then it will meet these once more.
    pub is_early: bool,
    early: FxHashSet<Grid>,
}

impl Found {
    /// Takes a node in which each cell has one mark.
    pub fn add(&mut self, model: &Model, marks: impl Iterator<Item = Marks>) {
        let mut grid = Grid::empty(model.shape);
        for (value, marks) in grid.values_mut().iter_mut().zip(marks) {
            *value = marks.trailing_zeros() as u8 + 1;
        }
        let is_new = match self.is_early {
            true => self.early.insert(grid.clone()),
            false => self.early.is_empty() || !self.early.contains(&grid),
        };
        if is_new && model.confirms(grid.values()) {
            self.count += 1;
            self.kept.extend((self.kept.len() < self.room).then_some(grid));
        }
    }
}
