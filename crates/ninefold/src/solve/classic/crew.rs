//! A long classic search on several threads, each with a pool of its own.

use super::lanes::{LEAVES_BEFORE_LENDING, Pool};
use super::search::SLICE;
use super::{Node, Search};
use crate::solve::settings::Settings;
use crate::solve::share::{self, Hand};
use crate::solve::{Stopped, Watch};

struct Member {
    pool: Box<Pool>,
    own: Search,
}

/// Finishes `search`, whose open nodes are in `pool`.
pub(super) fn finish(
    search: &mut Search,
    pool: &mut Box<Pool>,
    settings: &Settings<'_>,
    watch: &Watch,
) -> Result<(), Stopped> {
    let hire = || Member {
        pool: Pool::obtain(settings.isa),
        own: Search { leaves: LEAVES_BEFORE_LENDING, ..Search::new(u64::MAX) },
    };
    let mut first = hire();
    std::mem::swap(&mut first.pool, pool);
    share::finish(&mut first, hire, search, settings.threads, watch)
}

impl Hand for Member {
    type Node = Node;
    type Totals = Search;

    fn advance(&mut self, _: &Watch) -> bool {
        self.pool.advance(&mut self.own, SLICE)
    }

    fn report(&mut self, totals: &mut Search) -> bool {
        if totals.found == 0 {
            totals.first = self.own.first;
        }
        totals.found += std::mem::take(&mut self.own.found);
        totals.is_satisfied()
    }

    fn lend(&mut self, pile: &mut Vec<Node>) {
        self.pool.lend(pile);
    }

    fn adopt(&mut self, nodes: Vec<Node>) {
        self.own.open = nodes;
    }
}
