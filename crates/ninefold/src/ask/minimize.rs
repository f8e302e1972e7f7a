//! What a puzzle can do without.

use serde::{Deserialize, Serialize};

use super::reply::put;
use super::{Context, Outcome, Question, Report, Spelt};
use crate::generate::{MinimizeError, Symmetry};
use crate::grid::{AsPuzzle, Puzzle, PuzzleRef, Variant};
use crate::more::More;
use crate::solve::{SolveError, Solver};

/// The puzzle with no given to spare.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Minimize {
    /// The symmetry to keep, which the clues must have.
    pub symmetry: Symmetry,
    #[doc(hidden)]
    #[serde(skip)]
    pub more: More,
}

/// The answer of [`Minimize`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Minimal {
    /// The puzzle, with all its rules.
    pub puzzle: Puzzle,
    /// The answer of [`Spare`] for it.
    pub spare: Vec<usize>,
}

impl AsPuzzle for Minimal {
    fn as_puzzle(&self) -> PuzzleRef<'_> {
        self.puzzle.as_puzzle()
    }
}

/// The notation of the rules at these places.
fn spelt(places: &[usize], puzzle: PuzzleRef<'_>) -> Vec<String> {
    places.iter().filter_map(|&place| Some(puzzle.rules()?.list()[place].to_string())).collect()
}

impl Minimize {
    fn variant(&self, solver: &Solver, variant: &Variant) -> Outcome<Self> {
        let watch = solver.watch();
        let puzzle = solver.minimize_variant(variant, self.symmetry)?;
        Ok(Minimal { spare: solver.within(&watch).spare_rules(&puzzle)?, puzzle })
    }
}

impl Question for Minimize {
    type Error = MinimizeError;

    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        self.ask_many(context, &[puzzle]).remove(0)
    }

    fn ask_many(
        &self,
        Context { solver, .. }: &Context<'_>,
        puzzles: &[PuzzleRef<'_>],
    ) -> Vec<Outcome<Self>> {
        let clues = |puzzle: &PuzzleRef<'_>| {
            if let PuzzleRef::Clues(grid) = *puzzle { Some(grid.clone()) } else { None }
        };
        let grids = Vec::from_iter(puzzles.iter().filter_map(clues));
        let mut plain = solver.minimize_many(&grids, self.symmetry).into_iter();
        let each = |puzzle: &PuzzleRef<'_>| match puzzle {
            PuzzleRef::Clues(_) => {
                let grid = plain.next().expect("there is one for each grid")?;
                Ok(Minimal { puzzle: Puzzle::Clues(grid), spare: Vec::new() })
            }
            PuzzleRef::Variant(variant) => self.variant(solver, variant),
            PuzzleRef::Candidates(_) => Err(MinimizeError::Marks),
        };
        puzzles.iter().map(each).collect()
    }
}

impl Report for Minimize {
    type Answer = Minimal;

    fn fields<'a>(&self, minimal: &'a Minimal, puzzle: Spelt<'a>) -> impl Serialize {
        object! { minimal: Spelt(minimal.as_puzzle(), puzzle.1), spare: spelt(&minimal.spare, puzzle.0) }
    }

    fn columns(&self) -> &'static str {
        ",minimal"
    }

    fn row(&self, out: &mut Vec<u8>, minimal: &Minimal, puzzle: Spelt<'_>, _: usize) {
        Spelt(minimal.as_puzzle(), puzzle.1).field(out);
    }

    fn text(&self, out: &mut Vec<u8>, minimal: &Minimal, puzzle: Spelt<'_>, is_grid: bool) {
        Spelt(minimal.as_puzzle(), puzzle.1).write(out, is_grid);
        if !minimal.spare.is_empty() {
            put(out, if is_grid { "# spare: " } else { " # spare: " });
            Spare {}.text(out, &minimal.spare, puzzle, is_grid);
        }
    }
}

/// The cages, lines, dots and other marks that a proper puzzle could do without, each taken alone.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Spare {}

impl Question for Spare {
    type Error = SolveError;

    fn ask(&self, context: &Context<'_>, puzzle: PuzzleRef<'_>) -> Outcome<Self> {
        context.solver.spare_rules(&puzzle)
    }
}

impl Report for Spare {
    /// Places in the puzzle's list of rules.
    type Answer = Vec<usize>;

    fn fields<'a>(&self, spare: &'a Vec<usize>, puzzle: Spelt<'a>) -> impl Serialize {
        object! { spare: spelt(spare, puzzle.0) }
    }

    fn columns(&self) -> &'static str {
        ",spare"
    }

    fn row(&self, out: &mut Vec<u8>, spare: &Vec<usize>, puzzle: Spelt<'_>, _: usize) {
        out.push(b',');
        self.text(out, spare, puzzle, false);
    }

    fn text(&self, out: &mut Vec<u8>, spare: &Vec<usize>, puzzle: Spelt<'_>, _: bool) {
        put(out, spelt(spare, puzzle.0).join(" "));
    }
}
