//! Ratings, bands, and what the rating of a whole puzzle consists of.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Finding, Technique, TechniqueSet};

/// A point on the Sudoku Explainer scale. It displays and parses with one decimal, as in `7.2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(u8);

/// Why some text is not a rating or a band.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScaleError {
    /// The text is not a rating.
    #[error("{0:?} is not a rating: write a number up to 20 with at most one decimal, such as 7.2")]
    Rating(String),
    /// The text names no band.
    #[error("{0:?} is not a band: choose from easy, medium, hard, fiendish and diabolical")]
    Band(String),
}

impl Rating {
    /// The rating of a full grid, which needs no step.
    pub const MIN: Rating = Rating(0);
    /// The rating of a puzzle on which every technique fails.
    pub const MAX: Rating = Rating(200);

    /// The rating that is so many tenths: 72 is 7.2.
    pub const fn from_tenths(tenths: u8) -> Rating {
        Rating(tenths)
    }

    /// The rating in tenths.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The band that it lies in.
    pub fn band(self) -> Band {
        let band = Band::ALL.into_iter().find(|band| band.ratings().contains(&self));
        band.unwrap_or(Band::Diabolical)
    }
}

impl From<Rating> for f64 {
    fn from(rating: Rating) -> f64 {
        f64::from(rating.0) / 10.0
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

impl TryFrom<f64> for Rating {
    type Error = ScaleError;

    fn try_from(number: f64) -> Result<Rating, ScaleError> {
        let tenths = number * 10.0;
        let fits = (0.0..=f64::from(Rating::MAX.0)).contains(&tenths);
        // A number that has been through single precision is still a rating.
        (fits && (tenths - tenths.round()).abs() < 1e-4)
            .then(|| Rating(tenths.round() as u8))
            .ok_or_else(|| ScaleError::Rating(number.to_string()))
    }
}

impl FromStr for Rating {
    type Err = ScaleError;

    fn from_str(text: &str) -> Result<Rating, ScaleError> {
        let rating = text.trim().parse::<f64>().ok().and_then(|number| number.try_into().ok());
        rating.ok_or_else(|| ScaleError::Rating(text.to_owned()))
    }
}

/// A stretch of the scale, in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Band {
    /// Up to 1.5: hidden singles.
    Easy,
    /// Up to 2.5: no pencil marks are needed.
    Medium,
    /// Up to 4.0: intersections, subsets and fish.
    Hard,
    /// Up to 6.2: wings and uniqueness.
    Fiendish,
    /// Above 6.2: chains.
    Diabolical,
}

impl Band {
    /// Every band, from the easiest.
    pub const ALL: [Band; 5] =
        [Band::Easy, Band::Medium, Band::Hard, Band::Fiendish, Band::Diabolical];

    /// The word that the command line prints and takes.
    pub const fn name(self) -> &'static str {
        ["easy", "medium", "hard", "fiendish", "diabolical"][self as usize]
    }

    /// The ratings that it covers.
    pub const fn ratings(self) -> RangeInclusive<Rating> {
        let starts = [Rating::MIN.0, 16, 26, 41, 63, Rating::MAX.0 + 1];
        Rating(starts[self as usize])..=Rating(starts[self as usize + 1] - 1)
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Band {
    type Err = ScaleError;

    fn from_str(text: &str) -> Result<Band, ScaleError> {
        let band = Band::ALL.into_iter().find(|band| band.name().eq_ignore_ascii_case(text.trim()));
        band.ok_or_else(|| ScaleError::Band(text.to_owned()))
    }
}

/// How hard a puzzle is. It displays as `ER/EP/ED`, as in `7.2/1.2/1.2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Grade {
    /// ER: the rating of the hardest step.
    pub rating: Rating,
    /// EP: the rating of the hardest step up to the first that places a digit.
    pub pearl: Rating,
    /// ED: the rating of the first step.
    pub diamond: Rating,
    /// The technique of the first step with the highest rating. A full grid has none.
    pub hardest: Option<Technique>,
    /// The technique of every step.
    pub techniques: TechniqueSet,
    has_placed: bool,
}

impl Grade {
    /// The band of the hardest step.
    pub fn band(&self) -> Band {
        self.rating.band()
    }

    pub(super) fn note(&mut self, step: &Finding) {
        if self.hardest.is_none() {
            self.diamond = step.rating();
        }
        if step.rating() > self.rating {
            (self.rating, self.hardest) = (step.rating(), Some(step.technique()));
        }
        if !self.has_placed {
            (self.pearl, self.has_placed) = (self.rating, step.placement().is_some());
        }
        self.techniques.insert(step.technique());
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}/{}", self.rating, self.pearl, self.diamond)
    }
}
