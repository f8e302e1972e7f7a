//! Unique rectangles and loops.
//!
//! Take a loop of cells that enters each of its houses twice. If those cells held only the digits a
//! and b, the two could swap all the way round, and the puzzle would have two solutions. So some
//! cell of the loop holds one of its extra digits. The four types draw on that in different ways.

use std::fmt;
use std::ops::ControlFlow;

use super::Packing;
use crate::logic::board::Board;
use crate::logic::finding::{Effect, Pattern, Reason};
use crate::logic::houses::{HouseId, common_peers};
use crate::logic::prose::{all, any, cells, digit, digits, seen, used_up};
use crate::logic::sets::{CellSet, MarkSet, Nine};
use crate::logic::{Finding, Technique};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loop {
    cells: CellSet,
    pair: Nine,
    extra_cells: CellSet,
    extra_digits: Nine,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// Type 1.
    OneExtraCell,
    /// Type 2.
    OneExtraDigit,
    /// Type 3: the two extra cells act as one, and make a subset with `others`.
    Naked {
        house: HouseId,
        others: CellSet,
        digits: Nine,
    },
    Hidden {
        house: HouseId,
        others: CellSet,
        digits: Nine,
    },
    /// Type 4: in `house`, one digit of the pair fits only in the two extra cells.
    Locked {
        house: HouseId,
        digit: usize,
    },
}

/// A path that may become a loop.
#[derive(Clone, Copy, Default)]
struct Walk {
    cells: CellSet,
    length: usize,
    extra_cells: usize,
    /// The houses of its odd cells, and of its even ones, as bits. A loop has one of each in a house.
    sides: [u32; 2],
    /// The extra digits of every cell that was looked at, on the path or not. That misses some loops
    /// of type 2, which the scale misses too.
    seen_extras: Nine,
}

struct LoopWalk<'a> {
    board: &'a Board,
    pair: Nine,
    /// The cells that hold both digits.
    holders: CellSet,
    /// Those of them that could lie on a loop.
    core: CellSet,
    start: usize,
    /// The unrounded rating and the type of the best step so far.
    best: Option<((f64, u8), Finding)>,
}

pub fn find(board: &Board) -> Option<Finding> {
    let mut best = None;
    for start in board.by_count()[1].iter() {
        let pair = board.digits(start);
        let holders = pair.iter().fold(CellSet::ALL, |cells, digit| cells & board.cells(digit));
        let mut search = LoopWalk { board, pair, holders, core: CellSet::EMPTY, start, best };
        search.survey(start, 0, Walk::default());
        if !search.core.is_empty() {
            search.extend(start, Walk::default(), None);
        }
        best = search.best;
    }
    best.map(|(_, step)| step)
}

impl LoopWalk<'_> {
    /// The walk with `cell` added to one side, unless that side has a cell in one of its houses.
    fn with(&self, mut walk: Walk, cell: usize, side: usize) -> Option<Walk> {
        let houses = HouseId::bits_around(cell);
        if walk.sides[side] & houses != 0 {
            return None;
        }
        walk.sides[side] |= houses;
        walk.cells = walk.cells | CellSet::of(cell);
        walk.length += 1;
        walk.extra_cells += usize::from(self.board.digits(cell) != self.pair);
        Some(walk)
    }

    /// Adds to the core each set of cells that could be a loop. Unlike a path, it goes straight to a
    /// house that needs its second cell, so it seldom has a choice.
    fn survey(&mut self, cell: usize, side: usize, walk: Walk) {
        let Some(mut walk) = self.with(walk, cell, side) else { return };
        walk.seen_extras = walk.seen_extras | (self.board.digits(cell) - self.pair);
        if walk.extra_cells > 2 && walk.seen_extras.is_plural() {
            return;
        }
        let Some(house) = HouseId::each(walk.sides[0] ^ walk.sides[1]).next() else {
            return self.core = self.core | walk.cells;
        };
        for next in ((house.set() & self.holders) - walk.cells).iter() {
            self.survey(next, (walk.sides[0] >> house.index() & 1) as usize, walk);
        }
    }

    /// Follows paths in the scale's own order, which decides what is found first, and at all.
    fn extend(&mut self, cell: usize, walk: Walk, via: Option<HouseId>) {
        let Some(mut walk) = self.with(walk, cell, walk.length % 2) else { return };
        let houses = HouseId::around(cell);
        for house in houses.into_iter().filter(|&house| Some(house) != via) {
            for next in ((house.set() & self.holders) - CellSet::of(cell)).iter() {
                if !walk.cells.has(next) {
                    let extras = self.board.digits(next) - self.pair;
                    walk.seen_extras = walk.seen_extras | extras;
                    if self.core.has(next)
                        && (extras.is_empty()
                            || walk.extra_cells < 2
                            || walk.seen_extras.len() == 1)
                    {
                        self.extend(next, walk, Some(house));
                    }
                } else if next == self.start && walk.sides[0] == walk.sides[1] {
                    self.close(walk.cells);
                }
            }
        }
    }

    fn close(&mut self, cells: CellSet) {
        let (board, pair) = (self.board, self.pair);
        let extra_cells: CellSet =
            cells.iter().filter(|&cell| board.digits(cell) != pair).collect();
        let extra_digits = board.digits_among(extra_cells) - pair;
        let it = Loop { cells, pair, extra_cells, extra_digits, kind: Kind::OneExtraCell };
        let mut offer = |kind, removed| offer(&mut self.best, Loop { kind, ..it }, removed);
        match (extra_cells.len(), extra_digits.len()) {
            (1, _) => offer(Kind::OneExtraCell, board.marks_in(extra_cells, pair)),
            (_, 1) => {
                offer(Kind::OneExtraDigit, board.marks_in(common_peers(extra_cells), extra_digits))
            }
            (2, _) => it.subsets(board, &mut offer),
            _ => {}
        }
        if extra_cells.len() == 2 {
            let locked = pair.iter().find_map(|digit| {
                let locks = |house: &HouseId| board.cells(digit) & house.set() == extra_cells;
                Some((HouseId::holding(extra_cells).find(locks)?, digit))
            });
            if let Some((house, digit)) = locked {
                let removed = board.marks_in(extra_cells, pair - Nine::of(digit));
                offer(Kind::Locked { house, digit }, removed);
            }
        }
    }
}

