//! How near a predicted grid comes to solving a puzzle.

use crate::grid::{AsPuzzle, Grid};

/// What is right and wrong with a prediction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// Whether it is full, keeps the givens and obeys every rule.
    pub is_solved: bool,
    /// Whether it keeps every given, or for pencil marks, has no digit that they rule out.
    pub keeps_givens: bool,
    /// The cells that the puzzle leaves open.
    pub open: usize,
    /// Those of them that have the solution's digit, if a solution was given.
    pub right: Option<usize>,
    /// The cells that it leaves blank.
    pub blank: usize,
    /// The rows, columns and boxes or regions in which it has a digit twice.
    pub houses_broken: usize,
}

impl Score {
    /// The score of a prediction. One of another shape, or none, counts as all blanks.
    pub fn of(puzzle: &impl AsPuzzle, solution: Option<&Grid>, predicted: Option<&Grid>) -> Score {
        let (puzzle, shape) = (puzzle.as_puzzle(), puzzle.as_puzzle().shape());
        // Rows of numbers do not know their boxes.
        let predicted = predicted.and_then(|it| Grid::from_values(shape, it.values()).ok());
        let (predicted, marks) =
            (predicted.unwrap_or_else(|| Grid::empty(shape)), puzzle.candidates());
        let (values, layout) = (predicted.values(), puzzle.layout());
        let bit = |cell: usize| 1 << values[cell] >> 1;
        let is_broken = |&house: &usize| {
            let bits = layout.cells(house).iter().map(|&cell| bit(cell.into()));
            bits.clone().sum::<u32>() != bits.fold(0, |all, bit| all | bit)
        };
        let open = || (0..values.len()).filter(|&cell| marks.sets()[cell].len() != 1);
        let is_kept = |(cell, set): (usize, &crate::grid::DigitSet)| {
            set.bits() & bit(cell) != 0 || values[cell] == 0 && set.len() != 1
        };
        let (keeps_givens, blank) = (
            marks.sets().iter().enumerate().all(is_kept),
            values.iter().filter(|&&it| it == 0).count(),
        );
        let houses_broken = (0..layout.house_count()).filter(is_broken).count();
        Score {
            is_solved: keeps_givens
                && blank + houses_broken == 0
                && puzzle.rules().is_none_or(|it| it.admit(&predicted)),
            keeps_givens,
            open: open().count(),
            right: solution.map(|it| {
                open().filter(|&cell| it.values().get(cell) == Some(&values[cell])).count()
            }),
            blank,
            houses_broken,
        }
    }
}
