//! The search for plain puzzles of every shape but the classic one.
//!
//! It is backtracking with propagation, which is all that small grids need, and the cheapest way
//! from one solution of a large grid to the next. But from 16×16 up, one wrong guess can hide a
//! subtree that backtracking will never leave. So after a run of dead ends the search asks an
//! [`Oracle`], a clause-learning solver, whether its position has a solution at all. If not, it
//! backtracks; if so, it reports that solution, and follows it down if more are wanted. Where the first
//! question proves hard, [`matching`] takes out what clause learning is slowest to see.
//!
//! The oracle only answers questions. The backtracking alone decides what has been searched, so
//! each solution is reported once, and none needs to be remembered.

mod learner;
mod matching;
mod oracle;
mod propagate;
pub(super) mod small;

pub(super) use self::oracle::{Oracle, Ruling};
use super::Stopped;
use super::outcome::Ending;
use super::settings::Settings;
use super::stop::Watch;
use crate::grid::{Grid, Layout, PuzzleRef};

/// The dead ends in a row after which the oracle is asked.
const PATIENCE: usize = 40;

/// With so many cells open at the root, the oracle is asked at once.
const WIDE_OPEN: usize = 100;

/// The conflicts that cost about as much as matching does.
const GLANCE: u64 = 100;

/// The nodes between two looks at the clock.
const NODES_PER_CHECK: u32 = 256;

/// A step on the way from the root: a cell holds, or does not hold, a digit.
#[derive(Clone, Copy)]
pub(super) struct Decision {
    cell: usize,
    /// The digit's bit.
    bit: u32,
    holds: bool,
}

/// Searches to the end, or until `limit` solutions are found.
pub(super) fn search<E: Ending>(puzzle: PuzzleRef<'_>, limit: u64, settings: &Settings<'_>) -> E {
    let (mut search, watch) = (GuidedSearch::new(puzzle), settings.watch());
    let (mut found, mut first) = (0, None);
    while found < limit {
        match search.advance(&watch) {
            Ok(true) => (found, first) = (found + 1, first.or_else(|| Some(search.solution()))),
            Ok(false) => break,
            Err(why) => return E::stopped(why),
        }
    }
    E::new(puzzle, limit, found, || first.unwrap_or_else(|| puzzle.givens()))
}

/// A search that pauses at each solution.
pub(super) struct GuidedSearch {
    layout: &'static Layout,
    cell_count: usize,
    /// The candidates of every cell: at the root, in the current node, and between them as they
    /// were before each guess that is still open.
    boards: Vec<u32>,
    path: Vec<Decision>,
    /// The current node is new, and not yet known to be a leaf.
    fresh: bool,
    solved_any: bool,
    dead_ends: usize,
    nodes: u32,
    oracle: Option<Box<Oracle>>,
    /// The conflicts that the oracle may spend on a question, and whether they have run out.
    budget: u64,
    gave_up: bool,
    /// A solution below the current node, as the bit of each cell's digit.
    guide: Option<Vec<u32>>,
}

impl GuidedSearch {
    pub fn new(puzzle: PuzzleRef<'_>) -> GuidedSearch {
        let (layout, cell_count) = (Layout::plain(puzzle.shape()), puzzle.shape().cell_count());
        let mut boards = Vec::with_capacity(4 * cell_count);
        let fresh = propagate::begin(layout, puzzle.start(), &mut boards);
        let mut open = boards.iter().filter(|digits| !digits.is_power_of_two());
        let is_wide_open = cell_count >= WIDE_OPEN && open.nth(WIDE_OPEN - 1).is_some();
        boards.extend_from_within(..);
        GuidedSearch {
            layout,
            cell_count,
            boards,
            path: Vec::new(),
            fresh,
            solved_any: false,
            dead_ends: if is_wide_open { PATIENCE } else { 0 },
            nodes: 0,
            oracle: None,
            budget: u64::MAX,
            gave_up: false,
            guide: None,
        }
    }

    /// Whether `puzzle` is shown to have no solution, within a budget of the oracle's conflicts.
    pub fn refutes(puzzle: PuzzleRef<'_>, budget: u64, watch: &Watch) -> Result<bool, Stopped> {
        let mut search = GuidedSearch { budget, ..GuidedSearch::new(puzzle) };
        Ok(!search.advance(watch)? && !search.gave_up)
    }

