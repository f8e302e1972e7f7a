//! The questions about difficulty.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::reply::put;
use super::{Context, Outcome, Question, Report, Spelt};
use crate::grid::PuzzleRef;
use crate::logic::{self, Band, Filter, FilterError, Grade, RateError, Rating, Technique};
use crate::more::More;

pub(super) const GRADE_COLUMNS: &str = ",rating,pearl,diamond,band,hardest,techniques";

/// How hard puzzles should be, as a user says it.
#[derive(Clone, Debug, Default)]
pub struct Difficulty {
    /// The band.
    pub band: Option<Band>,
    /// The range of ratings.
    pub rating: Option<RangeInclusive<Rating>>,
    /// The techniques that the solution path uses.
    pub needs: Vec<Technique>,
    #[doc(hidden)]
    pub more: More,
}

impl Difficulty {
    /// The filter that it stands for, unless no puzzle could pass.
    pub fn filter(&self) -> Result<Filter, FilterError> {
        let limits = self.band.map(Band::ratings).into_iter().chain(self.rating.clone());
        let filter = limits.fold(Filter::default(), Filter::within);
        let filter = self.needs.iter().copied().fold(filter, Filter::needing);
        filter.check().map(|()| filter)
    }
}

/// Tells the observer of a puzzle that is slow how many cells are left, or with none, that it has ended.
pub(super) fn observed(context: &Context<'_>, rating: Rating, cells: Option<usize>) {
    const SLOW: Rating = Rating::from_tenths(90);
    if let Some(tell) = context.observer.filter(|_| rating >= SLOW) {
        tell(
            &cells.map_or(String::new(), |it| {
                format!("one has {it} cells to go, at {rating} so far")
            }),
        );
    }
}

/// How hard the puzzle is.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rate {
    /// Only puzzles that pass this have an answer, and the others are left out.
    #[serde(skip)]
    pub filter: Filter,
    #[doc(hidden)]
    #[serde(skip)]
    pub more: More,
}

impl Question for Rate {
    type Error = RateError;

    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        context.solver.check_cancelled()?;
        let mut steps = context.solver.steps(&puzzle)?.up_to(*self.filter.ratings().end());
        loop {
            let has_advanced = steps.advance();
            observed(
                context,
                steps.grade().rating,
                (has_advanced == Ok(true)).then(|| steps.cells_left()),
            );
            if !has_advanced? {
                break;
            }
        }
        let passes = steps.cells_left() == 0
            && self.filter.admits(&steps.grade())
            && context.solver.path_uses(puzzle, self.filter.players_needs())?;
        Ok(passes.then(|| steps.grade()))
    }
}

impl Report for Rate {
    type Answer = Option<Grade>;

    fn omits(&self, answer: Option<&Option<Grade>>) -> bool {
        self.filter != Filter::default() && !matches!(answer, Some(Some(_)))
    }

    fn fields<'a>(&self, grade: &'a Option<Grade>, _: Spelt<'a>) -> impl Serialize {
        grade
    }

    fn columns(&self) -> &'static str {
        GRADE_COLUMNS
    }

    fn row(&self, out: &mut Vec<u8>, grade: &Option<Grade>, _: Spelt<'_>, _: usize) {
        grade.inspect(|grade| grade_fields(out, grade));
    }

    fn text(&self, out: &mut Vec<u8>, grade: &Option<Grade>, puzzle: Spelt<'_>, is_grid: bool) {
        puzzle.write(out, is_grid);
        grade.inspect(|grade| grade_text(out, grade, is_grid));
    }
}

pub(super) fn grade_fields(out: &mut Vec<u8>, grade: &Grade) {
    let Grade { rating, pearl, diamond, hardest, techniques, .. } = grade;
    let (band, hardest) = (grade.band(), hardest.map_or("", Technique::name));
    put(out, format_args!(",{rating},{pearl},{diamond},{band},{hardest},{techniques}"));
}

impl Grade {
    /// The grade as a row of an array: its three ratings in tenths, its band, its hardest technique
    /// from 1, and then a bit for each technique.
    pub fn to_bytes(&self) -> [u8; 5 + Technique::ALL.len().div_ceil(8)] {
        let mut bytes = [0; _];
        let ratings = [self.rating, self.pearl, self.diamond].map(Rating::tenths);
        bytes[..3].copy_from_slice(&ratings);
        (bytes[3], bytes[4]) = (self.band() as u8, self.hardest.map_or(0, |it| it as u8 + 1));
        self.techniques.iter().for_each(|it| bytes[5 + it as usize / 8] |= 1 << (it as usize % 8));
        bytes
    }
}

/// Appends a grade after its puzzle's line, or under its grid.
pub(super) fn grade_text(out: &mut Vec<u8>, grade: &Grade, is_grid: bool) {
    put(out, format_args!("{}{grade} {}", if is_grid { "Rating: " } else { " " }, grade.band()));
    if let Some(hardest) = grade.hardest.filter(|_| is_grid) {
        let titles = Vec::from_iter(grade.techniques.iter().map(Technique::title));
        put(out, format_args!("\nHardest: {}\nUsed: {}", hardest.title(), titles.join(", ")));
    }
}

/// How hard the puzzle is for a person.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Level {}

impl Question for Level {
    type Error = RateError;

    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        context.solver.check_cancelled()?;
        context.solver.level(&puzzle)
    }
}

impl Report for Level {
    type Answer = logic::Level;

    fn fields<'a>(&self, level: &'a logic::Level, _: Spelt<'a>) -> impl Serialize {
        object! { level: level }
    }

    fn columns(&self) -> &'static str {
        ",level"
    }

    fn row(&self, out: &mut Vec<u8>, level: &logic::Level, _: Spelt<'_>, _: usize) {
        put(out, format_args!(",{level}"));
    }

    fn text(&self, out: &mut Vec<u8>, level: &logic::Level, puzzle: Spelt<'_>, is_grid: bool) {
        puzzle.write(out, is_grid);
        put(out, format_args!("{}{level}", if is_grid { "Level: " } else { " " }));
    }
}
