//! Orders for new puzzles, and how those are written.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::reasoning::{GRADE_COLUMNS, grade_fields, grade_text};
use super::{Context, Difficulty, Reply, Report, Spelt};
use crate::fault::Fault;
use crate::generate::{Generated, Generator, Ingredient, Order, Symmetry};
use crate::grid::{AsPuzzle, Shape};
use crate::logic::{Band, Grade, Rating, Technique};
use crate::more::More;
use crate::text::{Options, Symbols};

/// An order as a user gives it. In JSON a range is its two ends, and any field may be null.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Make {
    /// The band.
    pub difficulty: Option<Band>,
    /// The range of ratings.
    pub rating: Option<RangeInclusive<Rating>>,
    /// The techniques that the solution path uses.
    pub needs: Option<Vec<Technique>>,
    /// The level, as a whole number.
    pub level: Option<u8>,
    /// The symmetry of the clues.
    pub symmetry: Option<Symmetry>,
    /// The number of clues.
    pub clues: Option<RangeInclusive<usize>>,
    /// The rules of a variant, and its kinds of fresh clue, joined by commas.
    pub rules: Option<String>,
    /// The number of rows.
    pub size: Option<usize>,
    /// The shape of the boxes.
    pub r#box: Option<Shape>,
    /// Whether the grids are to be full.
    pub full: Option<bool>,
    /// Whether each puzzle is to come with its grade.
    pub with_rating: Option<bool>,
    #[doc(hidden)]
    #[serde(skip)]
    pub more: More,
}

impl Make {
    /// The order that it stands for.
    pub fn order(self) -> Result<Order, Fault> {
        let geometry = Options { size: self.size, shape: self.r#box, ..Options::default() };
        let names = self
            .rules
            .iter()
            .flat_map(|list| list.split([',', '~', ' ']))
            .filter(|it| !it.is_empty());
        let rules: Vec<Ingredient> =
            names.map(str::parse).collect::<Result<_, _>>().map_err(Fault::usage)?;
        // Only a variant can do without boxes.
        let boxless = self
            .size
            .and_then(Shape::of_variant)
            .filter(|_| !rules.is_empty() && self.r#box.is_none());
        let shape = geometry.shape().or_else(|error| boxless.map(Some).ok_or(error));
        let shape = shape.map_err(Fault::usage)?.unwrap_or(Shape::CLASSIC);
        let clues = match (self.full, self.clues) {
            (Some(true), Some(_)) => {
                return Err(Fault::usage("a full grid has no number of clues to choose"));
            }
            (Some(true), None) => Some(shape.cell_count()..=shape.cell_count()),
            (_, clues) => clues,
        };
        let (band, needs) = (self.difficulty, self.needs.unwrap_or_default());
        let difficulty = Difficulty { band, rating: self.rating, needs, more: More };
        let mut order = Order { shape, clues, rules, level: self.level, ..Order::default() };
        order.difficulty = difficulty.filter().map_err(Fault::usage)?;
        order.symmetry = self.symmetry.unwrap_or_default();
        order.graded = self.with_rating.unwrap_or_default();
        Ok(order)
    }

    /// The generator for this order and a seed, under a context's threads and timeout.
    pub fn generator(self, context: &Context<'_>, seed: u64) -> Result<Generator, Fault> {
        let generator = Generator::new(&self.order()?, seed).map_err(Fault::usage)?;
        Ok(generator.with_solver(context.solver.clone()))
    }
}

/// How new puzzles are written. The answer is a puzzle's number, and the puzzle.
#[derive(Clone, Debug, Default)]
pub struct Made {
    /// Whether each has its solution.
    pub with_solution: bool,
    /// Whether each has its grade, which the order must then ask for.
    pub with_rating: bool,
    #[doc(hidden)]
    pub more: More,
}

impl Made {
    /// Appends a new puzzle, up to and with a line end.
    #[inline]
    pub fn write(&self, out: &mut Vec<u8>, made: &(u64, Generated), format: super::Format) {
        let whole = made.1.to_puzzle();
        let puzzle = Some(whole.as_puzzle());
        Reply { report: self, puzzle, symbols: Symbols::Standard, answer: Ok(made) }
            .write(out, format);
    }
}

impl Report for Made {
    type Answer = (u64, Generated);

    fn proves(&self) -> bool {
        false
    }

    fn has_verdict(&self) -> bool {
        false
    }

    fn fields<'a>(&self, (index, made): &'a Self::Answer, puzzle: Spelt<'a>) -> impl Serialize {
        #[derive(Serialize)]
        struct Fields<'a> {
            #[serde(skip_serializing_if = "Option::is_none")]
            solution: Option<Spelt<'a>>,
            #[serde(flatten)]
            grade: Option<Grade>,
            index: u64,
        }
        let solution = self.with_solution.then(|| puzzle.with(&made.solution));
        Fields { solution, grade: made.grade, index: *index }
    }

    fn header(&self, format: super::Format) -> String {
        let solution = if self.with_solution { ",solution" } else { "" };
        let grade = if self.with_rating { GRADE_COLUMNS } else { "" };
        if format == super::Format::Csv {
            format!("puzzle{solution}{grade}\n")
        } else {
            String::new()
        }
    }

    fn row(&self, out: &mut Vec<u8>, (_, made): &Self::Answer, puzzle: Spelt<'_>, _: usize) {
        if self.with_solution {
            puzzle.with(&made.solution).field(out);
        }
        made.grade.inspect(|grade| grade_fields(out, grade));
    }

    #[inline]
    fn text(&self, out: &mut Vec<u8>, (_, made): &Self::Answer, puzzle: Spelt<'_>, is_grid: bool) {
        puzzle.write(out, is_grid);
        if self.with_solution {
            out.extend_from_slice(if is_grid { b"\nSolution:\n" } else { b" " });
            puzzle.with(&made.solution).write(out, is_grid);
        }
        made.grade.inspect(|grade| grade_text(out, grade, is_grid));
    }
}
