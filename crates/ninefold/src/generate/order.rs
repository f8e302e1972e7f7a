//! What puzzles are asked for, and whether any can exist.

use std::ops::RangeInclusive;

use super::wish::Wish;
use super::{Ingredient, Symmetry};
use crate::grid::rules::RuleError;
use crate::grid::{AsPuzzle, Grid, Shape};
use crate::logic::{Filter, FilterError, Rating, Technique, TechniqueSet, explainer, players};
use crate::more::More;

const HARDEST_KNOWN: Rating = Rating::from_tenths(119);

/// Each full house needs a house that is independent of those before it. Of the 27 only 21 are, since
/// the three boxes of a band or a stack cover the same cells as its three lines.
const FEWEST_FOR_FULL_HOUSES: usize = 81 - 21;

/// With so many empty cells or fewer, a proper puzzle always has a hidden single in a box. The tests
/// go through every case.
const MOST_EMPTY_FOR_BOX_SINGLES: usize = 10;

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
    /// The level, as a whole number from 1 to 10.
    pub level: Option<u8>,
    /// The rules, and the kinds of fresh clue, of a variant.
    pub rules: Vec<Ingredient>,
    /// Whether each puzzle is to come with its grade. This does not change the puzzles.
    pub graded: bool,
    #[doc(hidden)]
    pub more: More,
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
    /// With the symmetry, a grid of that shape needs at least so many clues.
    #[error(
        "with {0} symmetry, a puzzle of that size needs at least {1} clues to have one solution"
    )]
    TooFewForSymmetry(Symmetry, usize),
    /// The rules do not fit the grid.
    #[error(transparent)]
    Rules(#[from] RuleError),
    /// The level is off the scale.
    #[error("levels go from 1 to 10")]
    NoSuchLevel,
    /// The size, the rules or the number of clues seem to leave no room for the level or the techniques.
    #[error("no such puzzle turned up in {tries} tries{}", those_reached(.levels))]
    OutOfReach {
        /// The grids that were tried.
        tries: u64,
        /// The levels at which the same order is met.
        levels: Vec<u8>,
    },
    /// The technique alone would put a puzzle above the level.
    #[error("a puzzle that needs those techniques is at level {0} or above")]
    LevelTooLow(u8),
    /// The players' ladder lacks the technique, and Sudoku Explainer's does not take the puzzles.
    #[error("only classic 9×9 puzzles that are not ordered by level can need {0}")]
    NotOnLadder(Technique),
    /// The rules give no occasion for the technique.
    #[error("no puzzle of that size and with those rules can need {0}")]
    NoOccasion(Technique),
    /// A run of singles is asked for as if it were a technique.
    #[error("singles is no technique of its own: ask for hidden-single or naked-single")]
    Singles,
    /// A level is asked together with a band or a rating.
    #[error("order by level, or by band and rating, but not by both")]
    TwoScales,
    /// A level is asked of a grid with so many rows.
    #[error("levels are for grids up to 16×16, and these would be {0}×{0}")]
    NoLevels(usize),
    /// The rules contradict each other.
    #[error("no {0}×{0} grid obeys all those rules")]
    Contradictory(usize),
    /// A difficulty is asked of a variant.
    #[error("only puzzles with the classic rules are rated")]
    VariantRated,
    /// A variant was asked of a call that returns grids.
    #[error("a grid cannot hold rules: use a Generator")]
    GridsOnly,
    /// So few clues leave too much to do for that rating.
    #[error("a puzzle with fewer than {FEWEST_FOR_FULL_HOUSES} clues rates above 1.0")]
    TooSparse,
}

fn those_reached(levels: &[u8]) -> String {
    match levels {
        [] => String::new(),
        [only] => format!(", but level {only} did"),
        [first, .., last] if usize::from(last - first) + 1 == levels.len() => {
            format!(", but levels {first} to {last} did")
        }
        _ => format!(
            ", but levels {} did",
            Vec::from_iter(levels.iter().map(u8::to_string)).join(", ")
        ),
    }
}

impl Default for Order {
    fn default() -> Order {
        let (symmetry, difficulty) = Default::default();
        Order {
            shape: Shape::CLASSIC,
            symmetry,
            clues: None,
            difficulty,
            level: None,
            graded: false,
            rules: Vec::new(),
            more: More,
        }
    }
}

