//! The settings of a search, and the questions that can be asked with them.

use std::time::Duration;

use super::classic::{self, Search};
use super::outcome::Ending;
use super::settings::Settings;
use super::stop::{Listener, Watch};
use super::{Cancel, Count, Engine, InstructionSet, Solutions, SolveError, Stopped, Verdict};
use crate::grid::{AsPuzzle, Cells, Grid, PuzzleRef};

/// The puzzles that a stream takes from its source at a time: enough that the lanes are seldom
/// short of work, in a few megabytes.
const STREAM_BLOCK: usize = 16 * 1024;

/// Solves, checks and counts, with a timeout, a way to cancel or several threads.
///
/// It holds settings only, so it is cheap to make, clone and share between threads.
///
/// ```
/// use std::time::Duration;
/// use ninefold::{Grid, Shape, Solver, Stopped};
///
/// let solver = Solver::new().timeout(Duration::from_millis(10));
/// let empty = Grid::empty(Shape::CLASSIC);
/// assert_eq!(solver.count(&empty, u64::MAX), Err(Stopped::TimedOut));
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    pub(crate) isa: InstructionSet,
    #[cfg(feature = "parallel")]
    pub(crate) threads: usize,
    timeout: Option<Duration>,
    cancel: Option<Cancel>,
    listener: Option<Listener>,
}

impl Default for Solver {
    #[inline]
    fn default() -> Solver {
        Solver {
            isa: InstructionSet::current(),
            #[cfg(feature = "parallel")]
            threads: 1,
            timeout: None,
            cancel: None,
            listener: None,
        }
    }
}

impl Solver {
    /// A solver that works on the calling thread and never gives up.
    #[inline]
    pub fn new() -> Solver {
        Solver::default()
    }

    /// Gives up on a puzzle after this long. Each puzzle of a batch has a clock of its own, which
    /// starts once its search has proved long, so a quick puzzle is always answered.
    pub fn timeout(self, timeout: Duration) -> Solver {
        Solver { timeout: Some(timeout), ..self }
    }

    /// Gives up on long searches and batches once `cancel` is triggered.
    pub fn cancel_on(self, cancel: &Cancel) -> Solver {
        Solver { cancel: Some(cancel.clone()), ..self }
    }

    /// During a long search of a variant, calls `tell` several times a second with the share that
    /// seems done, from 0 to 1. That rests on an estimate, and may come from any thread.
    pub fn on_progress(self, tell: impl Fn(f64) + Send + Sync + 'static) -> Solver {
        Solver { listener: Some(Listener(std::sync::Arc::new(tell))), ..self }
    }

    /// Spreads large batches and long searches over this many threads; 0 means one for each core.
    #[cfg(feature = "parallel")]
    pub fn threads(self, threads: usize) -> Solver {
        Solver { threads: crate::parallel::thread_count(threads), ..self }
    }

    /// Uses these vector instructions. The answers are the same with all.
    pub fn instruction_set(self, isa: InstructionSet) -> Solver {
        Solver { isa, ..self }
    }

    /// The solution, having proved that there is no other.
    #[inline]
    pub fn solve(&self, puzzle: &impl AsPuzzle) -> Result<Grid, SolveError> {
        self.answer(puzzle.as_puzzle(), 2)
    }

    /// A solution, with no search for a second. Which of several it is may vary.
    #[inline]
    pub fn solve_first(&self, puzzle: &impl AsPuzzle) -> Result<Grid, SolveError> {
        self.answer(puzzle.as_puzzle(), 1)
    }

    /// Whether there is exactly one solution, and if not, why.
    #[inline]
    pub fn check(&self, puzzle: &impl AsPuzzle) -> Verdict {
        self.answer(puzzle.as_puzzle(), 2)
    }

    /// The number of solutions, looking no further once `limit` are found.
    #[inline]
    pub fn count(&self, puzzle: &impl AsPuzzle, limit: u64) -> Result<Count, Stopped> {
        self.answer(puzzle.as_puzzle(), limit)
    }

    /// Every solution, in no fixed order, found as the iterator is advanced.
    pub fn solutions(&self, puzzle: &impl AsPuzzle) -> Solutions {
        Solutions::new(puzzle.as_puzzle(), &self.settings())
    }

    /// [`Solver::solve`] for each puzzle, in order, and many times faster than a loop.
    pub fn solve_many<P: AsPuzzle + Sync>(&self, puzzles: &[P]) -> Vec<Result<Grid, SolveError>> {
        self.answer_many(puzzles, 2)
    }

    /// [`Solver::solve_first`] for each puzzle, in order.
    pub fn solve_first_many<P: AsPuzzle + Sync>(
        &self,
        puzzles: &[P],
    ) -> Vec<Result<Grid, SolveError>> {
        self.answer_many(puzzles, 1)
    }

    /// [`Solver::check`] for each puzzle, in order.
    pub fn check_many<P: AsPuzzle + Sync>(&self, puzzles: &[P]) -> Vec<Verdict> {
        self.answer_many(puzzles, 2)
    }

    /// [`Solver::count`] for each puzzle, in order.
    pub fn count_many<P: AsPuzzle + Sync>(
        &self,
        puzzles: &[P],
        limit: u64,
    ) -> Vec<Result<Count, Stopped>> {
        self.answer_many(puzzles, limit)
    }

