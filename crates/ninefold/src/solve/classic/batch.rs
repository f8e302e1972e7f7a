//! Many puzzles: which kernel takes which. Small grids have lanes of their own, and any other
//! puzzle that is not classic goes to its engine in its turn.

use super::lanes::{LEAVES_BEFORE_LENDING, Pool};
use super::{Node, Search};
use crate::grid::{AsPuzzle, Cells, Grid, PuzzleRef};
use crate::solve::general::small;
use crate::solve::outcome::Ending;
use crate::solve::settings::Settings;
use crate::solve::simd::{LaneMask, MAX_LANES};
use crate::solve::{Engine, Stopped};

/// The leaves after which a puzzle leaves the batch, to run alone against its own clock.
pub(super) const BATCH_PATIENCE: u64 = 8192;

/// The busy lanes at which a round does as much as the single kernel in the same time.
pub(super) fn break_even(lanes: usize) -> usize {
    lanes / 4
}

/// The first puzzles of a small batch, by which the others are taken to need no guess either.
const SAMPLE: usize = 3;

/// The fewest puzzles that repay a screen, if it finishes them.
fn worth_screening(lanes: usize) -> usize {
    break_even(lanes) - SAMPLE
}

/// What the first puzzles of a small batch say of the others.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outlook {
    /// They are worth a screen.
    Easy,
    /// They are worth the lanes, and too few to fill them without lending.
    Hard,
}

/// The grids below 9×9 that are searched together, between two looks at the cancel switch.
const SMALL_BLOCK: usize = 2048;

/// The leaves that a small batch must promise, for the lanes to be worth filling.
const LEAVES_WORTH_LANES: u64 = 1000;

/// The rounds in which a few hard puzzles spread over the lanes.
const SPREADING_ROUNDS: usize = 8;

/// An answer for each puzzle, in order.
pub(in crate::solve) fn search_many<P: AsPuzzle, E: Ending>(
    puzzles: &[P],
    limit: u64,
    settings: &Settings<'_>,
) -> Vec<E> {
    let mut batch = Batch { puzzles, limit, settings, answers: Vec::with_capacity(puzzles.len()) };
    let is_small = puzzles.len() < 2 * break_even(settings.isa.lanes());
    if let Some(outlook) = if is_small { batch.begin_singly() } else { Some(Outlook::Easy) } {
        let mut pool = Pool::obtain(settings.isa);
        if let Err(why) = batch.run(&mut pool, outlook == Outlook::Hard) {
            batch.answers.resize_with(puzzles.len(), || E::stopped(why));
        }
        pool.recycle();
    }
    batch.answers
}

struct Batch<'a, P, E> {
    puzzles: &'a [P],
    limit: u64,
    settings: &'a Settings<'a>,
    /// One for each puzzle that has been started. That of a puzzle in the lanes says `Cancelled`
    /// until it comes out.
    answers: Vec<E>,
}