    /// Moves on to the next solution, and says whether there was one. Once stopped, it cannot go on.
    pub fn advance(&mut self, watch: &Watch) -> Result<bool, Stopped> {
        while std::mem::take(&mut self.fresh) || self.backtrack() {
            self.nodes = self.nodes.wrapping_add(1);
            if self.nodes.is_multiple_of(NODES_PER_CHECK) {
                watch.check()?;
            }
            if self.dead_ends >= PATIENCE && self.guide.is_none() {
                if self.consult(watch)? {
                    (self.solved_any, self.dead_ends, self.fresh) = (true, 0, true);
                    return Ok(true);
                }
                continue;
            }
            let Some(cell) = propagate::most_constrained(self.board()) else {
                (self.solved_any, self.dead_ends) = (true, 0);
                // The solution that it was guided to has been reported.
                if self.guide.take().is_some() {
                    continue;
                }
                return Ok(true);
            };
            let digits = self.board()[cell];
            let bit = self.guide.as_ref().map_or(digits.isolate_lowest_one(), |guide| guide[cell]);
            self.boards.extend_from_within(self.top()..);
            self.fresh = self.decide(Decision { cell, bit, holds: true });
        }
        Ok(false)
    }

    /// The solution that [`GuidedSearch::advance`] stopped at.
    pub fn solution(&self) -> Grid {
        let mut grid = Grid::empty(self.layout.shape());
        let bits = self.guide.as_deref().unwrap_or(self.board());
        for (value, bit) in grid.values_mut().iter_mut().zip(bits) {
            *value = bit.trailing_zeros() as u8 + 1;
        }
        grid
    }

    fn top(&self) -> usize {
        self.boards.len() - self.cell_count
    }

    fn board(&self) -> &[u32] {
        &self.boards[self.top()..]
    }

    /// Takes one step in the current board, and says whether it survives.
    fn decide(&mut self, decision: Decision) -> bool {
        self.path.push(decision);
        let top = self.top();
        let keep = if decision.holds { decision.bit } else { !decision.bit };
        let alive = propagate::restrict(self.layout, &mut self.boards[top..], decision.cell, keep);
        self.dead_ends += usize::from(!alive);
        alive
    }

    /// Turns the latest open guess into its denial, until one survives.
    fn backtrack(&mut self) -> bool {
        while let Some(decision) = self.path.pop() {
            if decision.holds {
                self.boards.truncate(self.top());
                if self.decide(Decision { holds: false, ..decision }) {
                    return true;
                }
            }
        }
        false
    }

    /// Asks the oracle whether the current node has a solution.
    #[cold]
    fn consult(&mut self, watch: &Watch) -> Result<bool, Stopped> {
        let (cells, mut ruling) = (self.cell_count, Ruling::Undecided);
        if !self.solved_any {
            // Nothing has been reported, so the guesses so far are only a handicap.
            self.path.clear();
            self.boards.truncate(cells);
            ruling = self.glance(watch)?;
            self.boards.extend_from_within(..);
        }
        if let Ruling::Undecided = ruling {
            let root = || Box::new(Oracle::of_board(self.layout, &self.boards[..cells]));
            ruling = self.oracle.get_or_insert_with(root).rule(&self.path, watch, self.budget)?;
        }
        self.gave_up |= matches!(ruling, Ruling::Undecided);
        self.guide = if let Ruling::Solvable(solution) = ruling { Some(solution) } else { None };
        Ok(self.guide.is_some())
    }

    /// Gives the oracle a short turn at the root. If that is not enough, matching narrows the root.
    fn glance(&mut self, watch: &Watch) -> Result<Ruling, Stopped> {
        let mut oracle = Box::new(Oracle::of_board(self.layout, &self.boards));
        let ruling = oracle.rule(&[], watch, GLANCE)?;
        if matches!(ruling, Ruling::Undecided) && !matching::narrow(self.layout, &mut self.boards) {
            return Ok(Ruling::Unsolvable);
        }
        self.oracle = oracle.is_rooted_at(&self.boards).then_some(oracle);
        Ok(ruling)
    }
}
