//! One step of a solution: what it changes, what to draw, and why it holds.

use std::fmt;
use std::ops::RangeInclusive;

use super::board::Board;
use super::chains::{Chain, Proof};
use super::houses::HouseId;
use super::patterns::{Aligned, Fish, Grave, Intersection, Loop, Single, Subset, Wing};
use super::sets::{CellSet, Mark, MarkSet, Nine};
use super::{Rating, Technique, prose};
use crate::grid::{Cell, Digit, DigitSet, House};

/// A digit in a cell. It displays as `r4c6=7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.cell, self.digit)
    }
}

pub(super) fn public_digit(digit: usize) -> Digit {
    Digit::new(digit as u8 + 1).expect("a digit below 9")
}

impl From<Mark> for Candidate {
    fn from(mark: Mark) -> Candidate {
        Candidate { cell: prose::cell(mark.cell()), digit: public_digit(mark.digit()) }
    }
}

/// What a technique has found, as far as it can be drawn and told.
pub(super) trait Pattern {
    fn houses(&self) -> Vec<HouseId>;

    /// The cells and the digits that make up the pattern.
    fn parts(&self) -> (CellSet, Nine);

    /// Writes the sentences that lead up to the conclusion, and account for all that is `removed`.
    fn argue(&self, removed: &MarkSet, f: &mut fmt::Formatter<'_>) -> fmt::Result;

    /// Marks that must be gone for the pattern to hold. Those that chains nest say what they are.
    fn premises(&self) -> MarkSet {
        MarkSet::EMPTY
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Single(Single),
    Intersection(Intersection),
    Subset(Subset),
    Fish(Fish),
    Wing(Wing),
    Loop(Box<Loop>),
    Grave(Grave),
    Aligned(Aligned),
    Proof(Proof),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Place(Mark),
    /// Boxed, like the larger patterns, since most steps are singles and every step is moved about.
    Remove(Box<MarkSet>),
}

impl Effect {
    pub fn remove(marks: MarkSet) -> Effect {
        Effect::Remove(Box::new(marks))
    }

    /// A pattern that would change nothing is no step.
    pub fn remove_any(marks: MarkSet) -> Option<Effect> {
        (!marks.cells().is_empty()).then(|| Effect::remove(marks))
    }
}

/// One deduction: it places a digit or removes candidates.
///
/// Its methods give what an app needs to draw it. It displays as sentences that a player can follow,
/// on one line; `{:#}` gives each chain a line of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    technique: Technique,
    rating: Rating,
    pub(super) effect: Effect,
    pub(super) reason: Reason,
}

impl Step {
    /// A step with its technique's lowest rating.
    pub(super) fn new(technique: Technique, effect: Effect, reason: Reason) -> Step {
        Step { technique, rating: *technique.ratings().start(), effect, reason }
    }

    pub(super) fn rated(self, tenths: usize) -> Step {
        Step { rating: Rating::from_tenths(tenths as u8), ..self }
    }

    /// Moves its rating to the nearest in a range.
    pub(super) fn confine(&mut self, ratings: RangeInclusive<Rating>) {
        self.rating = self.rating.min(*ratings.end()).max(*ratings.start());
    }

    /// The technique.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The rating of this step alone.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The digit that it places, if any. Placing a digit also clears it from the cell's peers.
    pub fn placement(&self) -> Option<Candidate> {
        match self.effect {
            Effect::Place(mark) => Some(mark.into()),
            Effect::Remove(_) => None,
        }
    }

    /// The candidates that it removes, in reading order. A step that places a digit has none.
    pub fn eliminations(&self) -> Vec<Candidate> {
        match &self.effect {
            Effect::Place(_) => Vec::new(),
            Effect::Remove(marks) => marks.iter().map(Candidate::from).collect(),
        }
    }

    /// The houses that the reasoning speaks of.
    pub fn houses(&self) -> Vec<House> {
        self.pattern().houses().into_iter().map(House::from).collect()
    }

    /// The cells of the pattern, in reading order.
    pub fn cells(&self) -> Vec<Cell> {
        prose::cells(self.pattern().parts().0).collect()
    }

    /// The digits of the pattern.
    pub fn digits(&self) -> DigitSet {
        self.pattern().parts().1.iter().map(public_digit).collect()
    }

    /// The chains of its proof: one for each assumption, or for each side of a contradiction.
    pub fn chains(&self) -> &[Chain] {
        match &self.reason {
            Reason::Proof(proof) => proof.chains(),
            _ => &[],
        }
    }

    pub(super) fn pattern(&self) -> &dyn Pattern {
        match &self.reason {
            Reason::Single(pattern) => pattern,
            Reason::Intersection(pattern) => pattern,
            Reason::Subset(pattern) => pattern,
            Reason::Fish(pattern) => pattern,
            Reason::Wing(pattern) => pattern,
            Reason::Loop(pattern) => &**pattern,
            Reason::Grave(pattern) => pattern,
            Reason::Aligned(pattern) => pattern,
            Reason::Proof(pattern) => pattern,
        }
    }

    pub(super) fn apply(&self, board: &mut Board) {
        match &self.effect {
            Effect::Place(mark) => board.place(*mark),
            Effect::Remove(marks) => marks.for_each(|mark| board.remove(mark)),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.effect {
            Effect::Place(_) => self.pattern().argue(&MarkSet::EMPTY, f)?,
            Effect::Remove(marks) => self.pattern().argue(marks, f)?,
        }
        match (&self.reason, &self.effect) {
            (Reason::Single(_), _) => Ok(()),
            (_, Effect::Remove(marks)) => {
                write!(f, " So remove {}.", prose::marks(**marks))
            }
            (_, Effect::Place(mark)) => {
                write!(f, " So {} is {}.", prose::cell(mark.cell()), prose::digit(mark.digit()))
            }
        }
    }
}
