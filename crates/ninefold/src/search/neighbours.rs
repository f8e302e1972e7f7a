//! The proper puzzles that are a few clues away from one.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use super::stubs::{Marks, Stub, candidates, with};
use crate::equivalence::{Class, Classes};
use crate::generate::{MinimizeError, Symmetry};
use crate::grid::{AsPuzzle, Grid, PuzzleRef};
use crate::more::More;
use crate::parallel;
use crate::solve::{SolveError, Solver, Stopped, Verdict, Watch};

/// The most grids that are gone through for one puzzle, short of their last clue: some hours' work.
pub const MOST_TRIED: f64 = 1e9;

/// The most neighbours of one puzzle.
pub const MOST_FOUND: usize = 5_000_000;

/// The most stubs that a thread takes at once, to share its lanes.
const BLOCK: usize = 4096;

/// Which puzzles count as neighbours. The default is one clue out and one in.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Nearness {
    /// The number of givens to take out.
    pub remove: usize,
    /// The number to put in. One that was taken out may come back.
    pub add: usize,
    /// Whether only minimal puzzles count.
    pub minimal: bool,
    /// Whether only the first of each class counts, and none of the puzzle's own.
    pub distinct: bool,
    /// Whether the new givens go in the cells of the old ones.
    pub same_cells: bool,
    #[doc(hidden)]
    #[serde(skip)]
    pub more: More,
}

/// Why a puzzle's neighbours are not listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NeighbourError {
    /// The puzzle is too large, or is a variant or pencil marks.
    #[error("neighbours are for classic puzzles of clues, up to 9×9")]
    Unsupported,
    /// The givens are to stay in their cells, but their number is to change.
    #[error("on the same cells, as many givens must be added as are removed")]
    Uneven,
    /// It would take more than [`MOST_TRIED`] grids.
    #[error("there are over a billion ways to change so many givens: remove or add fewer")]
    TooFar,
    /// There are more than [`MOST_FOUND`].
    #[error("there are over five million neighbours: remove or add fewer givens")]
    TooMany,
    /// The search gave up.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl NeighbourError {
    /// The error in one word.
    pub const fn verdict(&self) -> Verdict {
        match self {
            NeighbourError::Stopped(_) => Verdict::Unknown,
            _ => Verdict::Unsupported,
        }
    }
}

impl Default for Nearness {
    fn default() -> Nearness {
        Nearness {
            remove: 1,
            add: 1,
            minimal: false,
            distinct: false,
            same_cells: false,
            more: More,
        }
    }
}

/// Each choice of `count` of some cells, in order.
pub(super) fn choices(cells: Vec<usize>, count: usize) -> impl Iterator<Item = Vec<usize>> + Send {
    let (total, first) = (cells.len(), (count <= cells.len()).then(|| Vec::from_iter(0..count)));
    let next = move |places: &Vec<usize>| {
        let moved = (0..count).rev().find(|&it| places[it] + count - it < total)?;
        Some(places[..moved].iter().copied().chain(places[moved] + 1..).take(count).collect())
    };
    std::iter::successors(first, next)
        .map(move |places| places.iter().map(|&it| cells[it]).collect())
}

pub(super) fn filled_cells(grid: &Grid) -> Vec<usize> {
    (0..grid.values().len()).filter(|&cell| grid.values()[cell] != 0).collect()
}

pub(super) fn without(puzzle: &Grid, cells: &[usize]) -> Grid {
    let mut rest = puzzle.clone();
    cells.iter().for_each(|&cell| rest.values_mut()[cell] = 0);
    rest
}

/// A puzzle with some clues `removed`, and some of the new ones in. Those go in from first cell to last.
struct Draft {
    clues: Grid,
    removed: Vec<usize>,
    added: Vec<(usize, u8)>,
}

impl Nearness {
    /// Says why no puzzle could have such neighbours.
    pub fn check(&self) -> Result<(), NeighbourError> {
        if self.same_cells && self.remove != self.add {
            Err(NeighbourError::Uneven)
        } else {
            Ok(())
        }
    }

    /// Roughly the number of drafts.
    fn work(&self, puzzle: &Grid) -> f64 {
        let ways = |all: f64, count: usize| {
            (0..count.min(82))
                .fold(1.0, |ways, it| ways * (all - it as f64).max(0.0) / (it + 1) as f64)
        };
        let (clues, early) = (filled_cells(puzzle).len(), self.add.saturating_sub(1));
        let open = candidates(puzzle).iter().map(|it| f64::from(it.count_ones())).sum::<f64>()
            + 3.0 * self.remove as f64;
        // On the way to many clues, there may be more drafts than at the end of it.
        let widest = ways(open, early.min(open as usize / 2));
        let added = if self.same_cells { 3_f64.powi(early.min(82) as i32) } else { widest };
        ways(clues as f64, self.remove) * added
    }

    /// The cells that a draft's next clue may go in.
    fn cells(&self, draft: &Draft) -> std::ops::Range<usize> {
        match draft.removed.get(draft.added.len()).filter(|_| self.same_cells) {
            Some(&cell) => cell..cell + 1,
            None => draft.added.last().map_or(0, |last| last.0 + 1)..draft.clues.values().len(),
        }
    }

