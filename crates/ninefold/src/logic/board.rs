//! A position: the digits placed and the candidates left, kept in each form that a technique scans.

use fearless_simd::{Level, dispatch};

use super::houses::{HouseId, peers, places_of, seen_places};
use super::lanes::Lanes;
use super::sets::{CellSet, Mark, MarkSet, Nine};
use crate::grid::{Cells, Grid, StartRef};
use crate::solve::{Classic, InstructionSet};

/// A filled cell has no candidates.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Board {
    /// For each digit, its places in each house.
    by_house: [Lanes; 9],
    /// The empty places of each house.
    empty: Lanes,
    /// With room to spare, for whole vectors.
    by_cell: [u16; 96],
    /// Only the open cells in these count.
    by_digit: MarkSet,
    open: CellSet,
    values: Cells,
    level: Level,
}

impl Board {
    /// The position of some givens, each of which clears its digit from its peers, with no
    /// candidates beyond any marks that the puzzle has.
    pub fn new(puzzle: Classic<'_>, givens: &Grid, isa: InstructionSet) -> Board {
        const EVERYWHERE: Lanes = table!(32, |house| if house < 27 { Nine::ALL.0 } else { 0 });
        let mut board = Board {
            by_house: [EVERYWHERE; 9],
            empty: EVERYWHERE,
            by_cell: [Nine::ALL.0; 96],
            by_digit: MarkSet([CellSet::ALL; 9]),
            open: CellSet::ALL,
            values: [0; 81],
            level: isa.level(),
        };
        if let StartRef::Candidates(marks) = puzzle.get().start() {
            for (cell, set) in marks.sets().iter().enumerate() {
                let absent = Nine::ALL - Nine(set.bits() as u16);
                absent.iter().for_each(|digit| board.remove(Mark::new(cell, digit)));
            }
        }
        let is_given = |cells, &value| cells << 1 | u128::from(value != 0);
        let cells = CellSet(givens.values().iter().rev().fold(0, is_given));
        dispatch!(board.level, _ => for cell in cells.iter() {
            board.place_inline(Mark::new(cell, usize::from(givens.values()[cell]) - 1));
        });
        board
    }

    pub fn level(&self) -> Level {
        self.level
    }

    pub fn values(&self) -> &Cells {
        &self.values
    }

    /// The empty cells.
    pub fn open(&self) -> CellSet {
        self.open
    }

    /// The candidates of a cell.
    pub fn digits(&self, cell: usize) -> Nine {
        Nine(self.by_cell[cell])
    }

    /// The candidates of each cell of a house.
    pub fn digits_across(&self, house: HouseId) -> [Nine; 9] {
        std::array::from_fn(|place| self.digits(house.cell(place)))
    }

    /// The digits that any of `cells` may hold.
    pub fn digits_among(&self, cells: CellSet) -> Nine {
        cells.iter().fold(Nine::EMPTY, |digits, cell| digits | self.digits(cell))
    }

    /// The cells that may hold a digit.
    pub fn cells(&self, digit: usize) -> CellSet {
        self.by_digit.0[digit] & self.open
    }

    /// The places of each digit in a house.
    pub fn places(&self, house: HouseId) -> [Nine; 9] {
        std::array::from_fn(|digit| Nine(self.by_house[digit][house.index()]))
    }

    /// The same for all houses at once.
    pub fn all_places(&self) -> &[Lanes; 9] {
        &self.by_house
    }

    pub fn marks(&self) -> MarkSet {
        self.by_digit & MarkSet([self.open; 9])
    }

    /// The candidates that there are of `digits` in `cells`.
    pub fn marks_in(&self, cells: CellSet, digits: Nine) -> MarkSet {
        MarkSet::product(cells & self.open, digits) & self.by_digit
    }

    /// The number of empty cells in a house.
    pub fn empties(&self, house: HouseId) -> usize {
        Nine(self.empty[house.index()]).len()
    }

    /// The empty places of each house.
    pub fn all_empties(&self) -> &Lanes {
        &self.empty
    }

    /// The cells with exactly one candidate, those with two, and those with three.
    pub fn by_count(&self) -> [CellSet; 3] {
        let mut at_least = [CellSet::EMPTY; 4];
        for plane in self.by_digit.0 {
            for count in (1..4).rev() {
                at_least[count] = at_least[count] | at_least[count - 1] & plane;
            }
            at_least[0] = at_least[0] | plane;
        }
        std::array::from_fn(|count| (at_least[count] - at_least[count + 1]) & self.open)
    }

    pub fn remove(&mut self, mark: Mark) {
        let (cell, digit) = (mark.cell(), mark.digit());
        self.by_cell[cell] &= !(1 << digit);
        self.by_digit.0[digit].0 &= !(1 << cell);
        for house in HouseId::around(cell) {
            self.by_house[digit][house.index()] &= !places_of(cell)[house.index()];
        }
    }

    pub fn place(&mut self, mark: Mark) {
        dispatch!(self.level, _ => self.place_inline(mark));
    }

    /// Plain loops with no branch, which the compiler turns into a few whole vectors.
    #[inline(always)]
    pub fn place_inline(&mut self, mark: Mark) {
        // A peer loses the one digit. The cell itself has the sign bit, and loses all.
        static LOSSES: [[i16; 96]; 81] = table!(81, |cell| {
            table!(96, |other| if other == cell {
                -1
            } else {
                i16::MAX * peers(cell).has(other) as i16
            })
        });
        let (cell, digit) = (mark.cell(), mark.digit());
        for (digits, loss) in self.by_cell.iter_mut().zip(&LOSSES[cell]) {
            *digits &= !(loss & 1 << digit | loss >> 15) as u16;
        }
        let strike = |lanes: &mut Lanes, gone: &Lanes| {
            *lanes = std::array::from_fn(|house| lanes[house] & !gone[house]);
        };
        let own = *places_of(cell);
        self.by_house.iter_mut().for_each(|lanes| strike(lanes, &own));
        strike(&mut self.empty, &own);
        strike(&mut self.by_house[digit], seen_places(cell));
        self.open = self.open - CellSet::of(cell);
        self.by_digit.0[digit] = self.by_digit.0[digit] - peers(cell);
        self.values[cell] = digit as u8 + 1;
    }
}
