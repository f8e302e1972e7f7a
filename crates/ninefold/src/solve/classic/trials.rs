//! What the single kernel deduces with no guess, as marks: for each cell, digits with bit 1 for 1.

use super::Node;
use super::single::{Root, deduce};
use crate::grid::Cells;
use crate::solve::InstructionSet;

/// The candidates that are left before the first guess.
pub(in crate::solve) fn deduced(isa: InstructionSet, clues: &Cells) -> [u16; 81] {
    deduce(isa, Root::Clues(clues)).map_or([0; 81], |node| node.marks())
}

/// The candidates from which deduction alone reaches a contradiction. Those of a solution are not tried.
pub(in crate::solve) fn refuted(
    isa: InstructionSet,
    marks: &[u16; 81],
    solution: &Cells,
) -> [u16; 81] {
    let node = (0..81).fold(Node::DEAD, |node, cell| node.with_marks(cell, marks[cell]));
    std::array::from_fn(|cell| {
        let wrong = (1..=9)
            .map(|value| 1 << value)
            .filter(|digit| marks[cell] & !(1 << solution[cell]) & digit != 0);
        wrong
            .filter(|&digit| deduce(isa, Root::Node(&node.with_marks(cell, digit))).is_none())
            .sum()
    })
}
