//! The searches that share the lanes, and which of them gets a lane next.

use std::cell::RefCell;
use std::mem;

use fearless_simd::{Simd, dispatch};

use super::kernel::{Effort, FULL_SWEEPS, Kernel, Standing};
use super::planes::Planes;
use super::stacks::Stacks;
use crate::grid::Cells;
use crate::solve::InstructionSet;
use crate::solve::classic::{Node, Search};
use crate::solve::simd::{LaneMask, MAX_LANES};

/// A search lends nodes to idle lanes once it has reached this many leaves. Before that it is most
/// likely on its way straight down to a solution, and help would be wasted.
pub(crate) const LEAVES_BEFORE_LENDING: u64 = 3;

/// The rounds between two uses of the crowded-triad rule, which costs half a sweep and seldom fires.
/// To cut off a whole subtree it must run in every round, and does while a search is suspicious.
const CROWDING_PERIOD: usize = 4;

/// Even in hard puzzles the first few guesses do not fail, and those are the ones to make with care.
const CAREFUL_ROUNDS: usize = 10;

/// The rounds between two reckonings of how far each search has gone.
const AUDIT_PERIOD: usize = 32;

/// What goes with a node that waits for a lane.
#[derive(Clone, Copy)]
struct Ticket {
    job: u32,
    /// Deduction has stalled and the branch cell is chosen, so the lane can start with a guess.
    stalled: bool,
}

struct Job {
    search: Search,
    /// The caller's name for the search.
    tag: usize,
    /// The lanes that work on it, plus its nodes that wait for a lane.
    holders: u32,
}

/// The lanes kernel and the searches in it. It is some 300 kB, so threads keep theirs for reuse.
pub(crate) struct Pool {
    isa: InstructionSet,
    kernel: Box<dyn Kernel>,
    /// What the last screen solved.
    solutions: Box<[Cells; MAX_LANES]>,
    stacks: Stacks,
    busy: LaneMask,
    /// The job of each busy lane.
    job_of: [u32; MAX_LANES],
    /// The nodes that wait for a lane, and in step with them their tickets.
    waiting: Vec<Node>,
    tickets: Vec<Ticket>,
    jobs: Vec<Job>,
    free_jobs: Vec<u32>,
    /// The jobs that have no holder left.
    released: Vec<u32>,
    rounds: usize,
    /// The sweeps in the next round.
    sweeps: usize,
    /// Some search has gone far without a solution, and may be wandering round a contradiction.
    suspicious: bool,
}

thread_local! {
    static SPARE: RefCell<Vec<Box<Pool>>> = const { RefCell::new(Vec::new()) };
}

impl Pool {
    /// A pool with no searches. Hand it to [`Pool::recycle`] when done.
    pub fn obtain(isa: InstructionSet) -> Box<Pool> {
        let spare = SPARE.try_with(|spare| spare.borrow_mut().pop()).ok().flatten();
        spare.filter(|pool| pool.isa == isa).unwrap_or_else(|| {
            Box::new(Pool {
                isa,
                kernel: dispatch!(isa.level(), simd => Planes::boxed(simd) as Box<dyn Kernel>),
                solutions: Box::new([[0; 81]; MAX_LANES]),
                stacks: Stacks::new(isa.lanes()),
                busy: LaneMask::default(),
                job_of: [0; MAX_LANES],
                waiting: Vec::new(),
                tickets: Vec::new(),
                jobs: Vec::new(),
                free_jobs: Vec::new(),
                released: Vec::new(),
                rounds: 0,
                sweeps: FULL_SWEEPS,
                suspicious: false,
            })
        })
    }

    /// Drops any searches, and keeps the memory for this thread's next call.
    pub fn recycle(mut self: Box<Pool>) {
        self.stacks.stop(mem::take(&mut self.busy));
        (self.rounds, self.sweeps, self.suspicious) = (0, FULL_SWEEPS, false);
        self.waiting.clear();
        self.tickets.clear();
        self.jobs.clear();
        self.free_jobs.clear();
        self.released.clear();
        // A thread that is shutting down has no next call.
        let _ = SPARE.try_with(|spare| spare.borrow_mut().push(self));
    }

    /// The number of lanes.
    pub fn width(&self) -> usize {
        self.isa.lanes()
    }

    /// The number of nodes that are in a lane or waiting for one.
    pub fn load(&self) -> usize {
        self.busy.len() + self.waiting.len()
    }