impl Order {
    /// Parts it into what it asks of the players' ladder, if anything, and the rest.
    pub(super) fn split(&self) -> Result<(Option<Wish>, Order), OrderError> {
        let (size, mut rest) =
            (self.shape.size(), Order { difficulty: self.difficulty.rated(), ..self.clone() });
        let mut needs = self.difficulty.players_needs();
        let is_classic = self.shape == Shape::CLASSIC && self.rules.is_empty();
        if self.level.is_some() || !is_classic {
            needs = needs.iter().chain(self.difficulty.needs().iter()).collect();
            rest.difficulty = Filter::default().within(self.difficulty.ratings().clone());
        }
        if let Some(technique) =
            needs.iter().find(|&it| !players::techniques().any(|own| own == it))
        {
            return Err(match technique {
                Technique::Singles => OrderError::Singles,
                _ => OrderError::NotOnLadder(technique),
            });
        }
        let least = players::least_level(needs).tenths() / 10;
        match self.level {
            None if needs == TechniqueSet::default() => return Ok((None, rest)),
            Some(_) if size > 16 => return Err(OrderError::NoLevels(size)),
            Some(_) if rest.difficulty != Filter::default() => return Err(OrderError::TwoScales),
            Some(0 | 11..) => return Err(OrderError::NoSuchLevel),
            Some(level) if level < least => return Err(OrderError::LevelTooLow(least)),
            _ => {}
        }
        Ok((Some(Wish { level: self.level, needs }), rest))
    }

    /// The numbers of clues that it asks for and its symmetry allows; none if any will do.
    pub(super) fn check(&self) -> Result<Vec<usize>, OrderError> {
        self.difficulty.check()?;
        let (size, cells) = (self.shape.size(), self.shape.cell_count());
        let wants_rating = self.graded || self.difficulty != Filter::default();
        let is_variant = !self.rules.is_empty() || self.shape.box_rows() == 1;
        if wants_rating && is_variant {
            return Err(OrderError::VariantRated);
        } else if wants_rating && explainer::admit(Grid::empty(self.shape).as_puzzle()).is_err() {
            return Err(OrderError::NotRated(size));
        }
        if self.least_rating() > HARDEST_KNOWN {
            return Err(OrderError::Unheard);
        }
        let Some(wanted) = &self.clues else { return Ok(Vec::new()) };
        // The first three are proved by exhaustion; the 17 by McGuire, Tugemann and Civario. Else,
        // two digits with no clue could swap.
        let fewest = match size {
            _ if is_variant => 0,
            4 => 4,
            6 => 8,
            9 => 17,
            _ => size - 1,
        };
        // The tests go through every grid and pattern below these.
        let fewest_symmetric = match (size, self.symmetry) {
            _ if is_variant => 0,
            (4, Symmetry::Dihedral) => 8,
            (6, Symmetry::Dihedral) => 12,
            _ => fewest,
        };
        match (*wanted.start(), *wanted.end()) {
            (low, high) if low > high => return Err(OrderError::NoClues),
            (_, high) if high < fewest => return Err(OrderError::TooFewClues(size, fewest)),
            (low, _) if low > cells => return Err(OrderError::TooManyClues(cells)),
            (low, _) if self.is_too_full(low) => return Err(OrderError::TooFull(low)),
            (_, high) if self.is_too_sparse(high) => return Err(OrderError::TooSparse),
            (_, high) if high < fewest_symmetric => {
                return Err(OrderError::TooFewForSymmetry(self.symmetry, fewest_symmetric));
            }
            _ => {}
        }
        let mut is_sum = vec![false; cells + 1];
        is_sum[0] = true;
        for orbit in self.symmetry.orbits(self.shape) {
            (orbit.len()..=cells).rev().for_each(|sum| is_sum[sum] |= is_sum[sum - orbit.len()]);
        }
        // A seed's meaning rests on this list, so it keeps some numbers that no puzzle can have.
        let aims = (fewest..=cells)
            .filter(|&count| is_sum[count] && self.least_rating() <= hardest_with(cells - count));
        let mut possible = aims.clone().filter(|&count| {
            count >= fewest_symmetric && !self.is_too_full(count) && !self.is_too_sparse(count)
        });
        match possible.clone().min_by_key(|count| count.abs_diff(*wanted.start())) {
            Some(nearest) if !possible.any(|count| wanted.contains(&count)) => {
                Err(OrderError::Asymmetric(self.symmetry, nearest))
            }
            _ => Ok(aims.filter(|count| wanted.contains(count)).collect()),
        }
    }

    fn is_too_full(&self, clues: usize) -> bool {
        let (empty, least) = (self.shape.cell_count() - clues, self.least_rating());
        least > hardest_with(empty)
            || empty <= MOST_EMPTY_FOR_BOX_SINGLES
                && least > *Technique::HiddenSingle.ratings().start()
    }

    fn is_too_sparse(&self, clues: usize) -> bool {
        clues < FEWEST_FOR_FULL_HOUSES
            && self.difficulty.ratings().end() < Technique::HiddenSingle.ratings().start()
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
