//! A long search on several threads, each with lanes of its own.

use super::super::found::Found;
use super::Crowd;
use super::nodes::Chunk;
use crate::solve::share::{self, Hand};
use crate::solve::{Stopped, Watch};

/// The rounds between two looks at the other threads.
const SLICE: usize = 4;

struct Member {
    crowd: Crowd,
    own: Found,
    limit: u64,
}

impl Crowd {
    pub(super) fn finish_together(
        &mut self,
        found: &mut Found,
        limit: u64,
        threads: usize,
        watch: &Watch,
    ) -> Result<(), Stopped> {
        let Crowd { plan, isa, guide, searched, foreseen, stack, .. } = self;
        let mut own = found.clone();
        (own.count, own.kept) = (0, Vec::new());
        let hire = || Member {
            crowd: Crowd {
                foreseen: *foreseen,
                ..Crowd::idle(plan, *isa, guide.clone(), searched.clone())
            },
            own: own.clone(),
            limit,
        };
        let mut first = hire();
        std::mem::swap(&mut first.crowd.stack, stack);
        share::finish(&mut first, hire, found, threads, watch)
    }
}

impl Hand for Member {
    type Node = Vec<Chunk>;
    type Totals = Found;

    fn advance(&mut self, watch: &Watch) -> bool {
        for _ in 0..SLICE {
            if !self.crowd.stack.is_empty() {
                self.crowd.reported_round(&mut self.own, watch);
            }
        }
        !self.crowd.stack.is_empty()
    }

    fn report(&mut self, totals: &mut Found) -> bool {
        totals.count += std::mem::take(&mut self.own.count);
        totals.kept.append(&mut self.own.kept);
        totals.kept.truncate(totals.room);
        totals.count >= self.limit
    }

    /// Every other node, so that each thread has some of every depth.
    fn lend(&mut self, pile: &mut Vec<Vec<Chunk>>) {
        let mut is_kept = false;
        self.crowd.stack.retain(|node| {
            is_kept = !is_kept;
            pile.extend((!is_kept).then(|| node.to_vec()));
            is_kept
        });
    }

    fn adopt(&mut self, nodes: Vec<Vec<Chunk>>) {
        nodes.iter().for_each(|node| self.crowd.stack.push(node));
    }
}
