//! Aligned pair and triple exclusion.
//!
//! List the ways to fill two or three cells. Strike out a way that repeats a digit in a house, or
//! that uses up every candidate of an *excluder*: a small cell that sees them all. A candidate that
//! is in no way that is left is false.

use std::fmt;

use arrayvec::ArrayVec;

use crate::logic::board::Board;
use crate::logic::houses::{HouseId, peers, peers_in_order};
use crate::logic::prose::{all, any, cells};
use crate::logic::sets::{CellSet, MarkSet, Nine};
use crate::logic::step::{Effect, Pattern, Reason};
use crate::logic::{Step, Technique};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Aligned {
    cells: CellSet,
    excluders: CellSet,
    digits: Nine,
}

/// The first step that `test` finds for two empty cells and the two or more excluders they share.
fn scan_pairs(
    board: &Board,
    small: CellSet,
    mut test: impl FnMut(usize, usize, CellSet) -> Option<Step>,
) -> Option<Step> {
    let mut earlier = CellSet::EMPTY;
    for second in board.open().iter() {
        let own = small & peers(second);
        let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
        for excluder in own.iter() {
            (once, twice) = (once | peers(excluder), twice | once & peers(excluder));
        }
        for first in (twice & earlier).iter() {
            if let Some(step) = test(first, second, own & peers(first)) {
                return Some(step);
            }
        }
        earlier = earlier | CellSet::of(second);
    }
    None
}

pub fn pair(board: &Board) -> Option<Step> {
    scan_pairs(board, board.by_count()[1], |first, second, excluders| {
        exclude(board, Technique::AlignedPair, &[first, second], excluders)
    })
}

pub fn triple(board: &Board) -> Option<Step> {
    let [_, pairs, triples] = board.by_count();
    let small = pairs | triples;
    scan_pairs(board, small, |first, second, shared| {
        let thirds = small - CellSet::of(first) - CellSet::of(second);
        let in_order =
            peers_in_order(first, thirds).chain(peers_in_order(second, thirds - peers(first)));
        in_order.filter(|&third| (shared & peers(third)).is_plural()).find_map(|third| {
            exclude(board, Technique::AlignedTriple, &[first, second, third], shared & peers(third))
        })
    })
}

fn exclude(board: &Board, technique: Technique, base: &[usize], shared: CellSet) -> Option<Step> {
    let cells: CellSet = base.iter().copied().collect();
    let digits = board.digits_among(cells);
    let excluders: CellSet = shared.iter().filter(|&c| board.digits(c).within(digits)).collect();
    // Whatever follows within one house, the subsets have found.
    if excluders.is_empty() || HouseId::holding(cells | excluders).next().is_some() {
        return None;
    }
    let banned: ArrayVec<Nine, 13> = excluders.iter().map(|cell| board.digits(cell)).collect();
    let mut unsupported = [Nine::EMPTY; 3];
    for (left, &cell) in unsupported.iter_mut().zip(base) {
        *left = board.digits(cell);
    }
    Ways { board, base, banned: &banned }.support(&mut ArrayVec::new(), &mut unsupported);
    let mut removed = MarkSet::EMPTY;
    for (&cell, digits) in base.iter().zip(unsupported) {
        removed.add(CellSet::of(cell), digits);
    }
    let aligned = Aligned { cells, excluders, digits };
    Some(Step::new(technique, Effect::remove_any(removed)?, Reason::Aligned(aligned)))
}

struct Ways<'a> {
    board: &'a Board,
    base: &'a [usize],
    /// The candidates of each excluder.
    banned: &'a [Nine],
}

impl Ways<'_> {
    /// Takes the digits of every way that begins with `chosen` out of `unsupported`.
    fn support(&self, chosen: &mut ArrayVec<Nine, 3>, unsupported: &mut [Nine; 3]) {
        let cell = self.base[chosen.len()];
        let (mut allowed, mut used) = (self.board.digits(cell), Nine::EMPTY);
        for (&digit, &earlier) in chosen.iter().zip(self.base) {
            used = used | digit;
            allowed = if peers(cell).has(earlier) { allowed - digit } else { allowed };
        }
        for &banned in self.banned {
            allowed = if (banned - used).is_plural() { allowed } else { allowed - (banned - used) };
        }
        if chosen.len() + 1 < self.base.len() {
            for digit in allowed.iter() {
                chosen.push(Nine::of(digit));
                self.support(chosen, unsupported);
                chosen.pop();
            }
        } else if !allowed.is_empty() {
            for (left, &digits) in unsupported.iter_mut().zip(chosen.iter().chain([&allowed])) {
                *left = *left - digits;
            }
        }
    }
}

impl Pattern for Aligned {
    fn houses(&self) -> Vec<HouseId> {
        Vec::new()
    }

    fn parts(&self) -> (CellSet, Nine) {
        (self.cells | self.excluders, self.digits)
    }

    fn argue(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "List the ways to fill {}, and strike out those that repeat a digit in a house or leave \
             no digit for {}. Not every candidate is in a way that remains.",
            all(cells(self.cells)),
            any(cells(self.excluders))
        )
    }
}
