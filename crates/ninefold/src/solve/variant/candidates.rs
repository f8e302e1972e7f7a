//! The candidates of a variant that occur in some solution.

use super::search::{Glimpse, preferring};
use super::{Marks, Search, digits, knob};
use crate::grid::PuzzleRef;
use crate::grid::rules::Rules;
use crate::solve::candidates::Seen;
use crate::solve::settings::Settings;
use crate::solve::{Stopped, Watch};

pub(in crate::solve) fn candidates(
    puzzle: PuzzleRef<'_>,
    rules: &Rules,
    seen: &mut Seen,
    settings: &Settings<'_>,
    watch: &Watch,
) -> Result<(), Stopped> {
    let mut search = Search::new(puzzle, rules, settings.isa);
    let is_all = seen.add_all(|| search.next(watch), knob("STALE", 50) as usize)?;
    std::iter::from_fn(|| search.take()).for_each(|solution| _ = seen.add(&solution));
    if is_all || search.has_ended() {
        return Ok(());
    }
    let seen_in = |seen: &Seen, cell: usize| seen.0.sets()[cell].bits() as Marks;
    let mut open = search.root();
    // Most candidates are settled by a short search. The others then share the lanes.
    for cell in 0..open.len() {
        for digit in digits(open[cell] & !seen_in(seen, cell)) {
            let others = std::mem::replace(&mut open[cell], 1 << digit);
            search.restart(&open);
            let mut unseen_first = |cell, marks| preferring(marks, !seen_in(seen, cell));
            open[cell] = others;
            match search.glimpse(knob("GLIMPSE", 50000), &mut unseen_first) {
                Glimpse::Solution(solution) => _ = seen.add(&solution),
                Glimpse::Nothing => open[cell] &= !(1 << digit),
                Glimpse::Undecided => {}
            }
        }
        watch.check()?;
    }
    if (0..open.len()).all(|cell| open[cell] == seen_in(seen, cell)) {
        return Ok(());
    }
    search.cover(&open, seen, watch)
}
