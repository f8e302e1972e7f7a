//! The searches that share the lanes: each lane's stack, and who gets a lane next.
//!
//! Nodes live in numbered slots and are never copied. A round reads each lane's node from one slot
//! and writes it to another, which is the same slot unless the lane has just guessed. In that case
//! the slot that was read stays behind on the lane's stack, and one store turns it into the
//! sibling when the lane comes back to it.

use std::cell::RefCell;
use std::mem;

use fearless_simd::dispatch;

use super::kernel::{Effort, Kernel, Slots, VectorKernel};
use super::mask::{LaneMask, MAX_LANES};
use crate::grid::Cells;
use crate::solve::InstructionSet;
use crate::solve::classic::{Node, Search};

/// The slot that idle lanes read and write.
const SCRAP: u32 = 0;

/// A search lends nodes to idle lanes once it has reached this many leaves. Before that it is most
/// likely on its way straight down to a solution, and help would be wasted.
const LEAVES_BEFORE_LENDING: u64 = 3;

/// A guess that a lane may come back to.
#[derive(Clone, Copy)]
struct Frame {
    slot: u32,
    /// The candidates of the branch cell that are still to try.
    rest: u16,
}

#[derive(Default)]
struct Lane {
    job: u32,
    stack: Vec<Frame>,
}

struct Job {
    search: Search,
    /// The caller's name for the search.
    tag: usize,
    /// The lanes that work on it, plus its nodes that wait for a lane.
    holders: u32,
}

/// What the screen made of one puzzle.
pub(crate) enum Screened<'a> {
    Solved(&'a Cells),
    Dead,
    /// It has joined the pool's searches.
    Open,
}

/// The lanes kernel and the searches in it. It is some 200 kB, so threads keep theirs for reuse.
pub(crate) struct Pool {
    isa: InstructionSet,
    kernel: Box<dyn Kernel>,
    solutions: Box<[Cells; MAX_LANES]>,
    nodes: Vec<Node>,
    free_slots: Vec<u32>,
    from: Slots,
    to: Slots,
    lanes: Vec<Lane>,
    busy: LaneMask,
    /// A job and the slot of one of its nodes.
    waiting: Vec<(u32, u32)>,
    jobs: Vec<Job>,
    free_jobs: Vec<u32>,
    /// The jobs that have no holder left.
    released: Vec<u32>,
    rounds: usize,
}

thread_local! {
    #[expect(clippy::vec_box, reason = "a pool moves in and out on every call")]
    static SPARE: RefCell<Vec<Box<Pool>>> = const { RefCell::new(Vec::new()) };
}

impl Pool {
    /// A pool with no searches. Hand it to [`Pool::recycle`] when done.
    pub fn obtain(isa: InstructionSet) -> Box<Pool> {
        let spare = SPARE.try_with(|spare| spare.borrow_mut().pop()).ok().flatten();
        spare.filter(|pool| pool.isa == isa).unwrap_or_else(|| {
            let kernel = dispatch!(isa.level(), simd => VectorKernel::boxed(simd));
            Box::new(Pool {
                isa,
                lanes: (0..kernel.lanes()).map(|_| Lane::default()).collect(),
                kernel,
                solutions: Box::new([[0; 81]; MAX_LANES]),
                nodes: vec![Node::DEAD],
                free_slots: Vec::new(),
                from: [SCRAP; MAX_LANES],
                to: [SCRAP; MAX_LANES],
                busy: LaneMask::default(),
                waiting: Vec::new(),
                jobs: Vec::new(),
                free_jobs: Vec::new(),
                released: Vec::new(),
                rounds: 0,
            })
        })
    }

    /// Drops any searches, and keeps the memory for this thread's next call.
    pub fn recycle(mut self: Box<Pool>) {
        mem::take(&mut self.busy).for_each(|lane| self.lanes[lane].stack.clear());
        (self.from, self.to, self.rounds) = ([SCRAP; MAX_LANES], [SCRAP; MAX_LANES], 0);
        self.nodes.truncate(1);
        self.free_slots.clear();
        self.waiting.clear();
        self.jobs.clear();
        self.free_jobs.clear();
        self.released.clear();
        // A thread that is shutting down has no next call.
        let _ = SPARE.try_with(|spare| spare.borrow_mut().push(self));
    }

    /// The number of lanes.
    pub fn width(&self) -> usize {
        self.lanes.len()
    }

    /// The number of nodes that are in a lane or waiting for one.
    pub fn load(&self) -> usize {
        self.busy.len() + self.waiting.len()
    }

