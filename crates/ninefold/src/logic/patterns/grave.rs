//! The bivalue universal grave (BUG).
//!
//! Suppose that every empty cell has two candidates, and every digit two places in each house that
//! lacks it. Then the candidates that one solution leaves over are a second solution. So where a few
//! extra candidates are all that keep a grid from that state, one of them is true.

use std::fmt;

use arrayvec::ArrayVec;

use super::{Packing, found};
use crate::logic::board::Board;
use crate::logic::finding::{Effect, Pattern, Reason};
use crate::logic::houses::{BOXES, COLUMNS, HouseId, ROWS, common_peers, peers_in_order};
use crate::logic::prose::{all, any, cell, cells, digit, digits, placings, seen, used_up};
use crate::logic::sets::{CellSet, MarkSet, Nine};
use crate::logic::{Finding, Technique};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grave {
    extras: Box<MarkSet>,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// Types 1 and 2: the extras are in one cell, or are one digit.
    Alike,
    /// Type 3: the cells with extras act as one, and make a naked subset with `others`.
    Naked { house: HouseId, others: CellSet, digits: Nine },
    /// Type 4: in `house`, `digit` fits only in the two cells with extras.
    Locked { house: HouseId, digit: usize },
}

/// The extra candidates, and the first cell that was found to have one.
fn extras(board: &Board) -> Option<(MarkSet, usize)> {
    let crowded = board.open() - board.by_count()[1];
    let (mut extras, mut first) = (MarkSet::EMPTY, None);
    for house in [BOXES, ROWS, COLUMNS].into_iter().flat_map(|kind| kind..kind + 9) {
        let house = HouseId::new(house);
        for digit in Nine::filter(&board.places(house), |places| places.len() > 2).iter() {
            let suspects = board.cells(digit) & house.set() & crowded;
            if suspects.is_empty() {
                return None;
            } else if !suspects.is_plural() {
                extras.add(suspects, Nine::of(digit));
                first = first.or(Some(suspects.first()));
            }
        }
    }
    let rest = board.marks() - extras;
    let is_paired =
        |plane: &CellSet| HouseId::all().all(|house| matches!((*plane & house.set()).len(), 0 | 2));
    let is_grave = extras.cells() == crowded
        && crowded.iter().all(|cell| rest.digits_in(cell).len() == 2)
        && rest.0.iter().all(is_paired);
    Some((extras, first.filter(|_| is_grave)?))
}

pub fn find(board: &Board) -> Option<Finding> {
    let (extras, first) = extras(board)?;
    let (cells, extra_digits) = (extras.cells(), extras.digits());
    let step = |tenths, kind, removed| {
        let reason = Reason::Grave(Grave { extras: Box::new(extras), kind });
        Some(Finding::new(Technique::Bug, Effect::remove_any(removed)?, reason).rated(tenths))
    };
    let others = board.marks_in(cells, Nine::ALL) - extras;
    if !cells.is_plural() {
        return step(56, Kind::Alike, others);
    }
    let seers = common_peers(cells);
    let locked = || {
        let house = HouseId::holding(cells).next().filter(|_| cells.len() == 2)?;
        let shared = cells.iter().fold(Nine::ALL - extra_digits, |both, c| both & board.digits(c));
        let digit = shared.iter().next().filter(|_| !shared.is_plural())?;
        step(57, Kind::Locked { house, digit }, others - MarkSet::product(cells, shared))
    };
    if !extra_digits.is_plural() {
        return step(57, Kind::Alike, board.marks_in(seers, extra_digits)).or_else(locked);
    }
    let naked_in = |house: HouseId| {
        let rest: ArrayVec<usize, 9> = peers_in_order(first, seers & house.set()).collect();
        let items: ArrayVec<Nine, 9> = rest.iter().map(|&cell| board.digits(cell)).collect();
        (2..=rest.len().min(6)).find_map(|room| {
            let packing = Packing { items: &items, room };
            let search =
                packing.each(packing.plural(), room - 1, Nine::EMPTY, &mut |chosen, digits| {
                    let others: CellSet = chosen.iter().map(|index| rest[index]).collect();
                    let removed = board.marks_in((seers & house.set()) - others, digits);
                    let step = step(56 + room, Kind::Naked { house, others, digits }, removed);
                    found(step.filter(|_| extra_digits.within(digits)))
                });
            search.break_value()
        })
    };
    locked().or_else(|| HouseId::holding(cells).find_map(naked_in))
}

impl Pattern for Grave {
    fn houses(&self) -> Vec<HouseId> {
        match self.kind {
            Kind::Alike => Vec::new(),
            Kind::Naked { house, .. } | Kind::Locked { house, .. } => vec![house],
        }
    }

    fn parts(&self) -> (CellSet, Nine) {
        let (cells, extras) = (self.extras.cells(), self.extras.digits());
        match self.kind {
            Kind::Alike => (cells, extras),
            Kind::Naked { others, digits, .. } => (cells | others, digits),
            Kind::Locked { digit, .. } => (cells, extras | Nine::of(digit)),
        }
    }

    fn argue(&self, removed: &MarkSet, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Without {}, each empty cell would have two candidates, and each digit two places in \
             every house that lacks it. Such a grid never has just one solution, so ",
            all(placings(&self.extras)),
        )?;
        let (holders, extras) = (self.extras.cells(), self.extras.digits());
        match self.kind {
            Kind::Alike if holders.is_plural() => {
                write!(f, "{}.", seen(holders, extras.first(), removed.cells()))
            }
            Kind::Alike => write!(f, "{} is {}.", cell(holders.first()), any(digits(extras))),
            Kind::Naked { house, others, digits: set } => write!(
                f,
                "one of {} must be {}. {}",
                all(cells(holders)),
                any(digits(extras)),
                used_up(others, set, house)
            ),
            Kind::Locked { house, digit: locked } => write!(
                f,
                "one of those candidates is true. The other cell must be {}, which fits nowhere \
                 else in {house}.",
                digit(locked)
            ),
        }
    }
}