    /// Sweeps the first `count` of `clues`. Those that end neither solved nor dead become searches
    /// for `limit` solutions, with the tag `first_tag + lane`.
    pub fn screen(
        &mut self,
        clues: &[&Cells; MAX_LANES],
        count: usize,
        first_tag: usize,
        limit: u64,
    ) -> (Standing, &[Cells; MAX_LANES]) {
        let used = LaneMask::first(count);
        // In a full batch, rounds take over once they would be the cheaper way on. In a small one
        // the alternative is the single kernel, which is dearer.
        let worth = (count / 8).max(self.width() / 16);
        let standing = self.kernel.screen(clues, used, worth);
        if !(standing.solved & used).is_empty() {
            self.kernel.read_solutions(&mut self.solutions);
        }
        let open = used - standing.solved - standing.dead;
        if !open.is_empty() {
            // The other lanes' nodes all go to one place at the end.
            let scrap = self.waiting.len() + open.len();
            let mut places = [scrap as u32; MAX_LANES];
            for lane in open {
                places[lane] = self.tickets.len() as u32;
                let job = self.new_job(first_tag + lane, limit);
                self.tickets.push(Ticket { job, stalled: standing.stalled.contains(lane) });
            }
            self.waiting.resize(scrap + 1, Node::DEAD);
            self.kernel.read_nodes(&mut self.waiting, &places);
            self.waiting.pop();
        }
        (standing, &self.solutions)
    }

