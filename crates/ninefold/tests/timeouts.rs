//! An iterator's timeout is for its own work, and not for its caller's.

mod common;

use std::thread::sleep;
use std::time::Duration;

use common::*;
use ninefold::*;

const TIMEOUT: Duration = Duration::from_secs(1);

/// Takes some items, with a wait of the whole timeout before the first and after it.
fn dawdle<T>(
    items: impl Iterator<Item = Result<T, Stopped>>,
    count: usize,
) -> Result<usize, Stopped> {
    let mut items = items.take(count);
    sleep(TIMEOUT);
    items.next().unwrap()?;
    sleep(TIMEOUT);
    items.try_fold(1, |taken, item| item.map(|_| taken + 1))
}

#[test]
fn solutions_wait_for_their_caller() {
    for (size, count) in [(9, 50_000), (6, 20_000)] {
        let empty = Grid::empty(Shape::of_size(size).unwrap());
        assert_eq!(dawdle(Solver::new().timeout(TIMEOUT).solutions(&empty), count), Ok(count));
    }
}

#[test]
fn steps_wait_for_their_caller() {
    let chained =
        grid(".....42.74.2..3......65....3...7...991...5....57....1..6..8...4.4.2.....7......3.");
    assert_eq!(dawdle(Solver::new().timeout(TIMEOUT).steps(&chained).unwrap(), 30), Ok(30));
}
