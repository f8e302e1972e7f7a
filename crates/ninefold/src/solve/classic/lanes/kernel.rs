//! The two things that the planes do for their callers: screen fresh puzzles, and run one round
//! of a search.

use fearless_simd::prelude::*;

use super::nodes::Targets;
use super::planes::{Plane, Planes};
use super::stacks::Stacks;
use crate::grid::Cells;
use crate::solve::classic::Node;
use crate::solve::simd::{LaneMask, MAX_LANES};

/// How each lane stands. A lane in none of these sets is still making deductions.
pub(crate) struct Standing {
    pub dead: LaneMask,
    pub solved: LaneMask,
    /// Deduction has stopped short of a solution.
    pub stalled: LaneMask,
}

impl Standing {
    fn new<S: Simd>(dead: Plane<S>, open: Plane<S>, moved: Plane<S>) -> Standing {
        let [dead, open, moved] = [dead, open, moved].map(LaneMask::of::<S>);
        let alive = LaneMask::first(MAX_LANES) - dead;
        Standing { dead, solved: alive - open, stalled: (alive & open) - moved }
    }
}

/// The sweeps in a round of a hard search. Loading, choosing and storing cost as much as four more.
/// With fewer than this, a lane guesses even if its last sweep was still finding digits.
pub(super) const FULL_SWEEPS: usize = 3;

/// How much deduction a round makes.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub sweeps: usize,
    pub crowded_triads: bool,
}

/// The lanes kernel, with its instruction set out of sight.
pub(super) trait Kernel: Send {
    /// Makes deductions from `clues`, one puzzle to a lane, for as long as `worth` lanes gain by it.
    fn screen(&mut self, clues: &[&Cells; MAX_LANES], used: LaneMask, worth: usize) -> Standing;

    /// After `screen`, writes the digits of each solved lane.
    fn read_solutions(&mut self, solutions: &mut [Cells; MAX_LANES]);

    /// After `screen` and any `read_solutions`, writes each lane's node, with its branch cell chosen, to its place.
    fn read_nodes(&mut self, nodes: &mut [Node], places: &[u32; MAX_LANES]);

    /// Loads each lane's next node, sweeps, chooses a cell to branch on, and stores the result.
    fn round(&mut self, stacks: &mut Stacks, effort: Effort) -> Standing;
}

impl<S: Simd> Kernel for Planes<S> {
    fn screen(&mut self, clues: &[&Cells; MAX_LANES], used: LaneMask, worth: usize) -> Standing {
        self.load_clues(clues);
        self.sweep::<false>();
        loop {
            let swept = self.sweep::<true>();
            let standing = Standing::new::<S>(swept.dead, swept.open, swept.moved);
            let gaining = (used - standing.dead - standing.solved - standing.stalled).len();
            // While no lane has stalled, finishing here would save storing any node at all.
            if gaining == 0 || gaining < worth && !(used & standing.stalled).is_empty() {
                return Standing::new::<S>(swept.dead, self.unsolved(), swept.moved);
            }
        }
    }

    fn read_solutions(&mut self, solutions: &mut [Cells; MAX_LANES]) {
        self.store_solutions(solutions);
    }

    fn read_nodes(&mut self, nodes: &mut [Node], places: &[u32; MAX_LANES]) {
        self.store_nodes(&self.choose().0, &mut (nodes, places));
    }

    fn round(&mut self, stacks: &mut Stacks, effort: Effort) -> Standing {
        self.load_nodes(stacks);
        for _ in 1..effort.sweeps {
            self.sweep::<false>();
        }
        if effort.crowded_triads {
            self.clear_crowded_triads();
        }
        let swept = self.sweep::<true>();
        let (branch, open) = self.choose();
        self.store_nodes(&branch, stacks);
        let moved = if effort.sweeps < FULL_SWEEPS { self.none() } else { swept.moved };
        Standing::new::<S>(swept.dead, open, moved)
    }
}

impl Targets for Stacks {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn target(&mut self, lane: usize) -> &mut Node {
        Stacks::target(self, lane)
    }
}

impl Targets for (&mut [Node], &[u32; MAX_LANES]) {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn target(&mut self, lane: usize) -> &mut Node {
        &mut self.0[self.1[lane] as usize]
    }
}
