//! A step as Sudoku Explainer's ladder finds it: small enough that rating can take millions.

use std::fmt;
use std::ops::RangeInclusive;

use super::board::Board;
use super::chains::{Chain, Proof};
use super::houses::HouseId;
use super::patterns::{Aligned, Fish, Grave, Intersection, Loop, Single, Subset, Wing};
use super::sets::{CellSet, Mark, MarkSet, Nine};
use super::{Argument, Candidate, Part, Rating, Role, Sentence, Step, Technique, prose};
use crate::grid::{Digit, House};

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

/// One deduction. It displays as sentences on one line; `{:#}` gives each chain a line of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    technique: Technique,
    rating: Rating,
    pub(super) effect: Effect,
    pub(super) reason: Reason,
}

impl Finding {
    /// A step with its technique's lowest rating.
    pub(super) fn new(technique: Technique, effect: Effect, reason: Reason) -> Finding {
        Finding { technique, rating: *technique.ratings().start(), effect, reason }
    }

    pub(super) fn rated(self, tenths: usize) -> Finding {
        Finding { rating: Rating::from_tenths(tenths as u8), ..self }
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

    /// The step that users get. Its sentences are English text, with no keys of their own.
    pub fn told(&self) -> Step {
        let (mut step, (cells, digits)) =
            (Step::blank(self.technique, self.rating), self.pattern().parts());
        match &self.effect {
            Effect::Place(mark) => step.placements.push((*mark).into()),
            Effect::Remove(marks) => {
                step.eliminations = marks.iter().map(Candidate::from).collect()
            }
        }
        step.houses = self.pattern().houses().into_iter().map(House::from).collect();
        let (cells, digits) =
            (prose::cells(cells).collect(), digits.iter().map(public_digit).collect());
        step.parts.push(Part { role: Role::Pattern, cells, digits });
        if let Reason::Proof(proof) = &self.reason {
            step.chains = proof.chains().iter().map(Chain::told).collect();
        }
        let sentence = |line: &str| Sentence::new("text", [Argument::Text(line.into())]);
        step.sentences = format!("{self:#}").lines().map(sentence).collect();
        step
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

impl fmt::Display for Finding {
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
