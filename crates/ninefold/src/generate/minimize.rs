//! Taking the spare clues out of a puzzle.

use super::Symmetry;
use super::dig::Dig;
use super::symmetry::Orbit;
use crate::grid::rules::Rules;
use crate::grid::{AsPuzzle, Cell, Grid, Puzzle, PuzzleRef, StartRef, Variant};
use crate::random::Random;
use crate::solve::{SolveError, Solver, Verdict, has_lanes};

/// Why a puzzle cannot be minimized.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MinimizeError {
    /// The puzzle lacks the symmetry that is to be kept: the first cell has a clue, and its partner
    /// has none.
    #[error("the clues lack {0} symmetry: {1} has one, and {2} does not")]
    Asymmetric(Symmetry, Cell, Cell),
    /// The puzzle has no clues to take out.
    #[error("minimize takes clues, not pencil marks")]
    Marks,
    /// The puzzle does not have exactly one solution, or the search gave up.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

impl MinimizeError {
    /// The error in one word.
    pub const fn verdict(&self) -> Verdict {
        match self {
            MinimizeError::Asymmetric(..) | MinimizeError::Marks => Verdict::Unsupported,
            MinimizeError::Solve(error) => error.verdict(),
        }
    }
}

impl Solver {
    /// The puzzle with no clue to spare, or with a symmetry, no set of clues that belong together.
    /// The clues are tried in a fixed, scattered order. Above 9×9, a clue stays if it would take too
    /// long to prove it spare.
    pub fn minimize(&self, puzzle: &Grid, symmetry: Symmetry) -> Result<Grid, MinimizeError> {
        self.minimize_many(std::slice::from_ref(puzzle), symmetry).remove(0)
    }

    /// [`Solver::minimize`] for each puzzle, in order.
    pub fn minimize_many(
        &self,
        puzzles: &[Grid],
        symmetry: Symmetry,
    ) -> Vec<Result<Grid, MinimizeError>> {
        self.in_blocks(puzzles, |block| {
            // A puzzle that has no lanes to share is dug alone, against a clock of its own.
            let groups = block.chunk_by(|a, b| a.shape() == b.shape() && has_lanes(a.shape()));
            groups.flat_map(|alike| self.minimize_together(alike, symmetry)).collect()
        })
    }

    /// [`Solver::minimize`] for a variant. All its rules stay: see [`Solver::spare_rules`].
    pub fn minimize_variant(
        &self,
        variant: &Variant,
        symmetry: Symmetry,
    ) -> Result<Puzzle, MinimizeError> {
        let (puzzle, rules, watch) = (PuzzleRef::Variant(variant), variant.rules(), self.watch());
        let StartRef::Clues(clues) = puzzle.start() else { return Err(MinimizeError::Marks) };
        let (solution, orbits) = (self.solve(&puzzle)?, scattered(symmetry, clues));
        let order = full_orbits(clues, &orbits, symmetry)?;
        let mut dig = Dig::new(clues.clone(), solution.clone(), order, 0, rules.has_boxes());
        self.pursue_under(rules, &mut dig, &solution, None, &watch).map_err(SolveError::Stopped)?;
        Ok(rules.with_start(dig.puzzle))
    }

    /// The cages, lines, dots and other marks of a proper puzzle that it could do without, each taken
    /// alone. They are given by their places in its list of rules.
    pub fn spare_rules(&self, puzzle: &impl AsPuzzle) -> Result<Vec<usize>, SolveError> {
        let (puzzle, watch) = (puzzle.as_puzzle(), &self.watch());
        let (solution, mut spare) = (self.solve(&puzzle)?, Vec::new());
        let list = puzzle.rules().map_or(&[][..], Rules::list);
        for place in (0..list.len()).filter(|&place| !list[place].cells().is_empty()) {
            let rest = Rules::new(puzzle.shape(), [&list[..place], &list[place + 1..]].concat());
            // A negative rule may forbid what a dot allowed, and the solution is then another or none.
            let Ok(rest) = rest.and_then(|rest| rest.on(&puzzle)) else { continue };
            watch.check()?;
            match self.within(watch).solve(&rest) {
                Err(SolveError::Stopped(why)) => return Err(why.into()),
                solved => spare.extend((solved.as_ref() == Ok(&solution)).then_some(place)),
            }
        }
        Ok(spare)
    }

    /// The puzzles must be of one shape.
    fn minimize_together(
        &self,
        puzzles: &[Grid],
        symmetry: Symmetry,
    ) -> Vec<Result<Grid, MinimizeError>> {
        let orbits = scattered(symmetry, &puzzles[0]);
        // For each puzzle, its place among the digs, or why it is not dug.
        let (mut digs, mut places) = (Vec::new(), Vec::new());
        for (puzzle, solution) in puzzles.iter().zip(self.solve_together(puzzles)) {
            match (solution, full_orbits(puzzle, &orbits, symmetry)) {
                (Err(improper), _) => places.push(Err(improper.into())),
                (_, Err(asymmetric)) => places.push(Err(asymmetric)),
                (Ok(solution), Ok(order)) => {
                    places.push(Ok(digs.len()));
                    digs.push(Dig::new(puzzle.clone(), solution, order, 0, true));
                }
            }
        }
        let ended = self.pursue(&mut digs, &self.watch());
        let result = |place: Result<usize, MinimizeError>| match ended {
            Ok(()) => Ok(digs[place?].puzzle.clone()),
            Err(why) => place.and(Err(SolveError::Stopped(why).into())),
        };
        places.into_iter().map(result).collect()
    }
}

fn scattered(symmetry: Symmetry, puzzle: &Grid) -> Vec<Orbit> {
    let mut orbits = symmetry.orbits(puzzle.shape());
    Random::new(0, 0, 0).shuffle(&mut orbits);
    orbits
}

/// The orbits that have clues.
fn full_orbits<'a>(
    puzzle: &Grid,
    orbits: &'a [Orbit],
    symmetry: Symmetry,
) -> Result<Vec<&'a Orbit>, MinimizeError> {
    let mut full = Vec::new();
    for orbit in orbits {
        let find = |is_clue| {
            let cell =
                orbit.iter().find(|&&cell| (puzzle.values()[usize::from(cell)] != 0) == is_clue)?;
            Some(puzzle.shape().cell_at((*cell).into()))
        };
        match (find(true), find(false)) {
            (Some(clue), Some(blank)) => {
                return Err(MinimizeError::Asymmetric(symmetry, clue, blank));
            }
            (clue, _) => full.extend(clue.map(|_| orbit)),
        }
    }
    Ok(full)
}