impl<'a, P: AsPuzzle, E: Ending> Batch<'a, P, E> {
    /// The puzzles that have not been started.
    fn rest(&self) -> &'a [P] {
        &self.puzzles[self.answers.len()..]
    }

    /// Answers one puzzle after another, to the end or until the rest look fit for the lanes.
    fn begin_singly(&mut self) -> Option<Outlook> {
        let mut leaves = 0;
        while let Some(puzzle) = self.rest().first().map(AsPuzzle::as_puzzle) {
            let (done, left) = (self.answers.len() as u64, self.rest().len() as u64);
            if left > 1 && leaves * left > LEAVES_WORTH_LANES * (done + 1) {
                return Some(Outlook::Hard);
            } else if [done, leaves] == [SAMPLE as u64; 2]
                && self.rest().len() >= worth_screening(self.settings.isa.lanes())
            {
                return Some(Outlook::Easy);
            }
            match Engine::of(puzzle) {
                Engine::Classic(classic) => {
                    let mut search = Search::new(self.limit);
                    let ended = search.run(classic, self.settings);
                    leaves += search.leaves.min(BATCH_PATIENCE);
                    self.answers.push(E::of_search(puzzle, &search, ended));
                }
                _ if self.search_small() => {}
                other => self.answers.push(other.search(self.limit, self.settings)),
            }
        }
        None
    }

    fn run(&mut self, pool: &mut Pool, hard: bool) -> Result<(), Stopped> {
        let few = break_even(pool.width());
        while !self.rest().is_empty() {
            self.settings.check_cancelled()?;
            if self.search_small() {
                continue;
            }
            let is_clues = |puzzle: &P| Engine::of(puzzle.as_puzzle()).classic_clues().is_some();
            let clues = is_clues(&self.rest()[0]);
            let alike = self
                .rest()
                .iter()
                .take(pool.width())
                .take_while(|puzzle| is_clues(puzzle) == clues);
            match alike.count() {
                count if clues && !hard && count >= worth_screening(pool.width()) => {
                    self.screen(pool, count)
                }
                count => (0..count).try_for_each(|_| self.add(pool, hard))?,
            }
            while pool.load() >= pool.width() {
                self.round(pool)?;
            }
        }
        for round in 0.. {
            pool.fill_lanes();
            if pool.load() < if hard && round < SPREADING_ROUNDS { 1 } else { few } {
                break;
            }
            self.round(pool)?;
        }
        pool.release_all();
        self.collect(pool);
        Ok(())
    }

    /// Screens the next `count` puzzles, which are all 9×9 clues.
    fn screen(&mut self, pool: &mut Pool, count: usize) {
        let mut clues: [&Cells; MAX_LANES] = [&[0; 81]; MAX_LANES];
        let block = self.rest();
        for (place, puzzle) in clues[..count].iter_mut().zip(block) {
            *place = Engine::of(puzzle.as_puzzle()).classic_clues().unwrap_or(place);
        }
        let limit = self.limit;
        let (standing, solutions) = pool.screen(&clues, count, self.answers.len(), limit);
        // Writing every lane as if solved, and then mending the others, saves a copy of each grid.
        let first = self.answers.len();
        let solved = |puzzle: &P| E::new(puzzle.as_puzzle(), limit, limit.min(1), || Grid::BLANK);
        self.answers.extend(block[..count].iter().map(solved));
        self.answers[first..].iter_mut().zip(solutions).for_each(|(it, cells)| it.set_cells(cells));
        for lane in LaneMask::first(count) - standing.solved {
            self.answers[first + lane] = match standing.dead.contains(lane) {
                true => E::of_cells(block[lane].as_puzzle(), limit, 0, &solutions[lane]),
                false => E::stopped(Stopped::Cancelled),
            };
        }
    }

    /// Answers the next puzzles together if enough of them are small grids of one shape, and says so.
    fn search_small(&mut self) -> bool {
        let (rest, isa) = (self.rest(), self.settings.isa);
        let shape = rest[0].as_puzzle().shape();
        let grid = |puzzle: &'a P| match puzzle.as_puzzle() {
            PuzzleRef::Clues(grid) if grid.shape() == shape => Some(grid),
            _ => None,
        };
        let alike = rest.iter().take(SMALL_BLOCK).map_while(grid);
        if !small::SIZES.contains(&shape.size()) || alike.clone().nth(small::FEW - 1).is_none() {
            return false;
        }
        let (grids, limit) = (Vec::from_iter(alike), self.limit);
        let tallies = small::search(&grids, &[], limit, isa);
        self.answers.extend(grids.iter().zip(&tallies).map(
            |(grid, tally)| match tally.found(limit) {
                Some(found) => E::new(grid.as_puzzle(), limit, found, || tally.solution(shape)),
                None => Engine::of(grid.as_puzzle()).search(limit, self.settings),
            },
        ));
        true
    }

    /// Starts the next puzzle without screening it.
    fn add(&mut self, pool: &mut Pool, hard: bool) -> Result<(), Stopped> {
        let engine = Engine::of(self.rest()[0].as_puzzle());
        if let Engine::Classic(puzzle) = engine
            && (hard || pool.load() > 0 || puzzle.clues().is_none())
        {
            let search = pool.add(self.answers.len(), Node::root(puzzle), self.limit);
            search.leaves = if hard { LEAVES_BEFORE_LENDING } else { 0 };
            search.is_of_marks = puzzle.clues().is_none();
            self.answers.push(E::stopped(Stopped::Cancelled));
        } else {
            self.answers.push(engine.search(self.limit, self.settings));
        }
        self.settings.check_cancelled()
    }

    fn round(&mut self, pool: &mut Pool) -> Result<(), Stopped> {
        pool.round(BATCH_PATIENCE);
        self.collect(pool);
        self.settings.check_cancelled()
    }

    fn collect(&mut self, pool: &mut Pool) {
        pool.collect(|index, search| {
            let puzzle = self.puzzles[index].as_puzzle();
            let classic = Engine::of(puzzle).classic().expect("no other enters the pool");
            let ended = search.finish(classic, self.settings);
            self.answers[index] = E::of_search(puzzle, search, ended);
        });
    }
}