    /// Every way to take `remove` clues out, and to put in all the new ones but the last. Each step towards
    /// one is a `None`, so that the clock is read even where there is none for long.
    fn drafts(&self, puzzle: &Grid, remove: usize) -> impl Iterator<Item = Option<Draft>> + Send {
        let (mut removals, mut pending) = (choices(filled_cells(puzzle), remove), Vec::new());
        std::iter::from_fn(move || {
            let bare = |removed: Vec<usize>| Draft {
                clues: without(puzzle, &removed),
                removed,
                added: Vec::new(),
            };
            let draft = pending.pop().or_else(|| removals.next().map(bare))?;
            if draft.added.len() + 1 >= self.add {
                return Some(Some(draft));
            }
            let marks = candidates(&draft.clues);
            for cell in self.cells(&draft) {
                for value in (1..=9).filter(|value| marks[cell] >> value & 1 != 0) {
                    let (clues, added) = (
                        with(&draft.clues, cell, value),
                        [&draft.added[..], &[(cell, value)]].concat(),
                    );
                    pending.push(Draft { clues, removed: draft.removed.clone(), added });
                }
            }
            Some(None)
        })
    }
}

/// For one clue that is removed and the clues that are added, the candidates that several solutions
/// share. They still do with more clues removed, which spares most of the work there.
type Shared = FxHashMap<(usize, Vec<(usize, u8)>), Marks>;

impl Solver {
    /// Every other proper puzzle that is so near, in the order of their lines. The puzzle itself need
    /// not be proper.
    pub fn neighbours(
        &self,
        puzzle: &impl AsPuzzle,
        near: &Nearness,
    ) -> Result<Vec<Grid>, NeighbourError> {
        near.check()?;
        let puzzle = match puzzle.as_puzzle() {
            PuzzleRef::Clues(grid) if grid.shape().size() <= 9 => grid,
            _ => return Err(NeighbourError::Unsupported),
        };
        let clues = filled_cells(puzzle).len();
        if near.remove > clues || near.add > puzzle.values().len() - clues + near.remove {
            return Ok(Vec::new());
        } else if near.work(puzzle) > MOST_TRIED {
            return Err(NeighbourError::TooFar);
        }
        let (watch, mut shared, mut found) =
            (self.watch(), Shared::default(), FxHashSet::default());
        if near.remove > 1 && (1..=3).contains(&near.add) && !near.same_cells {
            self.each_stub(puzzle, near, 1, &Shared::default(), &watch, |draft, stub| {
                shared.insert((draft.removed[0], draft.added), stub.twice);
                Ok(())
            })?;
        }
        self.each_stub(puzzle, near, near.remove, &shared, &watch, |_, stub| {
            found.extend(stub.found);
            if found.len() > MOST_FOUND { Err(NeighbourError::TooMany) } else { Ok(()) }
        })?;
        found.remove(puzzle);
        let mut found = Vec::from_iter(found);
        found.sort_unstable_by(|a, b| a.values().cmp(b.values()));
        if near.minimal {
            let mut minimal = self.within(&watch).minimize_proper(&found)?.into_iter();
            found.retain(|grid| minimal.next().as_ref() == Some(grid));
        }
        if near.distinct {
            let mut seen = Classes::default();
            let mut is_new = |grid: &Grid| Class::of(grid).is_ok_and(|class| seen.insert(class));
            is_new(puzzle);
            found.retain(is_new);
        }
        Ok(found)
    }

    /// Completes each draft with so many clues removed, on all threads.
    fn each_stub(
        &self,
        puzzle: &Grid,
        near: &Nearness,
        remove: usize,
        shared: &Shared,
        watch: &Watch,
        mut keep: impl FnMut(Draft, Stub) -> Result<(), NeighbourError> + Send,
    ) -> Result<(), NeighbourError> {
        let (mut drafts, alone) = (near.drafts(puzzle, remove).fuse(), self.on_one_thread());
        let take =
            |_| Some(Vec::from_iter(drafts.by_ref().take(BLOCK))).filter(|block| !block.is_empty());
        let work = |drafts: Vec<Option<Draft>>| {
            let drafts = Vec::from_iter(drafts.into_iter().flatten());
            let stub = |draft: &Draft| {
                let mut stub = Stub::new(draft.clues.clone(), near.cells(draft));
                for &cell in draft.removed.iter().filter(|_| !shared.is_empty()) {
                    shared.get(&(cell, draft.added.clone())).inspect(|marks| stub.skip(marks));
                }
                stub
            };
            let mut stubs = Vec::from_iter(drafts.iter().map(stub));
            if near.add > 0 {
                alone.complete(&mut stubs, watch)?;
            } else {
                let verdicts = alone.check_many(&Vec::from_iter(drafts.iter().map(|it| &it.clues)));
                for (stub, _) in stubs.iter_mut().zip(verdicts).filter(|it| it.1 == Verdict::Unique)
                {
                    stub.found.push(stub.clues.clone());
                }
            }
            watch.check().map(|()| drafts.into_iter().zip(stubs))
        };
        let deliver = |done: Result<_, Stopped>| {
            Iterator::try_for_each(&mut done?, |(draft, stub)| keep(draft, stub))
        };
        parallel::ordered(self.thread_count(), BLOCK, take, work, deliver)
    }

    /// Some puzzles that are known to be proper, each with no clue to spare.
    pub(super) fn minimize_proper(&self, puzzles: &[Grid]) -> Result<Vec<Grid>, Stopped> {
        let kept = |minimal| match minimal {
            Err(MinimizeError::Solve(SolveError::Stopped(why))) => Err(why),
            minimal => Ok(minimal.expect("the puzzles are proper")),
        };
        self.minimize_many(puzzles, Symmetry::None).into_iter().map(kept).collect()
    }
}
