//! Every lane's stack of guesses.
//!
//! No node is ever pushed or popped. Each lane has a slot at every *level*, and a round reads the
//! lane's node from one level and writes it to another:
//!
//! ```text
//!                reads     writes    and while loading the branch cell
//! go on          n         n         is left as it is
//! guess          n         n + 1     keeps its lowest candidate
//! come back      n - 1     n - 1     loses its lowest candidate
//! ```
//!
//! A node that was guessed from stays where it is until the lane comes back to it. So all that a
//! guess or a dead end changes is a level and a bit, and that is done for all lanes at once.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use crate::solve::classic::Node;
use crate::solve::simd::{LaneMask, MAX_LANES};

/// A small number for each lane.
type PerLane = [u8; MAX_LANES];

pub(super) struct Stacks {
    width: usize,
    /// By level, then lane.
    nodes: Vec<Node>,
    /// The level that each lane reads next.
    from: PerLane,
    /// The level that each lane writes next. Each guess fills a cell, so it is at most 81.
    top: PerLane,
    /// The level of each lane's oldest guess. Those below it were lent to other lanes.
    bottom: PerLane,
    /// The leaves that each lane has reached since [`Stacks::take_leaves`].
    leaves: PerLane,
    /// The lanes whose next node is a guess.
    pub guessing: LaneMask,
    /// The lanes whose next node is what a guess left over.
    pub returning: LaneMask,
}

impl Stacks {
    pub fn new(width: usize) -> Stacks {
        let (zeros, none) = ([0; MAX_LANES], LaneMask::default());
        let nodes = vec![Node::DEAD; 2 * width];
        Stacks {
            width,
            nodes,
            from: zeros,
            top: zeros,
            bottom: zeros,
            leaves: zeros,
            guessing: none,
            returning: none,
        }
    }

    /// The lanes of one pass of the transpose lie together, so that it touches few pages.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn slot(&self, level: u8, lane: usize) -> usize {
        usize::from(level) * self.width + lane % 8 * (self.width / 8) + lane / 8
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn at(&self, level: u8, lane: usize) -> &Node {
        &self.nodes[self.slot(level, lane)]
    }

    /// The node that the lane reads, before any branch is taken.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn source(&self, lane: usize) -> &Node {
        self.at(self.from[lane], lane)
    }

    /// The node that the lane writes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn target(&mut self, lane: usize) -> &mut Node {
        let slot = self.slot(self.top[lane], lane);
        &mut self.nodes[slot]
    }

    /// Starts a lane afresh on `node`, with a `guess` in its branch cell or without.
    #[inline]
    pub fn start(&mut self, lane: usize, node: &Node, guess: bool) {
        (self.from[lane], self.top[lane], self.bottom[lane], self.leaves[lane]) = (0, 0, 0, 0);
        *self.target(lane) = *node;
        self.top[lane] = u8::from(guess);
        self.guessing.0[lane / 64] |= u64::from(guess) << (lane % 64);
    }

    /// Ends whatever branch these lanes were about to take.
    pub fn stop(&mut self, lanes: LaneMask) {
        (self.guessing, self.returning) = (self.guessing - lanes, self.returning - lanes);
    }

    /// Moves every lane on after a round. Returns the `ended` lanes that have nowhere to go back to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn step<S: Simd>(&mut self, simd: S, stalled: LaneMask, ended: LaneMask) -> LaneMask {
        let mut exhausted = LaneMask::default();
        let mut highest = u8x64::splat(simd, 0);
        for word in 0..self.width / 64 {
            let lanes = 64 * word..64 * (word + 1);
            let top = u8x64::from_slice(simd, &self.top[lanes.clone()]);
            let bottom = u8x64::from_slice(simd, &self.bottom[lanes.clone()]);
            let leaves = u8x64::from_slice(simd, &self.leaves[lanes.clone()]);
            let stalled = mask8x64::from_bitmask(simd, stalled.0[word]);
            let ended = mask8x64::from_bitmask(simd, ended.0[word]);
            let at_bottom = top.simd_eq(bottom);
            let from = (ended & !at_bottom).select(top - 1, top);
            let top = stalled.select(from + 1, from);
            from.store_slice(&mut self.from[lanes.clone()]);
            top.store_slice(&mut self.top[lanes.clone()]);
            ended.select(leaves.saturating_add(1), leaves).store_slice(&mut self.leaves[lanes]);
            exhausted.0[word] = (ended & at_bottom).to_bitmask();
            highest = highest.max(top);
        }
        let needed = (usize::from(highest.reduce_max()) + 1) * self.width;
        self.nodes.resize(needed.max(self.nodes.len()), Node::DEAD);
        (self.guessing, self.returning) = (stalled, ended - exhausted);
        exhausted
    }

    /// The leaves that a lane has reached since the last call, up to 255.
    #[inline]
    pub fn take_leaves(&mut self, lane: usize) -> u64 {
        u64::from(std::mem::take(&mut self.leaves[lane]))
    }

    /// Takes what the lane's oldest guess left over, which is the largest piece of work that it has.
    #[inline]
    pub fn take_oldest(&mut self, lane: usize) -> Option<Node> {
        let level = self.bottom[lane];
        (level < self.top[lane]).then(|| {
            self.bottom[lane] += 1;
            self.at(level, lane).without_guess()
        })
    }

    /// Starts `lane` on what the oldest guess of `lender` left over. The lender must have one.
    #[inline]
    pub fn lend(&mut self, lender: usize, lane: usize) {
        let node = *self.at(self.bottom[lender], lender);
        self.bottom[lender] += 1;
        self.start(lane, &node, false);
        self.returning.toggle(lane);
    }

    /// The lanes that have a guess to come back to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn stacked<S: Simd>(&self, simd: S) -> LaneMask {
        let mut stacked = LaneMask::default();
        for word in 0..self.width / 64 {
            let top = u8x64::from_slice(simd, &self.top[64 * word..][..64]);
            stacked.0[word] =
                top.simd_ne(u8x64::from_slice(simd, &self.bottom[64 * word..][..64])).to_bitmask();
        }
        stacked
    }

    /// The node that the lane would search next.
    pub fn current(&self, lane: usize) -> Node {
        let node = self.source(lane);
        match (self.guessing.contains(lane), self.returning.contains(lane)) {
            (true, _) => node.with_guess(),
            (_, true) => node.without_guess(),
            _ => *node,
        }
    }
}