    /// Sweeps the first `count` of `clues`, and tells `report` how each came out, in order. Those
    /// that need a guess become searches for `limit` solutions, with the tag `first_tag + lane`.
    #[inline]
    pub fn screen(
        &mut self,
        clues: &[&Cells; MAX_LANES],
        count: usize,
        (first_tag, limit): (usize, u64),
        mut report: impl FnMut(usize, Screened<'_>),
    ) {
        let used = LaneMask::first(count);
        // In a full batch, rounds take over once they would be the cheaper way on. In a small one
        // the alternative is the single kernel, which is dearer.
        let worth = (count / 4).max(self.width() / 16);
        let standing = self.kernel.screen(clues, used, worth);
        if !(standing.solved & used).is_empty() {
            self.kernel.read_solutions(&mut self.solutions);
        }
        let open = used - standing.solved - standing.dead;
        if !open.is_empty() {
            let mut to = [SCRAP; MAX_LANES];
            open.for_each(|lane| {
                let job = self.new_job(first_tag + lane, Search::new(limit));
                to[lane] = self.enqueue(job);
            });
            self.kernel.read_nodes(&mut self.nodes, &to);
        }
        for lane in 0..count {
            let screened = match (standing.solved.contains(lane), open.contains(lane)) {
                (true, _) => Screened::Solved(&self.solutions[lane]),
                (_, true) => Screened::Open,
                _ => Screened::Dead,
            };
            report(lane, screened);
        }
    }

    /// Adds a search from `root`. If it is `hard`, it may spread over idle lanes from the start.
    pub fn add(&mut self, tag: usize, root: Node, limit: u64, hard: bool) {
        let leaves = if hard { LEAVES_BEFORE_LENDING } else { 0 };
        let job = self.new_job(tag, Search { leaves, ..Search::new(limit) });
        let slot = self.enqueue(job);
        self.nodes[slot as usize] = root;
    }

    /// Gives all the lanes to `search` for some rounds, and says whether there is more to do. The
    /// pool keeps the open nodes between calls, and must hold no other search.
    pub fn advance(&mut self, search: &mut Search, rounds: usize) -> bool {
        if self.jobs.is_empty() {
            self.new_job(0, Search::new(0));
        }
        for node in search.open.drain(..) {
            let slot = self.enqueue(0);
            self.nodes[slot as usize] = node;
        }
        mem::swap(search, &mut self.jobs[0].search);
        for _ in 0..rounds {
            if self.load() > 0 && !self.jobs[0].search.is_satisfied() {
                self.round(u64::MAX);
            }
        }
        mem::swap(search, &mut self.jobs[0].search);
        self.released.clear();
        self.load() > 0 && !search.is_satisfied()
    }

    /// Takes away the oldest node of every lane's stack, for another thread to search.
    pub fn lend(&mut self, nodes: &mut Vec<Node>) {
        self.busy.for_each(|lane| {
            if let Some(slot) = self.take_oldest(lane) {
                nodes.push(self.nodes[slot as usize]);
                self.free_slots.push(slot);
            }
        });
    }

    /// Advances every lane by one node. A search that has reached `patience` leaves is released
    /// with its open nodes, so that it can have the lanes to itself.
    pub fn round(&mut self, patience: u64) {
        self.fill_lanes();
        self.rounds += 1;
        let effort = Effort { sweeps: tune(0, 3), crowded_triads: self.rounds.is_multiple_of(tune(1, 1)) };
        let standing = self.kernel.round(&mut self.nodes, &self.from, &self.to, effort);
        self.from = self.to;
        (standing.stalled & self.busy).for_each(|lane| self.guess(lane));
        (standing.solved & self.busy).for_each(|lane| {
            let node = &self.nodes[self.to[lane] as usize];
            self.jobs[self.lanes[lane].job as usize].search.record(|| node.solution());
        });
        ((standing.solved | standing.dead) & self.busy).for_each(|lane| self.backtrack(lane, patience));
    }

    /// Releases every search, with its open nodes.
    pub fn release_all(&mut self) {
        self.busy.for_each(|lane| {
            self.park_stack(lane);
            let search = &mut self.jobs[self.lanes[lane].job as usize].search;
            search.open.push(self.nodes[self.from[lane] as usize]);
            self.free_slots.push(self.to[lane]);
            self.vacate(lane);
        });
        while let Some((job, slot)) = self.waiting.pop() {
            self.jobs[job as usize].search.open.push(self.nodes[slot as usize]);
            self.free_slots.push(slot);
            self.let_go(job);
        }
    }

    /// Hands over the searches that have left the lanes, finished or not, with their tags.
    #[inline]
    pub fn collect(&mut self, mut take: impl FnMut(usize, &mut Search)) {
        for &job in &self.released {
            let Job { tag, search, .. } = &mut self.jobs[job as usize];
            take(*tag, search);
        }
        self.free_jobs.append(&mut self.released);
    }

    /// Gives idle lanes the waiting nodes, and then the oldest nodes of busy lanes.
    pub fn fill_lanes(&mut self) {
        let all = LaneMask::first(self.width());
        (all - self.busy).for_each(|lane| {
            if let Some((job, slot)) = self.waiting.pop() {
                self.occupy(lane, job, slot);
            }
        });
        let mut idle = all - self.busy;
        let mut lenders = self.busy;
        while !idle.is_empty() && !lenders.is_empty() {
            lenders.for_each(|lender| {
                let Some(lane) = idle.lowest() else { return };
                let job = self.lanes[lender].job;
                let search = &self.jobs[job as usize].search;
                if search.leaves >= LEAVES_BEFORE_LENDING
                    && !search.is_satisfied()
                    && let Some(slot) = self.take_oldest(lender)
                {
                    self.jobs[job as usize].holders += 1;
                    self.occupy(lane, job, slot);
                    idle.toggle(lane);
                } else {
                    lenders.toggle(lender);
                }
            });
        }
    }

    #[inline]
    fn guess(&mut self, lane: usize) {
        let slot = self.to[lane];
        let node = &mut self.nodes[slot as usize];
        let cell = node.branch_cell();
        let digits = node.get(cell);
        let rest = digits & (digits - 1);
        node.set(cell, digits ^ rest);
        self.lanes[lane].stack.push(Frame { slot, rest });
        self.to[lane] = self.new_slot();
    }

    #[inline]
    fn backtrack(&mut self, lane: usize, patience: u64) {
        self.free_slots.push(self.to[lane]);
        let Lane { job, stack } = &mut self.lanes[lane];
        let search = &mut self.jobs[*job as usize].search;
        search.leaves += 1;
        if search.is_satisfied() {
            self.free_slots.extend(stack.drain(..).map(|frame| frame.slot));
        } else if search.leaves >= patience {
            self.park_stack(lane);
        } else if let Some(frame) = stack.pop() {
            let slot = self.sibling(frame);
            (self.from[lane], self.to[lane]) = (slot, slot);
            return;
        }
        self.vacate(lane);
    }

    /// Turns the frame's node into the branch that is still to try.
    #[inline]
    fn sibling(&mut self, Frame { slot, rest }: Frame) -> u32 {
        let node = &mut self.nodes[slot as usize];
        node.set(node.branch_cell(), rest);
        slot
    }

    /// Removes the bottom of a lane's stack, which is the largest piece of work that it has.
    fn take_oldest(&mut self, lane: usize) -> Option<u32> {
        let stack = &mut self.lanes[lane].stack;
        let frame = (!stack.is_empty()).then(|| stack.remove(0))?;
        if self.from[lane] == frame.slot {
            // The lane has yet to read the guess that it made in this slot.
            self.nodes[self.to[lane] as usize] = self.nodes[frame.slot as usize];
            self.from[lane] = self.to[lane];
        }
        Some(self.sibling(frame))
    }

    #[cold]
    fn park_stack(&mut self, lane: usize) {
        while let Some(slot) = self.take_oldest(lane) {
            self.jobs[self.lanes[lane].job as usize].search.open.push(self.nodes[slot as usize]);
            self.free_slots.push(slot);
        }
    }

    #[inline]
    fn occupy(&mut self, lane: usize, job: u32, slot: u32) {
        (self.from[lane], self.to[lane]) = (slot, slot);
        self.lanes[lane].job = job;
        self.busy.toggle(lane);
    }

    #[inline]
    fn vacate(&mut self, lane: usize) {
        (self.from[lane], self.to[lane]) = (SCRAP, SCRAP);
        self.busy.toggle(lane);
        self.let_go(self.lanes[lane].job);
    }

    #[inline]
    fn let_go(&mut self, job: u32) {
        let holders = &mut self.jobs[job as usize].holders;
        *holders -= 1;
        if *holders == 0 {
            self.released.push(job);
        }
    }

    #[inline]
    fn new_job(&mut self, tag: usize, search: Search) -> u32 {
        let job = Job { search, tag, holders: 0 };
        match self.free_jobs.pop() {
            Some(index) => {
                self.jobs[index as usize] = job;
                index
            }
            None => {
                self.jobs.push(job);
                self.jobs.len() as u32 - 1
            }
        }
    }

    /// Puts a new slot in the queue for a lane. The caller fills it.
    #[inline]
    fn enqueue(&mut self, job: u32) -> u32 {
        let slot = self.new_slot();
        self.jobs[job as usize].holders += 1;
        self.waiting.push((job, slot));
        slot
    }

    #[inline]
    fn new_slot(&mut self) -> u32 {
        self.free_slots.pop().unwrap_or_else(|| {
            self.nodes.push(Node::DEAD);
            self.nodes.len() as u32 - 1
        })
    }
}
use crate::solve::classic::tune;
