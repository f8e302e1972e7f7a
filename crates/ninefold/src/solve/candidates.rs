//! The candidates that occur in some solution.
//!
//! Where solutions are few, it is quickest to go through them all. Where they are many, those that
//! come next are much alike. So once they stop showing anything new, each candidate that has not been
//! seen gets a search of its own, for a first solution that has it.

use super::{Engine, SolveError, Solver, Stopped, Watch, variant};
use crate::grid::{AsPuzzle, Candidates, DigitSet, Grid, PuzzleRef};

/// The candidates that the solutions so far have shown.
pub(super) struct Seen(pub Candidates);

impl Seen {
    /// Takes a solution, and says whether it shows anything new.
    pub fn add(&mut self, solution: &Grid) -> bool {
        let mut is_new = false;
        for (seen, &value) in self.0.sets_mut().iter_mut().zip(solution.values()) {
            let more = *seen | DigitSet::of_value(solution.shape(), value);
            is_new |= more != std::mem::replace(seen, more);
        }
        is_new
    }

    /// Takes solutions until `patience` of them have shown nothing new. Says whether that was all.
    pub fn add_all(
        &mut self,
        mut next: impl FnMut() -> Result<Option<Grid>, Stopped>,
        mut patience: usize,
    ) -> Result<bool, Stopped> {
        while patience > 0 {
            let Some(solution) = next()? else { return Ok(true) };
            patience -= usize::from(!self.add(&solution));
        }
        Ok(false)
    }
}

impl Solver {
    /// Every digit that occurs in some solution, cell by cell. The timeout covers all its searches.
    pub fn candidates(&self, puzzle: &impl AsPuzzle) -> Result<Candidates, SolveError> {
        let (puzzle, watch) = (puzzle.as_puzzle(), &self.watch());
        let mut seen = Seen(Candidates::all(puzzle.shape()));
        seen.0.sets_mut().fill(DigitSet::EMPTY);
        match Engine::of(puzzle) {
            Engine::Variant(_, rules) => {
                variant::candidates(puzzle, rules, &mut seen, &self.settings(), watch)?
            }
            _ => self.plain_candidates(puzzle, &mut seen, watch)?,
        }
        if seen.0.sets()[0].is_empty() { Err(SolveError::no_solution(puzzle)) } else { Ok(seen.0) }
    }

    /// [`Solver::candidates`] for each puzzle, in order.
    pub fn candidates_many<P: AsPuzzle + Sync>(
        &self,
        puzzles: &[P],
    ) -> Vec<Result<Candidates, SolveError>> {
        self.in_blocks(puzzles, |block| {
            // Most classic puzzles are proper, and the lanes settle those together.
            let is_classic = |puzzle: &&P| Engine::of(puzzle.as_puzzle()).classic().is_some();
            let mut solved =
                self.solve_together(&Vec::from_iter(block.iter().filter(is_classic))).into_iter();
            let each = |puzzle| match is_classic(&puzzle).then(|| solved.next()).flatten() {
                Some(Err(SolveError::Multiple)) | None => self.candidates(puzzle),
                Some(solved) => solved.map(|solution| Candidates::from(&solution)),
            };
            block.iter().map(each).collect()
        })
    }

    fn plain_candidates(
        &self,
        puzzle: PuzzleRef<'_>,
        seen: &mut Seen,
        watch: &Watch,
    ) -> Result<(), Stopped> {
        let mut solutions = self.within(watch).solutions(&puzzle);
        if seen.add_all(|| solutions.next().transpose(), 16)? {
            return Ok(());
        }
        let (mut open, legal) = (puzzle.candidates(), puzzle.givens().pencil_marks());
        for cell in 0..open.sets().len() {
            for digit in ((open.sets()[cell] & legal.sets()[cell]) - seen.0.sets()[cell]).iter() {
                open.sets_mut()[cell] = digit.into();
                self.any_solution(&open, watch)?.inspect(|solution| _ = seen.add(solution));
            }
            open.sets_mut()[cell] = seen.0.sets()[cell];
            watch.check()?;
        }
        Ok(())
    }
}

/// Every digit that occurs in some solution, cell by cell.
pub fn candidates(puzzle: &impl AsPuzzle) -> Result<Candidates, SolveError> {
    Solver::new().candidates(puzzle)
}
