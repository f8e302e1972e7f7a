//! What an app needs to show a puzzle.

use std::convert::Infallible;

use serde::{Deserialize, Serialize};

use super::{Context, Outcome, Question, Report, Spelt};
use crate::grid::{DigitSet, PuzzleRef, StartRef};

/// The puzzle's shape, values, legal digits and conflicts. It has no text but JSON.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Inspect {}

impl Question for Inspect {
    type Error = Infallible;

    fn ask(&self, _: &Context<'_>, _: PuzzleRef<'_>) -> Outcome<Self> {
        Ok(())
    }
}

impl Report for Inspect {
    type Answer = ();

    fn fields<'a>(&self, (): &'a (), spelt: Spelt<'a>) -> impl Serialize {
        let Spelt(puzzle, symbols) = spelt;
        let (givens, shape) = (puzzle.givens(), puzzle.shape());
        let digits = DigitSet::all(shape).iter().map(|digit| symbols.spell(Some(digit)));
        object! {
            puzzle: spelt,
            size: shape.size(),
            boxRows: shape.box_rows(),
            boxCols: shape.box_cols(),
            symbols: String::from_iter(digits),
            values: givens.values().to_vec(),
            marks: match puzzle.start() {
                StartRef::Candidates(marks) => Some(marks.sets()),
                StartRef::Clues(_) => None,
            },
            legal: givens.pencil_marks().sets().to_vec(),
            conflicts: givens.conflicting_cells()
        }
    }
}
