//! The questions about difficulty.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::reply::put;
use super::{Context, Format, Outcome, Question, Report, Spelt};
use crate::fault::Fault;
use crate::grid::{AsPuzzle, Candidates, Puzzle, PuzzleRef};
use crate::logic::{
    self, Band, Filter, FilterError, Grade, Position, RateError, Rating, Step, Steps, Technique,
};
use crate::more::More;
use crate::solve::{Stopped, Verdict};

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

/// Takes a step, and tells the observer of a puzzle that is slow.
fn observed<T>(
    context: &Context<'_>,
    steps: &mut Steps,
    take: impl FnOnce(&mut Steps) -> Result<Option<T>, Stopped>,
) -> Result<Option<T>, RateError> {
    const SLOW: Rating = Rating::from_tenths(90);
    let step = take(steps);
    if let Some(tell) = context.observer.filter(|_| steps.grade().rating >= SLOW) {
        let (cells, rating) = (steps.cells_left(), steps.grade().rating);
        match step {
            Ok(Some(_)) => tell(&format!("one has {cells} cells to go, at {rating} so far")),
            _ => tell(""),
        }
    }
    Ok(step?)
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
        while observed(context, &mut steps, |it| Ok(it.advance()?.then_some(())))?.is_some() {}
        Ok(Some(steps.grade()).filter(|grade| steps.cells_left() == 0 && self.filter.admits(grade)))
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

/// The text has commas, but no quotes.
fn step_fields(out: &mut Vec<u8>, step: Option<&Step>, text: impl Display) {
    let Some(step) = step else { return put(out, format_args!(",,,,,\"{text}\"")) };
    let placement = step.placement().map(|it| it.to_string()).unwrap_or_default();
    let removed = Vec::from_iter(step.eliminations().iter().map(ToString::to_string)).join(" ");
    put(
        out,
        format_args!(",{},{},{placement},{removed},\"{text}\"", step.technique(), step.rating()),
    );
}

/// The simplest next step from a position.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hint {
    /// The puzzle as it was set. With it, the hint points out mistakes.
    pub givens: Option<Puzzle>,
    /// The player's pencil marks, where they are kept apart from the digits.
    pub marks: Option<Candidates>,
    #[doc(hidden)]
    #[serde(skip)]
    pub more: More,
}

impl Hint {
    /// What stands before the text of a step, as in `X-Wing (3.2): `.
    pub fn heading(step: &Step) -> impl Display {
        std::fmt::from_fn(|f| write!(f, "{} ({}): ", step.technique().title(), step.rating()))
    }
}

impl Question for Hint {
    type Error = RateError;

    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        context.solver.check_cancelled()?;
        let mut played = Position::from(logic::explainer::admit(puzzle)?.get());
        played.candidates = self.marks.clone().unwrap_or(played.candidates);
        context.solver.hint_in(&played, self.givens.as_ref().map(AsPuzzle::as_puzzle))
    }
}

impl Report for Hint {
    type Answer = logic::Hint;

    fn fault(&self, hint: &logic::Hint, _: Spelt<'_>) -> Option<Fault> {
        matches!(hint, logic::Hint::Mistakes(_)).then(|| Fault::judged(Verdict::Unsolvable, hint))
    }

    fn fields<'a>(&self, hint: &'a logic::Hint, _: Spelt<'a>) -> impl Serialize {
        hint
    }

    fn columns(&self) -> &'static str {
        ",technique,rating,placement,eliminations,text"
    }

    fn row(&self, out: &mut Vec<u8>, hint: &logic::Hint, _: Spelt<'_>, _: usize) {
        step_fields(out, hint.step(), hint);
    }

    fn text(&self, out: &mut Vec<u8>, hint: &logic::Hint, _: Spelt<'_>, _: bool) {
        hint.step().inspect(|step| put(out, Hint::heading(step)));
        put(out, hint);
    }
}

/// Every step to the solution.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Explain {
    /// Whether each step is to come with the position that it is taken in, to draw it on.
    #[serde(skip)]
    pub positions: bool,
    #[doc(hidden)]
    #[serde(skip)]
    pub more: More,
}

impl Question for Explain {
    type Error = RateError;

    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        context.solver.check_cancelled()?;
        let (mut steps, mut taken) = (context.solver.steps(&puzzle)?, Vec::new());
        loop {
            let position = self.positions.then(|| Box::new(steps.position()));
            match observed(context, &mut steps, |steps| steps.next().transpose())? {
                Some(step) => taken.push((step, position)),
                None => return Ok(taken),
            }
        }
    }
}

impl Report for Explain {
    type Answer = Vec<(Step, Option<Box<Position>>)>;

    fn is_spaced(&self, format: Format) -> bool {
        matches!(format, Format::Line | Format::Grid)
    }

    fn fields<'a>(&self, steps: &'a Self::Answer, _: Spelt<'a>) -> impl Serialize {
        object! { steps: Vec::from_iter(steps.iter().map(|(step, _)| step)) }
    }

    fn columns(&self) -> &'static str {
        ",step,technique,rating,placement,eliminations,text"
    }

    fn rows(&self, steps: &Self::Answer) -> usize {
        steps.len().max(1)
    }

    fn row(&self, out: &mut Vec<u8>, steps: &Self::Answer, _: Spelt<'_>, row: usize) {
        let Some((step, _)) = steps.get(row) else { return put(out, ",,,,,,") };
        put(out, format_args!(",{}", row + 1));
        step_fields(out, Some(step), step);
    }

    fn text(&self, out: &mut Vec<u8>, steps: &Self::Answer, _: Spelt<'_>, _: bool) {
        for (place, (step, _)) in steps.iter().enumerate() {
            put(
                out,
                format_args!("{}{}{step}", if place > 0 { "\n" } else { "" }, Hint::heading(step)),
            );
        }
        if steps.is_empty() {
            put(out, logic::Hint::Solved);
        }
    }
}
