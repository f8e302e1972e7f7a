//! What puzzles are asked for, and whether any can exist.

use std::ops::RangeInclusive;

use super::Symmetry;
use crate::grid::Shape;
use crate::logic::{Filter, FilterError, Rating, Technique};

const HARDEST_KNOWN: Rating = Rating::from_tenths(119);

/// What the puzzles are to be like. The default is any minimal 9×9.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    /// The shape of the grid.
    pub shape: Shape,
    /// The symmetry of the clues.
    pub symmetry: Symmetry,
    /// The number of clues. A clue for every cell gives full grids.
    pub clues: Option<RangeInclusive<usize>>,
    /// The ratings and the techniques, for 9×9 puzzles.
    pub difficulty: Filter,
    /// Whether each puzzle is to come with its grade. This does not change the puzzles.
    pub graded: bool,
}

/// Why no puzzle can meet an [`Order`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OrderError {
    /// No puzzle is of that difficulty.
    #[error(transparent)]
    Difficulty(#[from] FilterError),
    /// A difficulty is asked of a grid with so many rows.
    #[error("only 9×9 puzzles are rated, and these would be {0}×{0}")]
    NotRated(usize),
    /// A grid with so many rows needs at least so many clues.
    #[error("no {0}×{0} puzzle with fewer than {1} clues has exactly one solution")]
    TooFewClues(usize, usize),
    /// The grid has only so many cells.
    #[error("the grid has only {0} cells")]
    TooManyClues(usize),
    /// The range of clues is backwards.
    #[error("the range of clues is empty")]
    NoClues,
    /// The symmetry allows no such number of clues. This is the nearest that it does.
    #[error("that many clues cannot have {0} symmetry: the nearest number that fits it is {1}")]
    Asymmetric(Symmetry, usize),
    /// The order asks for more than any puzzle has been found to have.
    #[error("no puzzle is known that rates above {HARDEST_KNOWN}")]
    Unheard,
    /// So many clues leave no room for that difficulty.
    #[error("a puzzle with {0} clues or more is too easy for that")]
    TooFull(usize),
}

impl Default for Order {
    fn default() -> Order {
        let (symmetry, difficulty) = Default::default();
        Order { shape: Shape::CLASSIC, symmetry, clues: None, difficulty, graded: false }
    }
}

impl Order {
    /// The numbers of clues that it asks for and its symmetry allows; none if any will do.
    pub(super) fn check(&self) -> Result<Vec<usize>, OrderError> {
        self.difficulty.check()?;
        let (size, cells) = (self.shape.size(), self.shape.cell_count());
        if self.shape != Shape::CLASSIC && (self.graded || self.difficulty != Filter::default()) {
            return Err(OrderError::NotRated(size));
        }
        if self.least_rating() > HARDEST_KNOWN {
            return Err(OrderError::Unheard);
        }
        let Some(wanted) = &self.clues else { return Ok(Vec::new()) };
        // The first three are proved by exhaustion; the 17 by McGuire, Tugemann and Civario. Else,
        // two digits with no clue could swap.
        let fewest = match size {
            4 => 4,
            6 => 8,
            9 => 17,
            _ => size - 1,
        };
        match (*wanted.start(), *wanted.end()) {
            (low, high) if low > high => return Err(OrderError::NoClues),
            (_, high) if high < fewest => return Err(OrderError::TooFewClues(size, fewest)),
            (low, _) if low > cells => return Err(OrderError::TooManyClues(cells)),
            (low, _) if self.least_rating() > hardest_with(cells - low) => {
                return Err(OrderError::TooFull(low));
            }
            _ => {}
        }
        let mut is_sum = vec![false; cells + 1];
        is_sum[0] = true;
        for orbit in self.symmetry.orbits(self.shape) {
            (orbit.len()..=cells).rev().for_each(|sum| is_sum[sum] |= is_sum[sum - orbit.len()]);
        }
        let possible = (fewest..=cells)
            .filter(|&count| is_sum[count] && self.least_rating() <= hardest_with(cells - count));
        let counts = Vec::from_iter(possible.clone().filter(|count| wanted.contains(count)));
        match possible.min_by_key(|count| count.abs_diff(*wanted.start())) {
            Some(nearest) if counts.is_empty() => {
                Err(OrderError::Asymmetric(self.symmetry, nearest))
            }
            _ => Ok(counts),
        }
    }

    /// The rating that the techniques and the range of ratings call for at the least.
    pub(super) fn least_rating(&self) -> Rating {
        let needed = self.difficulty.needs().iter().map(|technique| *technique.ratings().start());
        // A full grid is no puzzle of any difficulty.
        let one_step =
            (self.difficulty != Filter::default()).then(|| *Technique::FullHouse.ratings().start());
        needed.chain(one_step).fold(*self.difficulty.ratings().start(), Rating::max)
    }
}

/// A bound on the rating of a puzzle with so many empty cells. With under four, some house always
/// has just one.
fn hardest_with(empty: usize) -> Rating {
    match empty {
        0 => Rating::MIN,
        1..4 => Rating::from_tenths(10),
        _ => Rating::MAX,
    }
}
