//! Ordered work on several threads.
//!
//! There is no pool and no thread with a fixed role. Each thread takes the next piece of work, does
//! it, and delivers whatever is next in order. Threads start only when there is work for them and
//! end with the call, so a small job pays for none and a forked process inherits none.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

/// More threads than this are never started.
pub const MAX_THREADS: usize = 1024;

/// The number of threads that a setting stands for: 0 is one for each core.
pub fn thread_count(setting: usize) -> usize {
    match setting {
        0 => thread::available_parallelism().map_or(1, NonZeroUsize::get),
        _ => setting,
    }
    .min(MAX_THREADS)
}

/// Calls `work` on blocks of items on up to `threads` threads, and `deliver` on the results in order.
///
/// `take(n)` returns the next block, of at most `n` items, or `None` at the end. Blocks start small
/// and grow up to `largest` items while they take little time, so that quick items make long
/// batches and slow ones are shared out evenly. The first error from `deliver` ends the run.
pub fn ordered<Block, Done: Send, Error: Send>(
    threads: usize,
    largest: usize,
    take: impl FnMut(usize) -> Option<Block> + Send,
    work: impl Fn(Block) -> Done + Sync,
    deliver: impl FnMut(Done) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let run = Run {
        threads,
        largest,
        source: Mutex::new(Source { take, taken: 0, ended: false, threads: 1 }),
        work,
        deliver: Mutex::new(deliver),
        order: Mutex::new(Order {
            ready: BTreeMap::new(),
            delivered: 0,
            failed: false,
            error: None,
        }),
        moved: Condvar::new(),
    };
    thread::scope(|scope| run.serve(scope));
    lock(&run.order).error.take().map_or(Ok(()), Err)
}

/// Joins the results of `work` on blocks of `items`, in order.
pub(crate) fn map_blocks<Item: Sync, Out: Send>(
    threads: usize,
    mut items: &[Item],
    work: impl Fn(&[Item]) -> Vec<Out> + Sync,
) -> Vec<Out> {
    let mut all = Vec::with_capacity(items.len());
    let take =
        |count: usize| items.split_off(..count.min(items.len())).filter(|block| !block.is_empty());
    let Ok(()) = ordered(threads, 16 * 1024, take, work, |mut done| {
        all.append(&mut done);
        Ok::<(), std::convert::Infallible>(())
    });
    all
}

/// The time that a block should take, for a thread that has been `busy` so long: long beside the
/// cost of starting and draining a batch, but short beside the whole run, so that all end together.
fn block_time(busy: Duration, threads: usize) -> Duration {
    const LONGEST: Duration = Duration::from_millis(80);
    if threads > 1 { (busy / 12).clamp(Duration::from_millis(4), LONGEST) } else { LONGEST }
}

/// How many finished blocks may wait for an earlier one, for each thread.
const BACKLOG: usize = 2;

struct Run<Take, Work, Deliver, Done, Error> {
    threads: usize,
    largest: usize,
    source: Mutex<Source<Take>>,
    work: Work,
    deliver: Mutex<Deliver>,
    order: Mutex<Order<Done, Error>>,
    moved: Condvar,
}

struct Source<Take> {
    take: Take,
    taken: usize,
    ended: bool,
    threads: usize,
}

struct Order<Done, Error> {
    ready: BTreeMap<usize, Done>,
    delivered: usize,
    failed: bool,
    error: Option<Error>,
}

impl<Block, Done, Error, Take, Work, Deliver> Run<Take, Work, Deliver, Done, Error>
where
    Done: Send,
    Error: Send,
    Take: FnMut(usize) -> Option<Block> + Send,
    Work: Fn(Block) -> Done + Sync,
    Deliver: FnMut(Done) -> Result<(), Error> + Send,
{
    fn serve<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let _guard = OnPanic(|| {
            lock(&self.order).failed = true;
            self.moved.notify_all();
        });
        let (mut size, mut busy) = (1, Duration::ZERO);
        loop {
            let mut source = lock(&self.source);
            let Some(block) = (!source.ended).then(|| (source.take)(size)).flatten() else {
                source.ended = true;
                return;
            };
            let number = source.taken;
            source.taken += 1;
            // A thread costs about this much to start.
            if source.threads < self.threads && busy > Duration::from_micros(50) && number > 0 {
                source.threads += 1;
                // If the system has no thread to spare, the others do the work.
                let _ = thread::Builder::new().spawn_scoped(scope, || self.serve(scope));
            }
            drop(source);

            let start = Instant::now();
            let done = (self.work)(block);
            let took = start.elapsed();
            busy += took;
            let growth = block_time(busy, self.threads).div_duration_f64(took).min(16.0);
            size = ((size as f64 * growth) as usize).clamp(1, self.largest.max(1));
            if !self.hand_in(number, done) {
                return;
            }
        }
    }

    /// Delivers all that is now in order, and says whether to go on.
    fn hand_in(&self, number: usize, done: Done) -> bool {
        let mut order = lock(&self.order);
        order.ready.insert(number, done);
        // `delivered` moves on only after a delivery, so one thread delivers at a time.
        while let (false, next) = (order.failed, order.delivered)
            && let Some(done) = order.ready.remove(&next)
        {
            drop(order);
            let result = lock(&self.deliver)(done);
            order = lock(&self.order);
            order.delivered += 1;
            order.failed |= result.is_err();
            order.error = result.err();
            self.moved.notify_all();
        }
        let full = |order: &mut Order<_, _>| {
            !order.failed && order.ready.len() >= BACKLOG * self.threads.max(1)
        };
        !self.moved.wait_while(order, full).unwrap_or_else(PoisonError::into_inner).failed
    }
}

/// A panic is passed on when the threads are joined, so a poisoned lock needs no second report.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps the other threads from waiting for a block that will never come.
struct OnPanic<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordered_work_stops_at_the_first_failed_delivery() {
        let (mut numbers, mut delivered) = (0.., Vec::new());
        let work = |number: u64| {
            thread::sleep(Duration::from_micros(number % 7 * 100));
            number
        };
        let result = ordered(
            4,
            1,
            |_| numbers.next(),
            work,
            |number| {
                delivered.push(number);
                if number == 200 { Err("full") } else { Ok(()) }
            },
        );
        assert_eq!(result, Err("full"));
        assert_eq!(delivered, Vec::from_iter(0..=200));
    }
}
