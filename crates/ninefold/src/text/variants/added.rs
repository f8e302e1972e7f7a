//! Rules that are laid on many puzzles: those of the options, or of a collection in JSON.

use crate::grid::rules::{Rule, RuleError, Rules};
use crate::grid::{AsPuzzle, Puzzle, Shape};

/// The plain puzzles of one shape share one [`Rules`], which the engine then compiles only once.
#[derive(Default)]
pub(in crate::text) struct Added {
    list: Vec<Rule>,
    laid: Vec<(Shape, Result<Rules, RuleError>)>,
}

impl Added {
    pub fn new(list: Vec<Rule>) -> Added {
        Added { list, laid: Vec::new() }
    }

    pub fn list(&self) -> &[Rule] {
        &self.list
    }

    /// The rules alone, on a grid of this shape.
    pub fn laid(&mut self, shape: Shape) -> Result<&Rules, RuleError> {
        let place = self.laid.iter().position(|it| it.0 == shape).unwrap_or_else(|| {
            self.laid.push((shape, Rules::new(shape, self.list.iter().cloned())));
            self.laid.len() - 1
        });
        self.laid[place].1.as_ref().map_err(RuleError::clone)
    }

    /// The puzzle with these rules as well as its own.
    pub fn on(&mut self, puzzle: &Puzzle) -> Result<Puzzle, RuleError> {
        let puzzle = puzzle.as_puzzle();
        match puzzle.rules() {
            Some(_) => puzzle.with_rules(self.list.iter().cloned()),
            None => self.laid(puzzle.shape())?.on(&puzzle),
        }
    }
}
