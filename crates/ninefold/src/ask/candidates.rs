//! What can still go where.

use serde::{Deserialize, Serialize};

use super::{Context, Outcome, Question, Report, Spelt};
use crate::grid::{self, PuzzleRef};
use crate::solve::SolveError;

/// Every digit that occurs in some solution, cell by cell.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Candidates {}

impl Question for Candidates {
    type Error = SolveError;

    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        context.solver.candidates(&puzzle)
    }

    fn ask_many(&self, context: &Context<'_>, puzzles: &[PuzzleRef<'_>]) -> Vec<Outcome<Self>> {
        context.solver.candidates_many(puzzles)
    }
}

impl Report for Candidates {
    type Answer = grid::Candidates;

    fn proves(&self) -> bool {
        false
    }

    fn fields<'a>(&self, marks: &'a grid::Candidates, _: Spelt<'a>) -> impl Serialize {
        object! { candidates: marks.sets() }
    }

    fn columns(&self) -> &'static str {
        ",candidates"
    }

    fn row(&self, out: &mut Vec<u8>, marks: &grid::Candidates, puzzle: Spelt<'_>, _: usize) {
        Spelt(PuzzleRef::Candidates(marks), puzzle.1).field(out);
    }

    fn text(&self, out: &mut Vec<u8>, marks: &grid::Candidates, puzzle: Spelt<'_>, is_grid: bool) {
        Spelt(PuzzleRef::Candidates(marks), puzzle.1).write(out, is_grid);
    }
}
