//! Why some rules cannot be laid on a grid.

use super::Rules;
use crate::grid::{Cell, Shape};

/// Why some rules cannot be laid on a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// There is no rule of this name.
    #[error("the rule {0:?} is not supported")]
    Unknown(String),
    /// Rules are not taken on a grid of this size.
    #[error("rules are supported on grids from 3×3 to 16×16, and this is {0}×{0}")]
    Size(usize),
    /// The rule names a cell that a grid of this size lacks.
    #[error("{0} names {1}, which lies outside the {2}×{2} grid")]
    Outside(String, Cell, usize),
    /// The rule's values or cells are not what its kind takes, for this reason.
    #[error("{0}: {1}")]
    Malformed(String, String),
    /// There is more than [`Rules::MAX_RULES`], [`Rules::MAX_CELLS`] or [`Rules::MAX_WHOLE`] allows.
    #[error(
        "the rules are past the limit: {} of them, naming {} cells in all, and {} about the whole grid",
        Rules::MAX_RULES,
        Rules::MAX_CELLS,
        Rules::MAX_WHOLE
    )]
    TooMany,
    /// The rules were laid out for boxes of the first shape, and the grid has the second.
    #[error("the rules are for boxes of {0}, and the grid has boxes of {1}")]
    OtherShape(Shape, Shape),
}

impl RuleError {
    /// Whether the puzzle may be sound, and is only beyond this library.
    pub fn is_unsupported(&self) -> bool {
        matches!(self, RuleError::Unknown(_) | RuleError::Size(_) | RuleError::TooMany)
    }
}
