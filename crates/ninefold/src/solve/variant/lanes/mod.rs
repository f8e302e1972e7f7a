//! The search of hundreds of nodes at a time, one to each bit of a vector.
//!
//! A *plane* is a vector with one fact about every lane, such as "r3c4 may be 7". Deductions are then
//! bitwise operations on planes, with no branch. All lanes work on one puzzle, so they share its
//! diagrams. Open nodes wait on one stack, and each *round* does this:
//!
//! ```text
//! transpose the top nodes into planes                 (kernel)
//! sweep: singles, overlaps of houses, each diagram    (sweep, by the plan)
//! choose what each lane is to guess about             (choose, at the guide's prices)
//! transpose back, and push each live lane's children
//! ```

mod choose;
mod cover;
#[cfg(feature = "parallel")]
mod crew;
mod guide;
mod kernel;
mod nodes;
mod plan;
mod scout;
mod sweep;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use self::guide::Guide;
use self::kernel::{Kernel, Standing};
use self::nodes::{Chunk, Nodes, Packing};
use self::plan::Plan;
use super::Marks;
use super::found::Found;
use super::model::Model;
use super::single::{self, Pause};
use crate::solve::simd::MAX_LANES;
use crate::solve::{InstructionSet, Stopped, Watch};

/// The rounds after which a search is worth more threads, and between two reports of its progress.
const ROUNDS_ALONE: u64 = 32;
const ROUNDS_PER_REPORT: u64 = 512;

/// The rounds of a dash, without sums and with them.
const DASH_ROUNDS: [u64; 2] = [40, 150];

/// The sweeps of a round. More would leave lanes waiting for the few that still gain.
const SWEEPS: usize = 2;

/// The candidates that must fail in one look ahead for another to follow.
const WORTH_ANOTHER_LOOK: usize = 4;

/// The bytes of open nodes from which a search takes care of its memory.
const ROOMY: usize = 8 << 20;

/// A tree of more nodes would take an hour. The hope is then to meet solutions, not to reach its end.
const VAST: f64 = 1e10;

pub(super) struct Crowd {
    plan: Arc<Plan>,
    #[cfg_attr(not(feature = "parallel"), expect(dead_code))]
    isa: InstructionSet,
    kernel: Box<dyn Kernel>,
    guide: Guide,
    root: Vec<Chunk>,
    stack: Nodes,
    /// Each lane's node, as the last round left it.
    settled: Nodes,
    rounds: u64,
    /// The round after which it turns to another part of the tree, unless it has met more solutions.
    next_turn: u64,
    met_at_turn: u64,
    /// The children of each node in the last round, or 1 if there were fewer.
    growth: f32,
    /// For each way of guessing so far: the nodes that its scout foresaw, and what it learnt.
    scouted: Vec<(f64, Guide)>,
    /// The nodes foreseen for the way that was chosen, once it has been; and those searched since.
    foreseen: Option<f64>,
    searched: Arc<AtomicU64>,
}

impl Crowd {
    pub fn new(model: Arc<Model>, start: &[Marks], isa: InstructionSet) -> Box<Crowd> {
        let plan = Arc::new(Plan::new(model));
        let mut crowd = Box::new(Crowd::idle(&plan, isa, Guide::new(plan.packing), Arc::default()));
        crowd.root = plan.packing.pack(start);
        crowd.stack.push(&crowd.root);
        crowd
    }

    /// A search that has looked ahead from `start` until that gains little, unless it found no hope.
    pub fn looking_ahead(
        model: Arc<Model>,
        start: &[Marks],
        isa: InstructionSet,
        watch: &Watch,
    ) -> Result<Option<Box<Crowd>>, Stopped> {
        let mut single = single::new(model.clone());
        let (mut crowd, mut marks) = (Crowd::new(model, start, isa), start.to_vec());
        let packing = crowd.plan.packing;
        loop {
            watch.check()?;
            if !single.start(&marks) {
                return Ok(None);
            }
            let mut root = packing.pack(single.marks());
            let failed = crowd.look_ahead(&mut root);
            (marks, crowd.root) = (packing.marks(&root).collect(), root);
            if failed < WORTH_ANOTHER_LOOK {
                return Ok(Some(crowd));
            }
        }
    }

    pub fn learn_from(&mut self, other: &Crowd) {
        self.guide.blame.clone_from(&other.guide.blame);
    }

    /// Searches by blame, for as long as scouting would take. That is longer where sums have to be
    /// compiled anew, and they are also what blame is best at.
    pub fn dash(&mut self, found: &mut Found, limit: u64, watch: &Watch) -> Result<Pause, Stopped> {
        while !self.stack.is_empty() {
            if found.count >= limit {
                return Ok(Pause::Solved);
            } else if self.rounds >= DASH_ROUNDS[usize::from(self.plan.model.has_sums)] {
                return Ok(Pause::OutOfWork);
            }
            watch.check()?;
            self.round(found);
        }
        Ok(Pause::Exhausted)
    }

    fn idle(
        plan: &Arc<Plan>,
        isa: InstructionSet,
        guide: Guide,
        searched: Arc<AtomicU64>,
    ) -> Crowd {
        Crowd {
            plan: plan.clone(),
            isa,
            kernel: kernel::new(plan, isa),
            guide,
            root: Vec::new(),
            stack: Nodes::new(plan.packing, 0),
            settled: Nodes::new(plan.packing, isa.lanes()),
            rounds: 0,
            next_turn: 0,
            met_at_turn: 0,
            growth: 1.0,
            scouted: Vec::new(),
            foreseen: None,
            searched,
        }
    }

