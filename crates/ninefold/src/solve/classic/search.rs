//! One puzzle's search, from its root to its end.

use super::Node;
use super::lanes::Pool;
use super::rescue::Rescue;
use super::single::{self, Root};
use crate::grid::{AsPuzzle, Cells, Puzzle};
use crate::solve::settings::Settings;
use crate::solve::stop::Watch;
use crate::solve::{Classic, InstructionSet, Stopped};

/// The leaves after which the lanes take over from the single kernel. They need a dozen rounds to
/// fill and drain, in which the single kernel would reach about this many.
const SINGLE_PATIENCE: u64 = 512;

/// The rounds between two looks at the clock: some tens of microseconds.
pub(super) const SLICE: usize = 8;

/// The slices after which a search is long enough to pay for starting threads.
#[cfg(feature = "parallel")]
const SLICES_BEFORE_SHARING: usize = 16;

/// A search that can be stopped and taken up again.
pub(crate) struct Search {
    /// The number of solutions that is enough.
    pub limit: u64,
    /// The solutions so far, which may overshoot the limit.
    pub found: u64,
    /// The solutions and dead ends so far: the measure of effort.
    pub leaves: u64,
    /// The first solution, once there is one.
    pub first: Cells,
    /// Pencil marks may leave no cell with few candidates, so the single kernel takes more care with them.
    pub(super) is_of_marks: bool,
    /// Where every solution goes, if all are wanted.
    pub(super) kept: Option<Vec<Cells>>,
    /// The nodes that no kernel is working on, the deepest last.
    pub(super) open: Vec<Node>,
}

impl Search {
    #[inline]
    pub(crate) fn new(limit: u64) -> Search {
        Search {
            limit,
            found: 0,
            leaves: 0,
            first: [0; 81],
            is_of_marks: false,
            kept: None,
            open: Vec::new(),
        }
    }

    /// Makes it a new one where it lies. Moving a new one there would stall the CPU.
    #[inline]
    pub(super) fn restart(&mut self, limit: u64) {
        (self.limit, self.found, self.leaves, self.is_of_marks) = (limit, 0, 0, false);
        self.kept = None;
        self.open.clear();
    }