    /// [`Solver::solve`] for each puzzle of a stream, in order and in constant memory. It reads up
    /// to 16,384 puzzles ahead.
    pub fn solve_stream<I>(
        &self,
        puzzles: I,
    ) -> impl Iterator<Item = Result<Grid, SolveError>> + use<I>
    where
        I: IntoIterator<Item: AsPuzzle + Sync>,
    {
        let (solver, mut puzzles) = (self.clone(), puzzles.into_iter().fuse());
        let mut block = Vec::new();
        let blocks = std::iter::from_fn(move || {
            block.clear();
            block.extend(puzzles.by_ref().take(STREAM_BLOCK));
            (!block.is_empty()).then(|| solver.solve_many(&block))
        });
        blocks.flatten()
    }

    /// The leaves of the search that checks a 9×9 puzzle. The benchmark climbs on this to find slow
    /// grids; it changes with any tuning.
    #[doc(hidden)]
    pub fn effort(&self, puzzle: &Grid) -> u64 {
        let mut search = Search::new(2);
        if let Engine::Classic(puzzle) = Engine::of(puzzle.as_puzzle()) {
            let _ = search.run(puzzle, &self.settings());
        }
        search.leaves
    }

    /// The guesses that it takes to find the solution of a classic 9×9 of clues, and to show that there
    /// is no other; nothing for any other puzzle. It is 0 if singles and intersections are enough, and
    /// the same on every machine.
    pub fn guesses(&self, puzzle: &impl AsPuzzle) -> Option<Result<u64, SolveError>> {
        let clues = Engine::of(puzzle.as_puzzle()).classic_clues()?;
        // Only for a proper puzzle is the single kernel sure to end soon.
        Some(self.solve(puzzle).map(|_| Search::alone(clues, self.isa).leaves - 1))
    }

    /// For each cell, the digits that are left before the first guess, with bit 1 for 1.
    pub(crate) fn deduce(&self, clues: &Cells) -> [u16; 81] {
        classic::deduced(self.isa, clues)
    }

    /// Whether singles, pointing and claiming solve a 9×9.
    pub(crate) fn needs_no_guess(&self, puzzle: &Grid) -> bool {
        let is_solved = |clues| self.deduce(clues).iter().all(|marks| marks.is_power_of_two());
        puzzle.as_cells().is_some_and(is_solved)
    }

    /// The wrong candidates from which deduction alone reaches a contradiction.
    pub(crate) fn refuted(&self, marks: &[u16; 81], solution: &Cells) -> [u16; 81] {
        classic::refuted(self.isa, marks, solution)
    }

    #[inline]
    fn answer<E: Ending>(&self, puzzle: PuzzleRef<'_>, limit: u64) -> E {
        Engine::of(puzzle).search(limit, &self.settings())
    }

    fn answer_many<P: AsPuzzle + Sync, E: Ending>(&self, puzzles: &[P], limit: u64) -> Vec<E> {
        let settings = self.settings();
        self.in_blocks(puzzles, |block| classic::search_many(block, limit, &settings))
    }

    /// Joins the results of `work` on one equal part of the items for each thread.
    pub(crate) fn in_parts<Item: Sync, Out: Send>(
        &self,
        items: &[Item],
        work: impl Fn(&[Item]) -> Result<Vec<Out>, Stopped> + Sync,
    ) -> Result<Vec<Out>, Stopped> {
        let (threads, mut all) = (self.thread_count(), Vec::new());
        let mut parts = items.chunks(items.len().div_ceil(threads).max(1));
        crate::parallel::ordered(
            threads,
            1,
            |_| parts.next(),
            work,
            |done| done.map(|done| all.extend(done)),
        )?;
        Ok(all)
    }

    /// [`Solver::solve_many`] for one block, which is not to be shared out again.
    pub(crate) fn solve_together(
        &self,
        puzzles: &[impl AsPuzzle],
    ) -> Vec<Result<Grid, SolveError>> {
        classic::search_many(puzzles, 2, &self.settings())
    }

    /// Joins the results of `work` on blocks of a batch, which its threads share out.
    pub(crate) fn in_blocks<Item: Sync, Out: Send>(
        &self,
        items: &[Item],
        work: impl Fn(&[Item]) -> Vec<Out> + Sync,
    ) -> Vec<Out> {
        #[cfg(feature = "parallel")]
        if self.threads > 1 && items.len() > 1 {
            return crate::parallel::map_blocks(self.threads, items, work);
        }
        work(items)
    }

    #[inline]
    pub(super) fn settings(&self) -> Settings<'_> {
        Settings {
            isa: self.isa,
            #[cfg(feature = "parallel")]
            threads: self.threads,
            timeout: self.timeout,
            cancel: self.cancel.as_ref(),
            listener: self.listener.as_ref(),
        }
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.settings().threads()
    }

    /// The solver for one thread's share of a job.
    pub(crate) fn on_one_thread(&self) -> Solver {
        #[cfg(feature = "parallel")]
        return self.clone().threads(1);
        #[cfg(not(feature = "parallel"))]
        self.clone()
    }

    /// Starts the clock for one puzzle.
    pub(crate) fn watch(&self) -> Watch {
        self.settings().watch()
    }

    pub(crate) fn untimed(&self) -> Solver {
        Solver { timeout: None, ..self.clone() }
    }

    /// The solver for one of several searches that share a clock.
    pub(crate) fn within(&self, watch: &Watch) -> Solver {
        Solver { timeout: watch.time_left(), ..self.clone() }
    }

    #[inline]
    pub(crate) fn check_cancelled(&self) -> Result<(), Stopped> {
        self.settings().check_cancelled()
    }
}
