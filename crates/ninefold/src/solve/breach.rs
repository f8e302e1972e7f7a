//! Givens that break a rule of a variant.

use std::fmt;

use super::variant::{CellSet, Foresight};
use crate::grid::{AsPuzzle, Cell, Shape};

/// Some givens that a rule cannot hold with, whatever its other cells are given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Breach {
    /// The place of the rule in the puzzle's list.
    pub rule: usize,
    /// Its name.
    pub name: &'static str,
    cells: CellSet,
    shape: Shape,
}

impl Breach {
    /// The first rule that a puzzle's givens break. Rows, columns and boxes have a
    /// [`Conflict`](crate::grid::Conflict) instead.
    pub fn of(puzzle: &impl AsPuzzle) -> Option<Breach> {
        let puzzle = puzzle.as_puzzle();
        let (rules, givens) = (puzzle.rules()?, puzzle.givens());
        let (rule, cells) = Foresight::new(rules, givens.values()).breach(givens.values())?;
        Some(Breach { rule, name: rules.list()[rule].name(), cells, shape: puzzle.shape() })
    }

    /// The givens, in reading order. Each is needed to break the rule.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().map(|cell| self.shape.cell_at(cell))
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = Vec::from_iter(self.cells().map(|cell| cell.to_string()));
        write!(f, "{} breaks the rule \"{}\"", cells.join(" with "), self.name)
    }
}