    #[inline]
    pub(super) fn is_satisfied(&self) -> bool {
        self.found >= self.limit
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn record(&mut self, solution: impl FnOnce() -> Cells) {
        if self.found == 0 || self.kept.is_some() {
            self.first = solution();
            if let Some(kept) = &mut self.kept {
                kept.push(self.first);
            }
        }
        self.found += 1;
    }

    /// Counts solutions without looking at them, if they are only a number and not the last ones.
    pub(super) fn record_unseen(&mut self, count: usize) -> bool {
        let total = self.found + count as u64;
        let unseen = self.found > 0 && self.kept.is_none() && total < self.limit;
        if unseen {
            self.found = total;
        }
        unseen
    }

    /// Whether there are far more dead ends for each solution than most proper puzzles have.
    #[inline]
    pub(super) fn is_barren(&self) -> bool {
        self.leaves / SINGLE_PATIENCE > self.found
    }

    /// Searches a 9×9 puzzle to the end or to the limit.
    #[inline]
    pub(in crate::solve) fn run(
        &mut self,
        puzzle: Classic<'_>,
        settings: &Settings<'_>,
    ) -> Result<(), Stopped> {
        self.begin(puzzle, settings.isa, SINGLE_PATIENCE);
        if self.open.is_empty() { Ok(()) } else { self.finish_in_lanes(puzzle, settings) }
    }

    /// The whole search for two solutions of some clues, on the single kernel alone.
    pub(in crate::solve) fn alone(clues: &Cells, isa: InstructionSet) -> Search {
        let mut search = Search::new(2);
        single::run(isa, Root::Clues(clues), &mut search, u64::MAX);
        search
    }

    /// [`Search::run`] below `root`, which is the position of `puzzle` with some candidates gone.
    pub(super) fn run_from(
        &mut self,
        root: &Node,
        puzzle: Classic<'_>,
        settings: &Settings<'_>,
    ) -> Result<(), Stopped> {
        single::run(settings.isa, Root::Node(root), self, SINGLE_PATIENCE);
        if self.open.is_empty() { Ok(()) } else { self.finish_in_lanes(puzzle, settings) }
    }

    #[inline]
    fn begin(&mut self, puzzle: Classic<'_>, isa: InstructionSet, patience: u64) {
        match puzzle.clues() {
            Some(clues) => single::run(isa, Root::Clues(clues), self, patience),
            None => {
                self.is_of_marks = true;
                single::run(isa, Root::Node(&Node::root(puzzle)), self, patience)
            }
        }
    }

    /// Searches the open nodes that a batch left over.
    #[inline]
    pub(super) fn finish(
        &mut self,
        puzzle: Classic<'_>,
        settings: &Settings<'_>,
    ) -> Result<(), Stopped> {
        let patience = self.leaves + SINGLE_PATIENCE;
        while !self.is_satisfied()
            && let Some(node) = self.open.pop()
        {
            single::run(settings.isa, Root::Node(&node), self, patience);
            if self.leaves >= patience && !self.open.is_empty() {
                return self.finish_in_lanes(puzzle, settings);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn finish_in_lanes(
        &mut self,
        puzzle: Classic<'_>,
        settings: &Settings<'_>,
    ) -> Result<(), Stopped> {
        let (mut pool, mut rescue, watch) =
            (Pool::obtain(settings.isa), Rescue::new(puzzle), settings.watch());
        let mut run = || {
            for _slice in 0usize.. {
                watch.check()?;
                if !pool.advance(self, SLICE) || rescue.refutes(puzzle.get(), self, &watch)? {
                    break;
                }
                #[cfg(feature = "parallel")]
                if settings.threads > 1 && _slice >= SLICES_BEFORE_SHARING {
                    return super::crew::finish(self, &mut pool, settings, &watch);
                }
            }
            Ok(())
        };
        let ended = run();
        pool.recycle();
        ended
    }
}

/// A search that hands out every solution, finding a few at a time.
pub(crate) struct Enumeration {
    search: Search,
    isa: InstructionSet,
    pool: Option<Box<Pool>>,
    puzzle: Puzzle,
    rescue: Rescue,
}

impl Enumeration {
    /// Many callers want only the first few solutions, so the single kernel works in short turns.
    const TURN: u64 = 32;

    pub fn new(puzzle: Classic<'_>, isa: InstructionSet) -> Enumeration {
        let mut search = Search { kept: Some(Vec::new()), ..Search::new(u64::MAX) };
        search.begin(puzzle, isa, Self::TURN);
        Enumeration {
            search,
            isa,
            pool: None,
            puzzle: puzzle.get().into(),
            rescue: Rescue::new(puzzle),
        }
    }

    pub fn next(&mut self, watch: &Watch) -> Result<Option<Cells>, Stopped> {
        let search = &mut self.search;
        loop {
            if let Some(solution) = search.kept.as_mut().and_then(Vec::pop) {
                return Ok(Some(solution));
            }
            if search.open.is_empty() && self.pool.as_ref().is_none_or(|pool| pool.load() == 0) {
                return Ok(None);
            }
            if search.leaves < SINGLE_PATIENCE
                && let Some(node) = search.open.pop()
            {
                single::run(self.isa, Root::Node(&node), search, search.leaves + Self::TURN);
            } else if self.rescue.refutes(self.puzzle.as_puzzle(), search, watch)? {
                return Ok(None);
            } else {
                watch.check()?;
                self.pool.get_or_insert_with(|| Pool::obtain(self.isa)).advance(search, 1);
            }
        }
    }
}

impl Drop for Enumeration {
    fn drop(&mut self) {
        if let Some(pool) = self.pool.take() {
            pool.recycle();
        }
    }
}