    /// Adds a search for `limit` solutions that starts from `root`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add(&mut self, tag: usize, root: Node, limit: u64) -> &mut Search {
        let job = self.new_job(tag, limit);
        self.waiting.push(root);
        self.tickets.push(Ticket { job, stalled: false });
        &mut self.jobs[job as usize].search
    }

    /// Gives all the lanes to `search` for some rounds, and says whether there is more to do. The
    /// pool keeps the open nodes between calls, and must hold no other search.
    pub fn advance(&mut self, search: &mut Search, rounds: usize) -> bool {
        if self.jobs.is_empty() {
            // The job's first holder is the caller, who never lets go.
            self.new_job(0, 0);
        }
        self.jobs[0].holders += search.open.len() as u32;
        self.suspicious = search.is_barren();
        self.waiting.append(&mut search.open);
        self.tickets.resize(self.waiting.len(), Ticket { job: 0, stalled: false });
        mem::swap(search, &mut self.jobs[0].search);
        for _ in 0..rounds {
            if self.load() > 0 && !self.jobs[0].search.is_satisfied() {
                self.round(u64::MAX);
            }
        }
        mem::swap(search, &mut self.jobs[0].search);
        self.load() > 0 && !search.is_satisfied()
    }

    /// Takes away the oldest node of every lane's stack, for another thread to search.
    #[cfg(feature = "parallel")]
    pub fn lend(&mut self, nodes: &mut Vec<Node>) {
        nodes.extend(self.busy.into_iter().filter_map(|lane| self.stacks.take_oldest(lane)));
    }

    /// Advances every lane by one node. A search that has reached `patience` leaves is released
    /// with its open nodes, so that it can have the lanes to itself.
    pub fn round(&mut self, patience: u64) {
        let crowded_triads = (self.rounds + 1).is_multiple_of(CROWDING_PERIOD);
        self.round_with(Effort { sweeps: self.sweeps, crowded_triads }, patience);
    }

    /// The same for searches that are nearly all short, and end in a solution.
    pub fn brisk_round(&mut self, patience: u64) {
        self.round_with(Effort { sweeps: 2, crowded_triads: false }, patience);
    }

    fn round_with(&mut self, mut effort: Effort, patience: u64) {
        self.fill_lanes();
        self.rounds += 1;
        effort.crowded_triads |= self.suspicious;
        let standing = self.kernel.round(&mut self.stacks, effort);
        // Where guesses seldom fail, it pays to guess sooner and deduce less.
        let [guesses, failures, solutions] =
            [standing.stalled, standing.dead, standing.solved].map(|it| (it & self.busy).len());
        self.sweeps = match guesses / (failures + 1) {
            _ if self.rounds < CAREFUL_ROUNDS => FULL_SWEEPS,
            ..5 => FULL_SWEEPS,
            // Among solutions, as in a count, a guess has much to finish.
            20.. if guesses > 3 * solutions => 1,
            _ => 2,
        };
        let (ended, shared) = dispatch!(self.isa.level(), simd => self.serve(simd, &standing));
        self.vacate(ended);
        if shared || self.rounds.is_multiple_of(AUDIT_PERIOD) {
            self.audit(patience);
        }
    }

    /// Records the solutions of a round, and moves every lane on. Returns the lanes that have
    /// nothing more to do, and whether a search that is now satisfied has other lanes too.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn serve<S: Simd>(&mut self, simd: S, standing: &Standing) -> (LaneMask, bool) {
        let (mut satisfied, mut shared) = (LaneMask::default(), false);
        let mut solved = standing.solved & self.busy;
        if let [Job { search, .. }] = &mut self.jobs[..]
            && search.record_unseen(solved.len())
        {
            solved = LaneMask::default();
        }
        for lane in solved {
            let Job { search, holders, .. } = &mut self.jobs[self.job_of[lane] as usize];
            search.record(
                #[inline(always)]
                || self.stacks.target(lane).solution(),
            );
            if search.is_satisfied() {
                satisfied.toggle(lane);
                shared |= *holders > 1;
            }
        }
        let ended = (standing.solved | standing.dead) & self.busy;
        (self.stacks.step(simd, standing.stalled & self.busy, ended) | satisfied, shared)
    }

    /// Frees the lanes of searches that are satisfied or out of patience.
    fn audit(&mut self, patience: u64) {
        let (mut satisfied, mut long) = (LaneMask::default(), LaneMask::default());
        self.suspicious = false;
        for lane in self.busy {
            let search = &mut self.jobs[self.job_of[lane] as usize].search;
            search.leaves += self.stacks.take_leaves(lane);
            self.suspicious |= search.is_barren();
        }
        for lane in self.busy {
            match &self.jobs[self.job_of[lane] as usize].search {
                search if search.is_satisfied() => satisfied.toggle(lane),
                search if search.leaves >= patience => long.toggle(lane),
                _ => {}
            }
        }
        self.vacate(satisfied);
        self.park(long);
    }

    /// Releases every search, with its open nodes.
    pub fn release_all(&mut self) {
        self.park(self.busy);
        while let Some((Ticket { job, .. }, node)) = self.tickets.pop().zip(self.waiting.pop()) {
            self.jobs[job as usize].search.open.push(node);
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
        let mut idle = (all - self.busy).into_iter();
        let kept = self.waiting.len().saturating_sub(self.width() - self.busy.len());
        let waiting = self.waiting[kept..].iter().zip(&self.tickets[kept..]);
        for ((node, &Ticket { job, stalled }), lane) in waiting.zip(&mut idle) {
            self.stacks.start(lane, node, stalled);
            self.job_of[lane] = job;
        }
        self.waiting.truncate(kept);
        self.tickets.truncate(kept);
        let mut lenders = self.busy;
        while !idle.rest().is_empty() && !lenders.is_empty() {
            lenders = lenders & dispatch!(self.isa.level(), simd => self.stacks.stacked(simd));
            for lender in lenders {
                let job = &mut self.jobs[self.job_of[lender] as usize];
                job.search.leaves += self.stacks.take_leaves(lender);
                if job.search.leaves < LEAVES_BEFORE_LENDING {
                    lenders.toggle(lender);
                    continue;
                }
                let Some(lane) = idle.next() else { break };
                job.holders += 1;
                self.stacks.lend(lender, lane);
                self.job_of[lane] = self.job_of[lender];
            }
        }
        self.busy = all - idle.rest();
    }

    /// Frees these lanes, and moves their nodes to their searches.
    fn park(&mut self, lanes: LaneMask) {
        for lane in lanes {
            let open = &mut self.jobs[self.job_of[lane] as usize].search.open;
            open.extend(std::iter::from_fn(|| self.stacks.take_oldest(lane)));
            open.push(self.stacks.current(lane));
        }
        self.vacate(lanes);
    }

    /// Frees these lanes, and drops their nodes.
    fn vacate(&mut self, lanes: LaneMask) {
        self.busy = self.busy - lanes;
        self.stacks.stop(lanes);
        for lane in lanes {
            self.jobs[self.job_of[lane] as usize].search.leaves += self.stacks.take_leaves(lane);
            self.let_go(self.job_of[lane]);
        }
    }

    #[inline]
    fn let_go(&mut self, job: u32) {
        let holders = &mut self.jobs[job as usize].holders;
        *holders -= 1;
        if *holders == 0 {
            self.released.push(job);
        }
    }

    /// A job with one holder.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new_job(&mut self, tag: usize, limit: u64) -> u32 {
        let Some(index) = self.free_jobs.pop() else {
            self.jobs.push(Job { search: Search::new(limit), tag, holders: 1 });
            return self.jobs.len() as u32 - 1;
        };
        let job = &mut self.jobs[index as usize];
        (job.tag, job.holders) = (tag, 1);
        job.search.restart(limit);
        index
    }
}
