//! The solutions of one search, each counted once.

use rustc_hash::FxHashSet;

use super::Marks;
use super::model::Model;
use crate::grid::Grid;

#[derive(Clone, Default)]
pub(super) struct Found {
    pub count: u64,
    /// The solutions that were met, with those that had been met before.
    pub met: u64,
    /// Solutions that have not been handed on, and the most to hold.
    pub kept: Vec<Grid>,
    pub room: usize,
    /// The search may yet begin again, and then it will meet these once more.
    pub is_early: bool,
    early: FxHashSet<Grid>,
}

impl Found {
    pub fn new() -> Found {
        Found { room: 1, is_early: true, ..Found::default() }
    }

    /// Takes a node in which each cell has one mark.
    pub fn add(&mut self, model: &Model, marks: impl Iterator<Item = Marks>) {
        let Some(grid) = model.solution(marks) else { return };
        self.met += 1;
        let is_new = match self.is_early {
            true => self.early.insert(grid.clone()),
            false => self.early.is_empty() || !self.early.contains(&grid),
        };
        if is_new {
            self.count += 1;
            self.kept.extend((self.kept.len() < self.room).then_some(grid));
        }
    }
}
