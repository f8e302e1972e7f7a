//! Aligned pair and triple exclusion.
//!
//! List the ways to fill two or three cells. Strike out a way that repeats a digit in a house, or
//! that uses up every candidate of an *excluder*: a small cell that sees them all. A candidate that
//! is in no way that is left is false.

use std::fmt;

use arrayvec::ArrayVec;

use crate::logic::board::Board;
use crate::logic::finding::{Effect, Pattern, Reason};
use crate::logic::houses::{HouseId, peers, peers_in_order};
use crate::logic::prose::{all, any, cells, placings};
use crate::logic::sets::{CellSet, MarkSet, Nine};
use crate::logic::{Finding, Technique};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Aligned {
    cells: CellSet,
    excluders: CellSet,
    digits: Nine,
}

/// The cells that see two or more of `cells`.
fn seeing_two(cells: CellSet) -> CellSet {
    let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
    for seen in cells.iter().map(peers) {
        (once, twice) = (once | seen, twice | once & seen);
    }
    twice
}

struct Alignment<'a> {
    board: &'a Board,
    technique: Technique,
    /// The cells that can be excluders.
    small: CellSet,
    /// The cells that hold any of some digits: a table for each three digits.
    holders: [[CellSet; 8]; 3],
}

/// Whether a pair or its excluders are among the `changed` cells.
fn is_touched(first: usize, second: usize, shared: CellSet, changed: CellSet) -> bool {
    !((shared | CellSet::of(first) | CellSet::of(second)) & changed).is_empty()
}

pub fn pair(board: &Board, changed: CellSet) -> Option<Finding> {
    let search = Alignment::new(board, Technique::AlignedPair, board.by_count()[1]);
    search.pairs(|first, second, shared| {
        is_touched(first, second, shared, changed)
            .then(|| search.exclude([first, second], shared))?
    })
}

pub fn triple(board: &Board, changed: CellSet) -> Option<Finding> {
    let [_, pairs, triples] = board.by_count();
    let search = Alignment::new(board, Technique::AlignedTriple, pairs | triples);
    search.pairs(|first, second, shared| {
        // The same three cells have come up before if `late` could be the third of an earlier pair.
        let tried = |late: usize, other| match search.small.has(late) {
            true if peers(late).has(other) => CellSet::ALL.below(late),
            true => peers(late).below(late),
            false => CellSet::EMPTY,
        };
        let new = if is_touched(first, second, shared, changed) { CellSet::ALL } else { changed };
        let thirds = (search.small & new & seeing_two(shared))
            - (tried(first, second) | tried(second, first))
            - (CellSet::of(first) | CellSet::of(second));
        let test = |third| search.exclude([first, second, third], shared & peers(third));
        // Nearly always there is nothing, and then the order does not matter.
        (thirds & (peers(first) | peers(second))).iter().find_map(test)?;
        peers_in_order(first, thirds).chain(peers_in_order(second, thirds)).find_map(test)
    })
}

impl Alignment<'_> {
    fn new(board: &Board, technique: Technique, small: CellSet) -> Alignment<'_> {
        let mut holders = [[CellSet::EMPTY; 8]; 3];
        for (third, table) in holders.iter_mut().enumerate() {
            for digits in 1..8_usize {
                let lowest = 3 * third + digits.trailing_zeros() as usize;
                table[digits] = table[digits & (digits - 1)] | board.cells(lowest);
            }
        }
        Alignment { board, technique, small, holders }
    }

    /// The first step that `test` finds for two empty cells and the two or more excluders they share.
    fn pairs(&self, test: impl Fn(usize, usize, CellSet) -> Option<Finding>) -> Option<Finding> {
        self.board.open().iter().find_map(|second| {
            let own = self.small & peers(second);
            let firsts = seeing_two(own) & self.board.open().below(second);
            firsts.iter().find_map(|first| test(first, second, own & peers(first)))
        })
    }

    fn exclude<const N: usize>(&self, base: [usize; N], shared: CellSet) -> Option<Finding> {
        let candidates = base.map(|cell| self.board.digits(cell));
        let digits = candidates.iter().fold(Nine::EMPTY, |all, &own| all | own);
        let others = usize::from((Nine::ALL - digits).0);
        let excluders =
            (0..3).fold(shared, |cells, n| cells - self.holders[n][others >> (3 * n) & 7]);
        let cells = CellSet::from_iter(base);
        // Whatever follows within one house, the subsets have found.
        let holds_all = |house: &HouseId| (cells | excluders).within(house.set());
        if excluders.is_empty() || HouseId::around(base[0]).iter().any(holds_all) {
            return None;
        }
        let unsupported = self.unsupported(&base, &candidates, excluders)?;
        let mut removed = MarkSet::EMPTY;
        for (cell, digits) in base.into_iter().zip(&unsupported[3 - N..]) {
            removed.add(CellSet::of(cell), *digits);
        }
        let aligned = Aligned { cells, excluders, digits };
        Some(Finding::new(self.technique, Effect::remove(removed), Reason::Aligned(aligned)))
    }

    /// The candidates of each cell that are in no way that is left, if any. A pair counts as a
    /// triple whose first cell holds a tenth digit.
    fn unsupported(&self, base: &[usize], own: &[Nine], excluders: CellSet) -> Option<[Nine; 3]> {
        let banned: ArrayVec<Nine, 13> =
            excluders.iter().map(|cell| self.board.digits(cell)).collect();
        let (cells, own) = match (base, own) {
            (&[a, b, c], &[x, y, z]) => ([a, b, c], [x, y, z]),
            _ => ([base[0], base[0], base[1]], [Nine::of(9), own[0], own[1]]),
        };
        let clash = |a: usize, b| Nine(Nine::ALL.0 * u16::from(peers(cells[a]).has(cells[b])));
        let (xy, xz, yz) = (clash(0, 1), clash(0, 2), clash(1, 2));
        let mut left = own;
        for x in own[0].iter().map(Nine::of) {
            for y in (own[1] - (x & xy)).iter().map(Nine::of) {
                let allowed = banned.iter().fold(own[2] - (x & xz | y & yz), |allowed, &banned| {
                    match banned - x - y {
                        Nine::EMPTY => Nine::EMPTY,
                        rest => allowed - if rest.is_plural() { Nine::EMPTY } else { rest },
                    }
                });
                if !allowed.is_empty() {
                    left = [left[0] - x, left[1] - y, left[2] - allowed];
                }
            }
        }
        (left != [Nine::EMPTY; 3]).then_some(left)
    }
}

impl Pattern for Aligned {
    fn houses(&self) -> Vec<HouseId> {
        Vec::new()
    }

    fn parts(&self) -> (CellSet, Nine) {
        (self.cells | self.excluders, self.digits)
    }

    fn argue(&self, removed: &MarkSet, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Each way to fill {} that has {} repeats a digit in a house, or leaves no digit for {}.",
            all(cells(self.cells)),
            any(placings(removed)),
            any(cells(self.excluders))
        )
    }
}
