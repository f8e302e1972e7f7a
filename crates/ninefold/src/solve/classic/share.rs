//! One long search on several threads.
//!
//! Each thread has a pool of its own. One that runs dry says so and waits; the others look up
//! between slices, and put the oldest node of each lane's stack on a common pile.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use super::lanes::{LEAVES_BEFORE_LENDING, Pool};
use super::search::SLICE;
use super::{Node, Search};
use crate::solve::Stopped;
use crate::solve::settings::Settings;
use crate::solve::stop::Watch;

struct Common<'a> {
    /// The totals of all threads.
    search: &'a mut Search,
    pile: Vec<Node>,
    /// The threads that have nodes.
    working: usize,
    /// The threads that wait for the pile.
    hungry: usize,
    /// How the search ended, once it has.
    end: Option<Result<(), Stopped>>,
}

/// Finishes `search`, whose open nodes are in `pool`.
pub(super) fn finish(
    search: &mut Search,
    pool: &mut Pool,
    settings: &Settings<'_>,
    watch: &Watch,
) -> Result<(), Stopped> {
    let common = Mutex::new(Common { search, pile: Vec::new(), working: 1, hungry: 0, end: None });
    let changed = Condvar::new();
    // Several searches of a batch may be long at once, and must not each start a full crew.
    static HELPERS: AtomicUsize = AtomicUsize::new(0);
    let wanted = settings.threads - 1;
    let helpers = wanted.saturating_sub(HELPERS.fetch_max(wanted, Ordering::Relaxed));
    let ended = thread::scope(|scope| {
        for _ in 0..helpers {
            // If the system has no thread to spare, the others do the work.
            let _ = thread::Builder::new().spawn_scoped(scope, || {
                work(&mut Pool::obtain(settings.isa), &common, &changed, watch)
            });
        }
        work(pool, &common, &changed, watch)
    });
    HELPERS.fetch_sub(helpers, Ordering::Relaxed);
    ended
}

fn work(
    pool: &mut Pool,
    common: &Mutex<Common<'_>>,
    changed: &Condvar,
    watch: &Watch,
) -> Result<(), Stopped> {
    let mut own = Search { leaves: LEAVES_BEFORE_LENDING, ..Search::new(u64::MAX) };
    let mut was_working = pool.load() > 0;
    loop {
        let working = pool.advance(&mut own, SLICE);
        let watched = watch.check();
        let mut common = common.lock().unwrap_or_else(PoisonError::into_inner);
        if common.search.found == 0 {
            common.search.first = own.first;
        }
        common.search.found += std::mem::take(&mut own.found);
        common.working -= usize::from(was_working && !working);
        if common.search.is_satisfied() || common.working == 0 && common.pile.is_empty() {
            common.end.get_or_insert(Ok(()));
        } else if watched.is_err() {
            common.end.get_or_insert(watched);
        } else if working && common.hungry > 0 && common.pile.is_empty() {
            pool.lend(&mut common.pile);
            changed.notify_all();
        }
        if !working {
            common.hungry += 1;
            common = changed
                .wait_while(common, |common| common.pile.is_empty() && common.end.is_none())
                .unwrap_or_else(PoisonError::into_inner);
            let rest = common.pile.len() - common.pile.len().div_ceil(common.hungry);
            own.open = common.pile.split_off(rest);
            common.hungry -= 1;
            common.working += 1;
        }
        if let Some(end) = common.end {
            changed.notify_all();
            return end;
        }
        was_working = true;
    }
}
