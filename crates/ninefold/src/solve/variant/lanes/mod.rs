//! The search of hundreds of nodes at a time, one to each bit of a vector.

mod choose;
mod kernel;
mod nodes;
mod plan;
mod sweep;

use std::sync::Arc;

use self::choose::MOST_PRICE;
use self::kernel::{Kernel, Standing};
use self::nodes::{Chunk, Packing};
use self::plan::Plan;
use super::found::Found;
use super::single::Single;
use super::{Marks, is_single, knob};
use crate::solve::simd::MAX_LANES;
use crate::solve::{InstructionSet, Stopped, Watch};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Way {
    Blame,
    Places,
    Cells,
}

pub(super) struct Crowd {
    plan: Arc<Plan>,
    kernel: Box<dyn Kernel>,
    width: usize,
    root: Vec<Chunk>,
    stack: Vec<Chunk>,
    settled: Vec<Chunk>,
    way: Way,
    is_scouted: bool,
    blame: Vec<f32>,
    costs: Vec<f32>,
    prices: Vec<u16>,
    rounds: u64,
    nodes: u64,
    sample: Option<Vec<Chunk>>,
    random: u64,
}

impl Crowd {
    pub fn new(
        single: &mut dyn Single,
        start: &[Marks],
        isa: InstructionSet,
        watch: &Watch,
    ) -> Result<Option<Box<Crowd>>, Stopped> {
        let plan = Arc::new(Plan::new(single.model().clone()));
        let (packing, width) = (plan.packing, isa.lanes());
        let candidates = packing.cells * packing.stride;
        let mut crowd = Box::new(Crowd {
            kernel: kernel::new(&plan, isa),
            plan,
            width,
            root: Vec::new(),
            stack: Vec::new(),
            settled: vec![[0; 32]; width * packing.chunks],
            way: Way::Blame,
            is_scouted: false,
            blame: vec![1.0; packing.cells],
            costs: vec![0.0; candidates],
            prices: vec![0; candidates],
            rounds: 0,
            nodes: 0,
            sample: None,
            random: 0x9e37_79b9_7f4a_7c15,
        });
        let mut marks = start.to_vec();
        loop {
            watch.check()?;
            if !single.start(&marks) {
                return Ok(None);
            }
            let mut root = packing.pack(single.marks());
            let failed = crowd.probe(&mut root, 1.0, knob("LOOK", 4) as usize, true);
            marks = packing.marks(&root).collect();
            crowd.root = root;
            if failed < knob("AGAIN", 4) as usize {
                return Ok(Some(crowd));
            }
        }
    }

    fn len(&self) -> usize {
        self.stack.len() / self.plan.packing.chunks
    }

    /// Takes the top `count` nodes into the lanes, and sweeps.
    fn settle(&mut self, count: usize, sweeps: usize) -> Standing {
        let chunks = self.plan.packing.chunks;
        let first = self.stack.len() - count * chunks;
        self.stack.resize(first + self.width * chunks, [0; 32]);
        self.kernel.load(&self.stack[first..], count);
        self.stack.truncate(first);
        self.kernel.settle(&self.plan, sweeps, &mut self.blame)
    }

    fn entropy(&self, lane: usize) -> f32 {
        const LOGS: [u16; 17] =
            [0, 0, 64, 101, 128, 149, 165, 180, 192, 203, 213, 221, 229, 237, 244, 250, 256];
        static COUNTS: [u8; 256] = table!(256, |it| it.count_ones() as u8);
        let packing = self.plan.packing;
        let count =
            |marks: Marks| COUNTS[usize::from(marks & 255)] + COUNTS[usize::from(marks >> 8)];
        let node = &self.settled[lane * packing.chunks..][..packing.chunks];
        packing.marks(node).map(|it| u32::from(LOGS[usize::from(count(it))])).sum::<u32>() as f32
            / 64.0
    }

    fn probe(&mut self, node: &mut [Chunk], rate: f32, sweeps: usize, is_whole: bool) -> usize {
        let packing = self.plan.packing;
        let is_open = |&it: &usize| {
            Packing::has(node, it) && !is_single(packing.get(node, it / packing.stride))
        };
        let mut open = Vec::from_iter((0..self.costs.len()).filter(is_open));
        if !is_whole && open.len() >= self.width {
            let by = self.rounds as usize * 211 % open.len();
            open.rotate_left(by);
            open.truncate(self.width - 1);
        }
        let (mut failed, heat) = (0, knob("HEAT", 8) as f32);
        for tries in open.chunks(self.width - 1) {
            for &candidate in tries {
                let at = self.stack.len();
                self.stack.extend_from_slice(node);
                packing.place(&mut self.stack[at..], candidate);
            }
            self.stack.extend_from_slice(node);
            let Standing { live, .. } = self.settle(tries.len() + 1, sweeps);
            self.kernel.store(&mut self.settled);
            let whole = self.entropy(tries.len());
            for (lane, &candidate) in tries.iter().enumerate() {
                let share = if live.contains(lane) {
                    ((self.entropy(lane) - whole) / heat).exp2()
                } else {
                    node.as_flattened_mut()[candidate / 8] &= !(1 << (candidate % 8));
                    failed += 1;
                    0.0
                };
                self.costs[candidate] += rate * (share.min(1.0) - self.costs[candidate]);
            }
        }
        failed
    }

