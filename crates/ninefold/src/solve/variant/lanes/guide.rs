//! What to guess about. No one way suits all puzzles.
//!
//! Each candidate has a price, and each lane takes the choice that costs least in all. A price comes
//! from one of two sources:
//!
//! - *Blame*: the lanes that a cell's houses and rules have killed of late. A guess there fails soon.
//! - *Looking ahead*: one round tries each open candidate of a node in a lane of its own. The less is
//!   left open after one, the smaller its share of the search. Those that fail can simply go.

use super::super::{count, is_single};
use super::choose::MOST_PRICE;
use super::nodes::{Chunk, Packing};
use super::plan::{Choice, Plan};
use super::{Crowd, SWEEPS};
use crate::solve::simd::LaneMask;

/// The rounds between two looks ahead, and the weight of the new prices against the old. Prices that
/// follow the search more closely make it larger, since its guesses no longer build on each other.
const ROUNDS_PER_PROBE: u64 = 16;
const PROBE_WEIGHT: f32 = 0.2;

/// The bits of entropy that a guess must remove to halve its share of the search.
const BITS_PER_HALVING: f32 = 8.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    /// A cell's digits, by blame. It is best on sums.
    Blame,
    /// A cell's digits or a digit's places, by looking ahead. It is best on thermometers.
    Places,
    /// A cell's digits, by looking ahead.
    Cells,
}

impl Way {
    pub const ALL: [Way; 3] = [Way::Blame, Way::Places, Way::Cells];

    pub fn next(self) -> Way {
        Way::ALL[(self as usize + 1) % Way::ALL.len()]
    }

    /// The power of blame in a price.
    fn heed(self) -> f32 {
        match self {
            Way::Blame => 1.2,
            Way::Places => 0.15,
            Way::Cells => 0.4,
        }
    }
}

#[derive(Clone)]
pub(super) struct Guide {
    pub way: Way,
    /// By cell.
    pub blame: Vec<f32>,
    /// By candidate: the share of a node's search that lies under it.
    shares: Vec<f32>,
    prices: Vec<u16>,
    /// A recent node, to look ahead from.
    sample: Option<Vec<Chunk>>,
}

impl Guide {
    pub fn new(packing: Packing) -> Guide {
        let candidates = packing.cells * packing.stride;
        Guide {
            way: Way::Blame,
            blame: vec![1.0; packing.cells],
            shares: vec![0.0; candidates],
            prices: vec![0; candidates],
            sample: None,
        }
    }

    /// Keeps the way and the blame, but takes the prices that `root` has from looking ahead.
    pub fn back_at(self, root: &Guide) -> Guide {
        Guide { way: self.way, blame: self.blame, ..root.clone() }
    }

    /// The choices for the next round, and the price of each candidate.
    pub fn offer<'a>(&'a mut self, plan: &'a Plan) -> (&'a [Choice], &'a [u16]) {
        self.blame.iter_mut().for_each(|blame| *blame = *blame * 0.98 + 0.01);
        let (most, stride) = (self.blame.iter().copied().fold(0.0, f32::max), plan.packing.stride);
        let cells = self.prices.chunks_mut(stride).zip(self.shares.chunks(stride));
        for ((prices, shares), blame) in cells.zip(&self.blame) {
            let innocence = (most / blame).powf(self.way.heed());
            for (price, share) in prices.iter_mut().zip(shares) {
                let base = if self.way == Way::Blame { 16.0 } else { 300.0 * (share + 0.01) };
                *price = ((base * innocence) as u16).min(MOST_PRICE);
            }
        }
        let offered = if self.way == Way::Places { plan.choices.len() } else { plan.packing.cells };
        (&plan.choices[..offered], &self.prices)
    }
}

/// The logarithm of the number of ways to fill a node's cells, each taken alone.
fn entropy(packing: Packing, node: &[Chunk]) -> f32 {
    const LOGS: [u16; 17] =
        [0, 0, 64, 101, 128, 149, 165, 180, 192, 203, 213, 221, 229, 237, 244, 250, 256];
    packing.marks(node).map(|it| u32::from(LOGS[count(it)])).sum::<u32>() as f32 / 64.0
}

impl Crowd {
    /// Tries every open candidate of the root, and returns how many failed and were taken from it.
    pub(super) fn look_ahead(&mut self, root: &mut [Chunk]) -> usize {
        let open = self.open_candidates(root);
        let batches = open.chunks(self.width() - 1);
        batches.map(|tries| self.probe(root, tries, 2 * SWEEPS, 1.0)).sum()
    }

    /// Every few rounds, keeps the live node that has the most left to do.
    pub(super) fn take_sample(&mut self, live: LaneMask) {
        if self.guide.way != Way::Blame && self.rounds.is_multiple_of(ROUNDS_PER_PROBE) {
            let nodes = live.into_iter().step_by(8).map(|lane| self.settled.get(lane));
            let widest = nodes.max_by_key(|node| entropy(self.plan.packing, node) as u32);
            self.guide.sample = widest.map(<[Chunk]>::to_vec);
        }
    }

    /// Brings the prices up to date with where the search now is.
    pub(super) fn probe_sample(&mut self) {
        let Some(mut node) = self.guide.sample.take() else { return };
        let mut open = self.open_candidates(&node);
        if open.len() >= self.width() {
            let turn = self.rounds as usize * 211 % open.len();
            open.rotate_left(turn);
            open.truncate(self.width() - 1);
        }
        self.probe(&mut node, &open, SWEEPS, PROBE_WEIGHT);
    }

    fn open_candidates(&self, node: &[Chunk]) -> Vec<usize> {
        let packing = self.plan.packing;
        let open = packing.marks(node).enumerate().filter(|&(_, marks)| !is_single(marks));
        open.flat_map(|(cell, marks)| packing.candidates(cell, marks)).collect()
    }

    /// Tries some candidates of a node. `weight` is that of the new shares against the old.
    fn probe(&mut self, node: &mut [Chunk], tries: &[usize], sweeps: usize, weight: f32) -> usize {
        tries.iter().for_each(|&candidate| self.stack.push_guess(node, candidate));
        // The last lane assumes nothing, for the others to be measured against.
        self.stack.push(node);
        let live = self.settle(tries.len() + 1, sweeps).live;
        self.kernel.store(self.settled.chunks_mut());
        let left = |lane| entropy(self.plan.packing, self.settled.get(lane));
        let whole = left(tries.len());
        for (lane, &candidate) in tries.iter().enumerate() {
            let share = match live.contains(lane) {
                true => ((left(lane) - whole) / BITS_PER_HALVING).exp2().min(1.0),
                false => {
                    Packing::remove(node, candidate);
                    0.0
                }
            };
            self.guide.shares[candidate] += weight * (share - self.guide.shares[candidate]);
        }
        (LaneMask::first(tries.len()) - live).len()
    }
}
