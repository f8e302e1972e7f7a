//! Taking the spare clues out of a puzzle.

use super::Symmetry;
use super::dig::Dig;
use super::random::Random;
use super::symmetry::Orbit;
use crate::grid::{Cell, Grid};
use crate::solve::{SolveError, Solver, Verdict};

/// Why a puzzle cannot be minimized.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MinimizeError {
    /// The puzzle lacks the symmetry that is to be kept: the first cell has a clue, and its partner
    /// has none.
    #[error("the clues lack {0} symmetry: {1} has one, and {2} does not")]
    Asymmetric(Symmetry, Cell, Cell),
    /// The puzzle does not have exactly one solution, or the search gave up.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

impl MinimizeError {
    /// The error in one word.
    pub const fn verdict(&self) -> Verdict {
        match self {
            MinimizeError::Asymmetric(..) => Verdict::Unsupported,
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
        let mut results = Vec::with_capacity(puzzles.len());
        for alike in puzzles.chunk_by(|a, b| a.as_cells().and(b.as_cells()).is_some()) {
            let mut orbits = symmetry.orbits(alike[0].shape());
            Random::new(0, 0, 0).shuffle(&mut orbits);
            let (mut digs, mut faults) = (Vec::new(), Vec::new());
            for (puzzle, solution) in alike.iter().zip(self.solve_many(alike)) {
                let dig = solution.map_err(MinimizeError::Solve).and_then(|solution| {
                    let order = full_orbits(puzzle, &orbits, symmetry)?;
                    Ok(Dig::new(puzzle.clone(), solution, order, 0))
                });
                faults.push(dig.map(|dig| digs.push(dig)));
            }
            let ended = self.pursue(&mut digs, &self.watch()).map_err(SolveError::from);
            let mut digs = digs.into_iter().map(|dig| Ok(ended.map(|()| dig.puzzle)?));
            results.extend(
                faults
                    .into_iter()
                    .filter_map(|fault| fault.map_or_else(|it| Some(Err(it)), |()| digs.next())),
            );
        }
        results
    }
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
