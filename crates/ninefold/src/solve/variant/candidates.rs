//! The candidates of a variant that occur in some solution.

use super::search::preferring;
use super::{Glimpse, Marks, Search, digits};
use crate::grid::PuzzleRef;
use crate::grid::rules::Rules;
use crate::solve::candidates::Seen;
use crate::solve::settings::Settings;
use crate::solve::{Stopped, Watch};

/// The solutions that may show nothing new before each candidate gets a search of its own.
const STALE_SOLUTIONS: usize = 50;

/// The work of such a search, and how many may run out of it before the lanes take over the rest.
const GLIMPSE_WORK: i64 = 80_000;
const MOST_UNDECIDED: usize = 5;

pub(in crate::solve) fn candidates(
    puzzle: PuzzleRef<'_>,
    rules: &Rules,
    seen: &mut Seen,
    settings: &Settings<'_>,
    watch: &Watch,
) -> Result<(), Stopped> {
    let mut search = Search::new(puzzle, rules, settings.isa);
    let is_all = seen.add_all(|| search.next(watch), STALE_SOLUTIONS)?;
    std::iter::from_fn(|| search.take()).for_each(|solution| _ = seen.add(&solution));
    if is_all || search.has_ended() {
        return Ok(());
    }
    let seen_in = |seen: &Seen, cell: usize| seen.0.sets()[cell].bits() as Marks;
    let single = search.rewound();
    let (mut open, mut undecided) = (single.marks().to_vec(), 0);
    // Most candidates are settled by a short search. The others then share the lanes.
    for cell in 0..open.len() {
        for digit in digits(open[cell]) {
            if undecided == MOST_UNDECIDED || open[cell] & !seen_in(seen, cell) & 1 << digit == 0 {
                continue;
            }
            single.suppose(cell, 1 << digit, false);
            let mut unseen_first = |cell, marks| preferring(marks, !seen_in(seen, cell));
            match single.glimpse(GLIMPSE_WORK, &mut unseen_first) {
                Glimpse::Solution(solution) => _ = seen.add(&solution),
                Glimpse::Nothing => {
                    single.suppose(cell, !(1 << digit), true);
                    open.copy_from_slice(single.marks());
                }
                Glimpse::Undecided => undecided += 1,
            }
        }
        watch.check()?;
    }
    if (0..open.len()).all(|cell| open[cell] == seen_in(seen, cell)) {
        return Ok(());
    }
    search.cover(&open, seen, watch)
}