    pub fn root(&self) -> Vec<Marks> {
        self.plan.packing.marks(&self.root).collect()
    }

    /// The number of lanes.
    fn width(&self) -> usize {
        self.settled.len()
    }

    /// Searches until there are `limit` solutions, and says whether there may be more.
    pub fn run(
        &mut self,
        found: &mut Found,
        limit: u64,
        threads: usize,
        watch: &Watch,
    ) -> Result<bool, Stopped> {
        if self.foreseen.is_none() {
            let is_open = self.choose_a_way(found, limit, watch)?;
            if !is_open || self.foreseen.is_none() {
                return Ok(is_open);
            }
        }
        let alone_until = self.rounds + ROUNDS_ALONE;
        while !self.stack.is_empty() && found.count < limit {
            watch.check()?;
            self.reported_round(found, watch);
            if threads > 1 && self.rounds == alone_until {
                #[cfg(feature = "parallel")]
                return self.finish_together(found, limit, threads, watch).map(|()| false);
            }
        }
        Ok(!self.stack.is_empty())
    }

    fn reported_round(&mut self, found: &mut Found, watch: &Watch) {
        let taken = self.intake() as u64;
        let searched = self.searched.fetch_add(taken, Ordering::Relaxed) as f64;
        self.round(found);
        // A vast tree can have solutions nearly everywhere, and none where the search happens to be.
        // So it turns to the widest open nodes and another way of guessing, ever more seldom.
        if self.foreseen > Some(VAST) && self.rounds >= self.next_turn {
            self.next_turn = self.rounds + DASH_ROUNDS[0] + self.rounds / 4;
            if std::mem::replace(&mut self.met_at_turn, found.met) == found.met {
                self.stack.raise_widest(self.width());
                self.guide.way = self.guide.way.next();
            }
        }
        if let Some(foreseen) =
            self.foreseen.filter(|_| self.rounds.is_multiple_of(ROUNDS_PER_REPORT))
        {
            // A search that outruns its estimate creeps toward the end.
            let share = searched / foreseen;
            watch.report(if share < 0.8 { share } else { 1.0 - 0.16 / share });
        }
    }

    /// The nodes for the next round. On the way down a deep tree, full lanes would only leave more
    /// children waiting at each level: hundreds of megabytes at 16×16.
    fn intake(&self) -> usize {
        let most = if self.stack.bytes() < ROOMY {
            self.width()
        } else {
            (self.width() as f32 / self.growth.powi(3)) as usize
        };
        most.max(1).min(self.stack.len())
    }

    /// Takes the top `count` nodes into the lanes, and sweeps.
    fn settle(&mut self, count: usize, sweeps: usize) -> Standing {
        let width = self.width();
        self.stack.pop_into(count, width, |nodes| self.kernel.load(nodes, count));
        self.kernel.settle(&self.plan, sweeps, &mut self.guide.blame)
    }

    fn round(&mut self, found: &mut Found) {
        self.rounds += 1;
        self.probe_sample();
        // While lanes stand empty, children are worth more than deductions.
        let sweeps = if self.stack.len() < self.width() / 4 { 1 } else { SWEEPS };
        let taken = self.intake();
        let Standing { live, moved } = self.settle(taken, sweeps);
        let waiting = self.stack.len();
        self.growth = 1.0;
        if live.is_empty() {
            return;
        }
        let (choices, prices) = self.guide.offer(&self.plan);
        let mut chosen = [0; MAX_LANES];
        self.kernel.choose(choices, prices, &mut chosen);
        self.kernel.store(self.settled.chunks_mut());
        for lane in live {
            let node = self.settled.get(lane);
            match usize::from(chosen[lane]).checked_sub(1) {
                Some(choice) => {
                    for &candidate in choices[choice].iter().rev() {
                        if Packing::has(node, candidate.into()) {
                            self.stack.push_guess(node, candidate.into());
                        }
                    }
                }
                // Each cell has one mark, but the last of them have not been checked.
                None if moved.contains(lane) => self.stack.push(node),
                None => found.add(&self.plan.model, self.plan.packing.marks(node)),
            }
        }
        self.growth = ((self.stack.len() - waiting) as f32 / taken as f32).max(1.0);
        self.take_sample(live);
    }
}

#[cfg(test)]
mod tests {
    use super::super::model::Strength;
    use super::*;
    use crate::grid::Shape;

    #[test]
    fn two_solved_cells_with_one_digit_fail_in_one_sweep() {
        let model = Arc::new(Model::new(Shape::CLASSIC, false, &[], Strength::Full));
        let mut marks = [0b1_1111_1111; 81];
        (marks[0], marks[8]) = (1, 1);
        let mut crowd = Crowd::new(model, &marks, InstructionSet::current());
        assert!(crowd.settle(1, 1).live.is_empty());
    }

    #[test]
    fn a_deep_search_keeps_few_nodes_waiting() {
        let model = Arc::new(Model::new(Shape::of_size(16).unwrap(), true, &[], Strength::Full));
        let mut crowd = Crowd::new(model, &[Marks::MAX; 256], InstructionSet::current());
        let mut found = Found::new();
        while found.count == 0 {
            crowd.round(&mut found);
            assert!(crowd.stack.bytes() < 4 * ROOMY);
        }
    }
}
