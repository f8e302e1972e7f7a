//! Which digits are worth a look for the techniques that use just one.
//!
//! A *template* is a way to place a digit in every house. Fish, colours and X-chains remove only
//! candidates that are in no template, and most digits have none. That is far quicker to show than it
//! is to try each of those techniques.

use super::board::{Board, Digits};
use crate::solve::variant::Set;

/// After so many cells have been tried, the digit is left to the techniques.
const PATIENCE: usize = 2000;

struct Search<'a, const W: usize> {
    board: &'a Board<W>,
    places: Set<W>,
    /// The places that are in no template so far.
    unused: Set<W>,
    patience: usize,
}

impl<const W: usize> Board<W> {
    /// Those of some digits that may have a candidate which is in no template.
    pub fn suspects(&mut self, digits: Digits) -> Digits {
        self.screened.0.resize(self.map.size, Set::EMPTY);
        for digit in self.digits().filter(|digit| digits >> digit & 1 != 0) {
            let places = self.places[digit];
            if self.screened.0[digit] != places {
                let is_suspect = !self.is_covered(places);
                self.screened.0[digit] = places;
                self.screened.1 =
                    self.screened.1 & !(1 << digit) | Digits::from(is_suspect) << digit;
            }
        }
        digits & self.screened.1
    }

    fn is_covered(&self, places: Set<W>) -> bool {
        let mut search = Search { board: self, places, unused: places, patience: PATIENCE };
        while let Some(cell) = search.unused.iter().next() {
            let row = cell / self.map.size;
            if !search.extend(
                Set::one(cell),
                places - self.map.sees[cell],
                row + 1,
                self.map.size - 1,
            ) {
                return false;
            }
        }
        true
    }
}

impl<const W: usize> Search<'_, W> {
    /// Goes on from some `chosen` cells through so many `rows`, round and round from `row`.
    fn extend(&mut self, chosen: Set<W>, free: Set<W>, row: usize, rows: usize) -> bool {
        let map = &self.board.map;
        let row = if row == map.size { 0 } else { row };
        if rows == 0 {
            // No column can be missed, since none has two of the cells.
            let mut others = map.houses.iter().skip(2 * map.size);
            let is_whole = others.all(|it| it.set.meets(chosen) || !it.set.meets(self.places));
            self.unused = if is_whole { self.unused - chosen } else { self.unused };
            return is_whole;
        }
        let cells = map.houses[row].set;
        if !cells.meets(self.places) {
            return self.extend(chosen, free, row + 1, rows - 1);
        }
        for cells in [cells & free & self.unused, (cells & free) - self.unused] {
            for cell in cells.iter() {
                let Some(patience) = self.patience.checked_sub(1) else { return false };
                self.patience = patience;
                if self.extend(chosen | Set::one(cell), free - map.sees[cell], row + 1, rows - 1) {
                    return true;
                }
            }
        }
        false
    }
}
