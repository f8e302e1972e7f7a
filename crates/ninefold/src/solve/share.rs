//! One long search on several threads.
//!
//! Each thread has open nodes of its own. One that runs dry says so and waits; the others look up
//! between slices, and put their oldest nodes on a common pile.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use super::{Stopped, Watch};

/// One thread's part of a search.
pub(super) trait Hand {
    type Node: Send;
    /// What all threads have found.
    type Totals: Send;

    /// Searches for a moment, and says whether it has nodes left.
    fn advance(&mut self, watch: &Watch) -> bool;

    /// Adds what it has found since the last time, and says whether that is enough.
    fn report(&mut self, totals: &mut Self::Totals) -> bool;

    fn lend(&mut self, pile: &mut Vec<Self::Node>);

    fn adopt(&mut self, nodes: Vec<Self::Node>);
}

struct Common<'a, H: Hand> {
    totals: &'a mut H::Totals,
    pile: Vec<H::Node>,
    /// The threads that have nodes.
    working: usize,
    /// The threads that wait for the pile.
    hungry: usize,
    /// How the search ended, once it has.
    end: Option<Result<(), Stopped>>,
}

/// Finishes the search whose open nodes `first` has. `hire` makes each further hand, with none.
pub(super) fn finish<H: Hand>(
    first: &mut H,
    hire: impl Fn() -> H + Sync,
    totals: &mut H::Totals,
    threads: usize,
    watch: &Watch,
) -> Result<(), Stopped> {
    let common = Mutex::new(Common { totals, pile: Vec::new(), working: 1, hungry: 0, end: None });
    let changed = Condvar::new();
    // Several searches of a batch may be long at once, and must not each start a full crew.
    static HELPERS: AtomicUsize = AtomicUsize::new(0);
    let wanted = threads - 1;
    let helpers = wanted.saturating_sub(HELPERS.fetch_max(wanted, Ordering::Relaxed));
    let ended = thread::scope(|scope| {
        for _ in 0..helpers {
            // If the system has no thread to spare, the others do the work.
            let _ = thread::Builder::new()
                .spawn_scoped(scope, || work(&mut hire(), false, &common, &changed, watch));
        }
        work(first, true, &common, &changed, watch)
    });
    HELPERS.fetch_sub(helpers, Ordering::Relaxed);
    ended
}

fn work<H: Hand>(
    hand: &mut H,
    mut was_working: bool,
    common: &Mutex<Common<'_, H>>,
    changed: &Condvar,
    watch: &Watch,
) -> Result<(), Stopped> {
    loop {
        let working = hand.advance(watch);
        let watched = watch.check();
        let mut common = common.lock().unwrap_or_else(PoisonError::into_inner);
        common.working -= usize::from(was_working && !working);
        if hand.report(common.totals) || common.working == 0 && common.pile.is_empty() {
            common.end.get_or_insert(Ok(()));
        } else if watched.is_err() {
            common.end.get_or_insert(watched);
        } else if working && common.hungry > 0 && common.pile.is_empty() {
            hand.lend(&mut common.pile);
            changed.notify_all();
        }
        if !working {
            common.hungry += 1;
            common = changed
                .wait_while(common, |common| common.pile.is_empty() && common.end.is_none())
                .unwrap_or_else(PoisonError::into_inner);
            let rest = common.pile.len() - common.pile.len().div_ceil(common.hungry);
            hand.adopt(common.pile.split_off(rest));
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
