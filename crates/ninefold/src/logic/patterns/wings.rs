//! XY-Wing and XYZ-Wing. A pivot sees two cells, {x, z} and {y, z}. If it is x or y, one of the two
//! is z; if it may also be z itself, one of the three is.

use std::fmt;

use crate::logic::board::Board;
use crate::logic::finding::{Effect, Pattern, Reason};
use crate::logic::houses::{HouseId, common_peers, peers, peers_in_order};
use crate::logic::prose::{any, cell, digit, digits, seen};
use crate::logic::sets::{CellSet, MarkSet, Nine};
use crate::logic::{Finding, Technique};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wing {
    pivot: usize,
    pivot_digits: Nine,
    /// Each wing, and the digit other than z that it shares with the pivot.
    wings: [(usize, usize); 2],
    z: usize,
}

pub fn find(board: &Board) -> Option<Finding> {
    let [_, pairs, triples] = board.by_count();
    let at = |pivot| around(board, pivot, pairs);
    pairs.iter().find_map(at).or_else(|| triples.iter().find_map(at))
}

fn around(board: &Board, pivot: usize, pairs: CellSet) -> Option<Finding> {
    let pivot_digits = board.digits(pivot);
    let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
    for holders in pivot_digits.iter().map(|digit| board.cells(digit)) {
        (once, twice) = (once | holders, twice | once & holders);
    }
    // A wing has all of the pivot's digits but one.
    let pairs = pairs & peers(pivot) & if pivot_digits.len() == 2 { once - twice } else { twice };
    if !pairs.is_plural() {
        return None;
    }
    for first in peers_in_order(pivot, pairs) {
        let own = board.digits(first);
        let y = pivot_digits - own;
        // In an XY-Wing z is the wing's digit that the pivot lacks. Else it may be either.
        let zs = if own.within(pivot_digits) { own } else { own - pivot_digits };
        let with_z = zs.iter().fold(CellSet::EMPTY, |cells, z| cells | board.cells(z));
        for second in peers_in_order(pivot, pairs & board.cells(y.first()) & with_z) {
            let z = board.digits(second) & own;
            let holders = [first, second, pivot].into_iter().collect::<CellSet>();
            let seers = common_peers(holders & board.cells(z.first()));
            if let Some(effect) = Effect::remove_any(board.marks_in(seers, z)) {
                let wings = [(first, (own - z).first()), (second, y.first())];
                let wing = Wing { pivot, pivot_digits, wings, z: z.first() };
                let technique =
                    if pivot_digits.len() == 2 { Technique::XyWing } else { Technique::XyzWing };
                return Some(Finding::new(technique, effect, Reason::Wing(wing)));
            }
        }
    }
    None
}

impl Pattern for Wing {
    fn houses(&self) -> Vec<HouseId> {
        Vec::new()
    }

    fn parts(&self) -> (CellSet, Nine) {
        let cells = [self.pivot, self.wings[0].0, self.wings[1].0];
        (cells.into_iter().collect(), self.pivot_digits | Nine::of(self.z))
    }

    fn argue(&self, removed: &MarkSet, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let z = digit(self.z);
        write!(f, "{} is {}.", cell(self.pivot), any(digits(self.pivot_digits)))?;
        for (wing, shared) in self.wings {
            write!(f, " If it is {}, {} is {z}.", digit(shared), cell(wing))?;
        }
        let pivot = self.pivot_digits.has(self.z).then_some(self.pivot);
        let holders = self.wings.iter().map(|&(wing, _)| wing).chain(pivot).collect();
        write!(f, " In each case {}.", seen(holders, self.z, removed.cells()))
    }
}
