//! The questions about equivalent and nearby puzzles.

use serde::{Deserialize, Serialize};

use super::reply::put;
use super::{Context, Format, Outcome, Question, Report, Spelt};
use crate::equivalence::{self, Class, EquivalenceError};
use crate::grid::{Grid, PuzzleRef};
use crate::search::{Nearness, NeighbourError};

/// The row-minlex form.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Canonical {}

impl Question for Canonical {
    type Error = EquivalenceError;

    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        context.solver.canonical(&puzzle)
    }
}

impl Report for Canonical {
    type Answer = equivalence::Canonical;

    fn proves(&self) -> bool {
        false
    }

    fn fields<'a>(&self, it: &'a Self::Answer, puzzle: Spelt<'a>) -> impl Serialize {
        object! { canonical: puzzle.with(&it.grid), automorphisms: it.automorphisms, transform: &it.transform }
    }

    fn columns(&self) -> &'static str {
        ",canonical,automorphisms"
    }

    fn row(&self, out: &mut Vec<u8>, it: &Self::Answer, puzzle: Spelt<'_>, _: usize) {
        puzzle.with(&it.grid).field(out);
        put(out, format_args!(",{}", it.automorphisms));
    }

    #[inline(always)]
    fn text(&self, out: &mut Vec<u8>, it: &Self::Answer, puzzle: Spelt<'_>, is_grid: bool) {
        puzzle.with(&it.grid).write(out, is_grid);
    }
}

/// The puzzle's class, to look up among others. It has no text of its own.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Classify {}

impl Question for Classify {
    type Error = EquivalenceError;

    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        context.solver.canonical(&puzzle).map(|it| it.class())
    }
}

impl Report for Classify {
    type Answer = Class;

    fn proves(&self) -> bool {
        false
    }
}

/// Whether the puzzle can be shuffled. The transform rests on its place, which only the caller knows.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Shuffle {}

impl Question for Shuffle {
    type Error = EquivalenceError;

    fn ask(&self, _: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        puzzle.rules().map_or(Ok(()), |_| Err(EquivalenceError::Rules))
    }
}

impl Report for Shuffle {
    type Answer = ();

    fn proves(&self) -> bool {
        false
    }
}

/// Every other proper puzzle that is so near.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Nearness")]
pub struct Neighbours(Nearness);

impl TryFrom<Nearness> for Neighbours {
    type Error = NeighbourError;

    fn try_from(near: Nearness) -> Result<Neighbours, NeighbourError> {
        near.check().map(|()| Neighbours(near))
    }
}

impl Question for Neighbours {
    type Error = NeighbourError;

    const IS_LONG: bool = true;

    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        context.solver.check_cancelled()?;
        context.solver.neighbours(&puzzle, &self.0)
    }
}

impl Report for Neighbours {
    type Answer = Vec<Grid>;

    fn is_spaced(&self, format: Format) -> bool {
        matches!(format, Format::Line | Format::Grid)
    }

    fn proves(&self) -> bool {
        false
    }

    fn has_no_line(&self, found: &Vec<Grid>) -> bool {
        found.is_empty()
    }

    fn fields<'a>(&self, found: &'a Vec<Grid>, puzzle: Spelt<'a>) -> impl Serialize {
        object! { neighbours: Vec::from_iter(found.iter().map(|it| puzzle.with(it))) }
    }

    fn columns(&self) -> &'static str {
        ",neighbour"
    }

    fn rows(&self, found: &Vec<Grid>) -> usize {
        found.len().max(1)
    }

    fn row(&self, out: &mut Vec<u8>, found: &Vec<Grid>, puzzle: Spelt<'_>, row: usize) {
        match found.get(row) {
            Some(grid) => puzzle.with(grid).field(out),
            None => out.push(b','),
        }
    }

    fn text(&self, out: &mut Vec<u8>, found: &Vec<Grid>, puzzle: Spelt<'_>, is_grid: bool) {
        for (place, grid) in found.iter().enumerate() {
            out.extend((place > 0).then_some(b'\n'));
            puzzle.with(grid).write(out, is_grid);
        }
    }
}
