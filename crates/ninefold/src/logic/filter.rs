//! Asking for puzzles of some difficulty.

use std::ops::RangeInclusive;

use super::{Band, Grade, Rating, Technique, TechniqueSet};

/// A range of ratings, and techniques that the solution path must use. The default admits all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filter {
    ratings: RangeInclusive<Rating>,
    needs: TechniqueSet,
    players_needs: TechniqueSet,
}

/// Where a puzzle stands with a [`Filter`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Judgement {
    /// It rates below the range, or lacks a technique that is needed.
    TooEasy,
    Passes,
    TooHard,
}

/// Why no puzzle can pass a [`Filter`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FilterError {
    /// The limits on the rating exclude each other.
    #[error("no rating is at least {0} and at most {1}")]
    Empty(Rating, Rating),
    /// No step has a rating in the range. These are the nearest that there are.
    #[error("the scale has no such rating: the nearest {}", nearest(.0))]
    OffScale(Vec<Rating>),
    /// The technique alone would put a puzzle above the range.
    #[error("a puzzle that needs {0} is rated at least {lowest}, which is above {1}", lowest = .0.ratings().start())]
    TooHard(Technique, Rating),
}

fn nearest(ratings: &[Rating]) -> String {
    let verb = if ratings.len() == 1 { "is" } else { "are" };
    format!("{verb} {}", super::prose::all(ratings.iter()))
}

impl Default for Filter {
    fn default() -> Filter {
        let (needs, players_needs) = Default::default();
        Filter { ratings: Rating::MIN..=Rating::MAX, needs, players_needs }
    }
}

impl From<Band> for Filter {
    fn from(band: Band) -> Filter {
        Filter::default().within(band.ratings())
    }
}

impl Filter {
    /// Narrows it to these ratings, such as those of a [`Band`].
    pub fn within(self, ratings: RangeInclusive<Rating>) -> Filter {
        let lowest = *self.ratings.start().max(ratings.start());
        Filter { ratings: lowest..=*self.ratings.end().min(ratings.end()), ..self }
    }

    /// Narrows it to puzzles whose solution path uses this technique: the path on Sudoku Explainer's
    /// ladder if that has it, and else the players'.
    pub fn needing(mut self, technique: Technique) -> Filter {
        let is_players = technique.ratings().is_empty();
        (if is_players { &mut self.players_needs } else { &mut self.needs }).insert(technique);
        self
    }

    /// The ratings that it admits.
    pub fn ratings(&self) -> &RangeInclusive<Rating> {
        &self.ratings
    }

    /// The techniques that it asks of the players' path. A [`Grade`] does not show those.
    pub fn players_needs(&self) -> TechniqueSet {
        self.players_needs
    }

    /// The part that is about Sudoku Explainer's scale.
    pub(crate) fn rated(&self) -> Filter {
        Filter { players_needs: TechniqueSet::default(), ..self.clone() }
    }

    /// The techniques that it asks of Sudoku Explainer's path.
    pub fn needs(&self) -> TechniqueSet {
        self.needs
    }

    /// Whether a puzzle with this grade passes.
    pub fn admits(&self, grade: &Grade) -> bool {
        self.ratings.contains(&grade.rating) && grade.techniques.contains_all(self.needs)
    }

    /// Says why no puzzle can pass, where the scale alone shows that.
    pub fn check(&self) -> Result<(), FilterError> {
        let (lowest, highest) = self.ratings.clone().into_inner();
        if lowest > highest {
            return Err(FilterError::Empty(lowest, highest));
        }
        let (below, above) = (scale().rfind(|&it| it < lowest), scale().find(|&it| it >= lowest));
        if above.is_none_or(|above| above > highest) {
            return Err(FilterError::OffScale(below.into_iter().chain(above).collect()));
        }
        match self.needs.iter().find(|technique| *technique.ratings().start() > highest) {
            Some(technique) => Err(FilterError::TooHard(technique, highest)),
            None => Ok(()),
        }
    }
}

/// Every rating that a step can have.
fn scale() -> impl DoubleEndedIterator<Item = Rating> {
    (0..=Rating::MAX.tenths()).map(Rating::from_tenths).filter(|rating| {
        Technique::ALL.iter().any(|&technique| match (technique, technique.ratings()) {
            (Technique::HiddenSingle, ends) => [ends.start(), ends.end()].contains(&rating),
            (_, ratings) => ratings.contains(rating),
        })
    })
}