fn offer(best: &mut Option<((f64, u8), Finding)>, it: Loop, removed: MarkSet) {
    let (number, surcharge) = match it.kind {
        Kind::OneExtraCell => (1, 0),
        Kind::OneExtraDigit => (2, 0),
        Kind::Naked { digits, .. } => (3, digits.len() - 1),
        Kind::Hidden { digits, .. } => (3, digits.len() - 2),
        Kind::Locked { .. } => (4, 0),
    };
    // The scale compares these sums before it rounds them, so the order of the terms breaks ties.
    let (technique, base) = match it.cells.len() {
        4 => (Technique::UniqueRectangle, 4.5),
        6 => (Technique::UniqueLoop, 4.5 + 0.1),
        8 => (Technique::UniqueLoop, 4.5 + 0.2),
        _ => (Technique::UniqueLoop, 4.5 + 0.3 + 0.2),
    };
    let rank = (base + surcharge as f64 * 0.1, number);
    if best.as_ref().is_none_or(|(best, _)| rank < *best)
        && let Some(effect) = Effect::remove_any(removed)
    {
        let tenths = (rank.0 * 10.0).round() as usize;
        *best =
            Some((rank, Finding::new(technique, effect, Reason::Loop(Box::new(it))).rated(tenths)));
    }
}

impl Loop {
    /// Offers every step of type 3.
    fn subsets(&self, board: &Board, offer: &mut impl FnMut(Kind, MarkSet)) {
        let shared =
            self.extra_cells.iter().fold(self.extra_digits, |both, cell| both & board.digits(cell));
        for room in self.extra_digits.len()..=4 {
            for house in HouseId::holding(self.extra_cells) {
                let own = house.places(self.extra_cells);
                if board.empties(house) >= 2 * room {
                    let packing = Packing { items: &board.digits_across(house), room };
                    let among = packing.plural() - own;
                    let _ = packing.each(among, room - 1, shared, &mut |places, digits| {
                        if self.extra_digits.within(digits) {
                            let others = house.at(places);
                            let rest = house.set() - others - self.extra_cells;
                            offer(
                                Kind::Naked { house, others, digits },
                                board.marks_in(rest, digits),
                            );
                        }
                        ControlFlow::<()>::Continue(())
                    });
                }
                if board.empties(house) > 2 * room {
                    let items = &board.places(house).map(|places| places - own);
                    let held =
                        self.pair.iter().fold(Nine::EMPTY, |held, digit| held | items[digit]);
                    let among = Nine::filter(items, |places| !places.is_empty())
                        - self.pair
                        - self.extra_digits;
                    let packing = Packing { items, room: room - 1 };
                    let _ = packing.each(among, room - 2, held, &mut |further, places| {
                        let (others, digits) = (house.at(places), further | self.pair);
                        let removed = board.marks_in(others, Nine::ALL - digits);
                        offer(Kind::Hidden { house, others, digits }, removed);
                        ControlFlow::<()>::Continue(())
                    });
                }
            }
        }
    }
}

impl Pattern for Loop {
    fn houses(&self) -> Vec<HouseId> {
        match self.kind {
            Kind::OneExtraCell | Kind::OneExtraDigit => Vec::new(),
            Kind::Naked { house, .. } | Kind::Hidden { house, .. } | Kind::Locked { house, .. } => {
                vec![house]
            }
        }
    }

    fn parts(&self) -> (CellSet, Nine) {
        match self.kind {
            Kind::Naked { others, digits, .. } | Kind::Hidden { others, digits, .. } => {
                (self.cells | others, self.pair | digits)
            }
            Kind::OneExtraDigit => (self.cells, self.pair | self.extra_digits),
            Kind::OneExtraCell | Kind::Locked { .. } => (self.cells, self.pair),
        }
    }

    fn argue(&self, removed: &MarkSet, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "If {} held only {}, the two digits could swap, giving a second solution. ",
            all(cells(self.cells)),
            all(digits(self.pair))
        )?;
        let (extra_cells, extras) = (all(cells(self.extra_cells)), any(digits(self.extra_digits)));
        match self.kind {
            Kind::OneExtraCell => write!(f, "Only {extra_cells} can hold anything else."),
            Kind::OneExtraDigit => {
                let seen = seen(self.extra_cells, self.extra_digits.first(), removed.cells());
                write!(f, "To avoid that, {seen}.")
            }
            Kind::Naked { house, others, digits: set } => {
                write!(f, "One of {extra_cells} must be {extras}. {}", used_up(others, set, house))
            }
            Kind::Hidden { house, others, digits: set } => write!(
                f,
                "At most one of {extra_cells} is {}. In {house}, the digits {} fit only in that one \
                 and in {others}, so they fill {others}.",
                any(digits(self.pair)),
                all(digits(set)),
                others = all(cells(others))
            ),
            Kind::Locked { house, digit: locked } => write!(
                f,
                "In {house}, one of {extra_cells} has to be {}, so the other must be {extras}.",
                digit(locked)
            ),
        }
    }
}
