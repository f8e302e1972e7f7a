//! Seeing at a glance that a 9×9 puzzle can spare a clue: the other clues make it a single.

use super::symmetry::Orbit;
use crate::grid::Cells;
use crate::logic::houses::HouseId;
use crate::logic::sets::{CellSet, Nine};

#[derive(Clone)]
pub struct Glance {
    pub clues: Cells,
    /// For each value, the houses that have it as a clue, as bits.
    houses: [u32; 16],
    /// For each house, the digits of its clues.
    digits: [u16; 32],
    empty: CellSet,
}

/// For each kind of house, the cells in each set of them.
static COVER: [[u128; 512]; 3] = table!(3, |kind| table!(512, |houses| {
    let (mut cells, mut house) = (0, 0);
    while house < 9 {
        cells |= HouseId::new(9 * kind + house).set().0 * (houses >> house & 1) as u128;
        house += 1;
    }
    cells
}));

impl Glance {
    pub fn new(clues: Cells) -> Glance {
        let full = Glance {
            clues,
            houses: [(1 << 27) - 1; 16],
            digits: [Nine::ALL.0; 32],
            empty: CellSet::EMPTY,
        };
        if !clues.contains(&0) {
            return full;
        }
        let mut glance =
            Glance { clues: [0; 81], houses: [0; 16], digits: [0; 32], empty: CellSet::ALL };
        for (cell, value) in clues.into_iter().enumerate().filter(|&(_, value)| value != 0) {
            glance.toggle(cell, value, true);
        }
        glance
    }

    /// Takes out the clues of an orbit if each in turn is a single, and says whether it did.
    #[inline]
    pub fn take_out(&mut self, orbit: &Orbit) -> bool {
        let is_spare = |glance: &mut Glance, cell: u16| {
            let (cell, value) = (usize::from(cell), glance.clues[usize::from(cell)]);
            let is_single = glance.is_single(cell, value);
            glance.toggle(cell, value, is_single);
            is_single
        };
        if let [cell] = orbit[..] {
            return is_spare(self, cell);
        }
        let mut trial = self.clone();
        orbit.iter().all(|&cell| is_spare(&mut trial, cell)).then(|| *self = trial).is_some()
    }

    /// Adds a clue or removes it, or with no branch does nothing.
    #[inline(always)]
    fn toggle(&mut self, cell: usize, value: u8, really: bool) {
        self.clues[cell] ^= value * u8::from(really);
        self.houses[usize::from(value % 16)] ^= HouseId::bits_around(cell) * u32::from(really);
        for house in HouseId::around(cell) {
            self.digits[house.index() % 32] ^= u16::from(really) << value >> 1;
        }
        self.empty.0 ^= u128::from(really) << cell;
    }

    /// Whether the other clues leave only `value` for its cell, or only that cell for it in a house.
    #[inline(always)]
    fn is_single(&self, cell: usize, value: u8) -> bool {
        let houses = HouseId::around(cell);
        let seen = houses.iter().fold(0, |seen, house| seen | self.digits[house.index() % 32]);
        let taken = (self.houses[usize::from(value % 16)] ^ HouseId::bits_around(cell)) as usize;
        let barred = (0..3).fold(0, |all, kind| all | COVER[kind][taken >> (9 * kind) & 511]);
        let others = self.empty - CellSet(barred);
        houses.iter().fold(seen == Nine::ALL.0, |is, house| is | (others & house.set()).is_empty())
    }
}