    fn round(&mut self, found: &mut Found) {
        let packing = self.plan.packing;
        let every = knob("EVERY", 6) as u64;
        self.rounds += 1;
        if let Some(mut node) = self.sample.take() {
            self.probe(
                &mut node,
                knob("RATE", 30) as f32 / 100.0,
                knob("SWEEPS", 2) as usize,
                false,
            );
        }
        let count = self.len().min(self.width);
        self.nodes += count as u64;
        let sweeps = if self.len() < self.width / 4 { 1 } else { knob("SWEEPS", 2) as usize };
        let Standing { live, moved } = self.settle(count, sweeps);
        if live.is_empty() {
            return;
        }
        self.blame.iter_mut().for_each(|it| *it = *it * 0.98 + 0.01);
        let most = self.blame.iter().fold(0.0, |a: f32, &b| a.max(b));
        let (power, floor) = (knob("POWER", 120) as f32 / 100.0, knob("FLOOR", 1) as f32 / 100.0);
        for (cell, prices) in self.prices.chunks_mut(packing.stride).enumerate() {
            if self.way == Way::Blame {
                prices
                    .fill(((16.0 * (most / self.blame[cell]).powf(power)) as u16).min(MOST_PRICE));
            } else {
                for (price, cost) in prices.iter_mut().zip(&self.costs[cell * packing.stride..]) {
                    *price = (1000.0 * (cost + floor)) as u16;
                }
            }
        }
        let choices = if self.way == Way::Places {
            &self.plan.choices
        } else {
            &self.plan.choices[..packing.cells]
        };
        let mut chosen = [0; MAX_LANES];
        self.kernel.choose(choices, &self.prices, &mut chosen);
        self.kernel.store(&mut self.settled);
        let node_of = |lane: usize| &self.settled[lane * packing.chunks..][..packing.chunks];
        if self.way != Way::Blame && self.rounds.is_multiple_of(every) {
            let lane = live.into_iter().max_by_key(|&lane| self.entropy(lane) as u32);
            self.sample = lane.map(|lane| node_of(lane).to_vec());
        }
        for lane in live {
            let node = node_of(lane);
            match usize::from(chosen[lane]).checked_sub(1) {
                Some(choice) => {
                    for &candidate in
                        choices[choice].iter().rev().filter(|&&it| Packing::has(node, it.into()))
                    {
                        let at = self.stack.len();
                        self.stack.extend_from_slice(node);
                        packing.place(&mut self.stack[at..], candidate.into());
                    }
                }
                None if moved.contains(lane) => self.stack.extend_from_slice(node),
                None => found.add(&self.plan.model, packing.marks(node)),
            }
        }
    }

    fn scout(
        &mut self,
        found: &mut Found,
        limit: u64,
        watch: &Watch,
    ) -> Result<Option<f64>, Stopped> {
        let chunks = self.plan.packing.chunks;
        let (mut scale, mut size) = (1.0, 0.0);
        self.stack.clone_from(&self.root);
        while !self.stack.is_empty() && found.count < limit {
            watch.check()?;
            let count = self.len();
            if count > self.width {
                for kept in 0..self.width {
                    self.random ^= self.random << 13;
                    self.random ^= self.random >> 7;
                    self.random ^= self.random << 17;
                    let from = (kept * count + self.random as usize % count) / self.width;
                    self.stack.copy_within(from * chunks..(from + 1) * chunks, kept * chunks);
                }
                self.stack.truncate(self.width * chunks);
                scale *= count as f64 / self.width as f64;
            }
            size += scale * self.len() as f64;
            self.round(found);
        }
        Ok((scale > 1.0 || !self.stack.is_empty()).then_some(size))
    }

    pub fn run(
        &mut self,
        found: &mut Found,
        limit: u64,
        _threads: usize,
        watch: &Watch,
    ) -> Result<bool, Stopped> {
        if !self.is_scouted {
            let (mut best, costs) = ((f64::MAX, Way::Blame), self.costs.clone());
            let ways = knob("WAYS", 7);
            for (n, way) in [Way::Blame, Way::Places, Way::Cells].into_iter().enumerate() {
                if ways >> n & 1 == 0 {
                    continue;
                }
                if ways.count_ones() == 1 {
                    best.1 = way;
                    break;
                }
                (self.way, self.sample) = (way, None);
                let Some(size) = self.scout(found, limit, watch)? else { return Ok(false) };
                if found.count >= limit {
                    return Ok(true);
                }
                if knob("SHOW", 0) == 1 {
                    eprint!("{way:?} {size:.0} ");
                }
                self.costs.clone_from(&costs);
                best = if size < best.0 { (size, way) } else { best };
            }
            (self.way, self.is_scouted, found.is_early) = (best.1, true, false);
            self.stack.clone_from(&self.root);
        }
        while !self.stack.is_empty() && found.count < limit {
            watch.check()?;
            self.round(found);
        }
        if knob("SHOW", 0) == 1 {
            eprintln!(
                "rounds {} nodes {} edges {}",
                self.rounds,
                self.nodes,
                self.plan.model.constraints.iter().map(|it| it.diagram.edge_count()).sum::<usize>()
            );
        }
        Ok(!self.stack.is_empty())
    }
}
