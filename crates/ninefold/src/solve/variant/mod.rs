//! The engine for variants: any rules, on any grid up to 16×16.
//!
//! Every rule comes down to a few *terms*: cells that differ, a sum, a relation, or a state machine.
//! Cells that differ simply *see* each other, as those of a house do. Each other term is compiled to a
//! [`diagram`], a layered graph whose paths are the ways to fill its cells. One propagator then serves
//! them all: a candidate stays only if it lies on a path that uses nothing but candidates.
//!
//! ```text
//! rules → terms → model: houses, who sees whom, diagrams       (model, diagram, pairs, leftovers)
//! search one node at a time, for a fraction of a millisecond    (single)
//! if that does not finish, begin again with hundreds at a time  (lanes)
//! ```
//!
//! The idea of propagating through decision diagrams is that of Cheng and Yap's MDD constraints, and of
//! Pesant's `regular` constraint.

mod allowance;
mod board;
mod candidates;
mod cells;
mod core;
mod diagram;
mod foresight;
mod found;
mod lanes;
mod leftovers;
mod model;
mod pairs;
mod search;
mod single;

pub(crate) use self::allowance::{Allowance, leftover_sums};
pub(super) use self::candidates::candidates;
pub(crate) use self::cells::{CellSet, Set};
pub(super) use self::core::core;
pub(crate) use self::foresight::Foresight;
pub(crate) use self::search::{Search, nearest_to};
pub(crate) use self::single::Glimpse;
use super::outcome::Ending;
use super::settings::Settings;
use super::{Estimate, InstructionSet, Stopped, Watch};
use crate::grid::PuzzleRef;
use crate::grid::rules::Rules;

/// The candidates of a cell: bit 0 stands for the digit 1.
pub(crate) type Marks = u16;

/// Searches to the end, or until `limit` solutions are found.
#[inline(never)]
pub(super) fn search<E: Ending>(
    puzzle: PuzzleRef<'_>,
    rules: &Rules,
    limit: u64,
    settings: &Settings<'_>,
) -> E {
    let mut search = Search::new(puzzle, rules, settings.isa);
    match search.count(limit, settings.threads(), &settings.watch()) {
        Ok(found) => {
            E::new(puzzle, limit, found, || search.take().unwrap_or_else(|| puzzle.givens()))
        }
        Err(why) => E::stopped(why),
    }
}

/// Guesses the number of solutions.
pub(super) fn estimate(
    puzzle: PuzzleRef<'_>,
    rules: &Rules,
    isa: InstructionSet,
    watch: &Watch,
) -> Result<Estimate, Stopped> {
    Search::new(puzzle, rules, isa).estimate(watch)
}

/// What a puzzle's start allows in each cell.
pub(crate) fn marks_of(puzzle: PuzzleRef<'_>) -> Vec<Marks> {
    puzzle.candidates().sets().iter().map(|set| set.bits() as Marks).collect()
}

/// The marks of a cell that may hold any of so many digits.
#[inline(always)]
fn all_marks(size: usize) -> Marks {
    Marks::MAX >> (16 - size)
}

/// The digits of some marks, counted from 0.
#[inline(always)]
fn digits(mut marks: Marks) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let digit = (marks != 0).then(|| marks.trailing_zeros() as usize)?;
        marks &= marks - 1;
        Some(digit)
    })
}

/// The number of some marks. Plain x86-64 has no instruction for it.
#[inline(always)]
fn count(marks: Marks) -> usize {
    static COUNTS: [u8; 256] = table!(256, |it| it.count_ones() as u8);
    usize::from(COUNTS[usize::from(marks & 255)] + COUNTS[usize::from(marks >> 8)])
}

#[inline(always)]
fn is_single(marks: Marks) -> bool {
    marks & marks.wrapping_sub(1) == 0
}
