//! What to guess about. No one way suits all puzzles.
//!
//! Each candidate has a price, and each lane takes the choice that costs least in all. A price comes
//! from one of two sources:
//!
//! - *Blame*: the lanes that a cell's houses and rules have killed of late. A guess there fails soon.
//! - *Looking ahead*: one round tries each open candidate of a node in a lane of its own. The less is
//!   left open after one, the smaller its share of the search. Those that fail can simply go.

use super::super::{count, is_single, knob};
use super::Crowd;
use super::choose::MOST_PRICE;
use super::nodes::{Chunk, Packing};
use super::plan::{Choice, Plan};
use crate::solve::simd::LaneMask;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    /// The choices for the next round, and the price of each candidate.
    pub fn offer<'a>(&'a mut self, plan: &'a Plan) -> (&'a [Choice], &'a [u16]) {
        self.blame.iter_mut().for_each(|blame| *blame = *blame * 0.98 + 0.01);
        if self.way == Way::Blame {
            let most = self.blame.iter().copied().fold(0.0, f32::max);
            let power = knob("POWER", 120) as f32 / 100.0;
            for (prices, blame) in self.prices.chunks_mut(plan.packing.stride).zip(&self.blame) {
                prices.fill(((16.0 * (most / blame).powf(power)) as u16).min(MOST_PRICE));
            }
        } else {
            let floor = knob("FLOOR", 1) as f32 / 100.0;
            let most = self.blame.iter().copied().fold(0.0, f32::max);
            let mix = if self.way == Way::Cells { knob("MIX", 50) } else { knob("PMIX", 50) }
                as f32
                / 100.0;
            let stride = plan.packing.stride;
            for ((prices, shares), blame) in
                self.prices.chunks_mut(stride).zip(self.shares.chunks(stride)).zip(&self.blame)
            {
                let scale = if mix == 0.0 { 1000.0 } else { 300.0 * (most / blame).powf(mix) };
                for (price, share) in prices.iter_mut().zip(shares) {
                    *price = ((scale * (share + floor)) as u16).min(MOST_PRICE);
                }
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
        batches.map(|tries| self.probe(root, tries, knob("LOOK", 4) as usize, 1.0)).sum()
    }

    /// Every few rounds, keeps the live node that has the most left to do.
    pub(super) fn take_sample(&mut self, live: LaneMask) {
        if self.guide.way != Way::Blame && self.rounds.is_multiple_of(knob("EVERY", 6) as u64) {
            let nodes = live
                .into_iter()
                .step_by(knob("STEP", 4) as usize)
                .map(|lane| self.settled.get(lane));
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
        self.probe(&mut node, &open, knob("SWEEPS", 2) as usize, knob("RATE", 30) as f32 / 100.0);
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
        let (whole, heat) = (left(tries.len()), knob("HEAT", 8) as f32);
        for (lane, &candidate) in tries.iter().enumerate() {
            let share = match live.contains(lane) {
                true => ((left(lane) - whole) / heat).exp2().min(1.0),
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
