//! A position: the digits placed and the candidates left, kept in each form that a technique scans.

use super::houses::{HouseId, peers, places_of};
use super::sets::{CellSet, Mark, MarkSet, Nine};
use crate::grid::{Cells, PuzzleRef};

/// A filled cell has no candidates.
#[derive(Clone)]
pub struct Board {
    values: Cells,
    open: CellSet,
    by_cell: [Nine; 81],
    by_digit: MarkSet,
    /// The places of each digit in each house.
    by_house: [[Nine; 9]; 27],
    empties: [u8; 27],
}

impl Board {
    /// The position of a 9×9 puzzle. A given clears its digit from its peers.
    pub fn new(puzzle: PuzzleRef<'_>) -> Board {
        let givens = puzzle.givens();
        let mut board = Board {
            values: *givens.as_cells().expect("only 9×9 puzzles come here"),
            open: CellSet::EMPTY,
            by_cell: [Nine::EMPTY; 81],
            by_digit: MarkSet::EMPTY,
            by_house: [[Nine::EMPTY; 9]; 27],
            empties: [0; 27],
        };
        let mut taken = [Nine::EMPTY; 27];
        for (cell, &value) in board.values.iter().enumerate() {
            board.open.0 |= u128::from(value == 0) << cell;
            for house in HouseId::around(cell) {
                taken[house.index()].0 |= 1 << value >> 1;
                board.empties[house.index()] += u8::from(value == 0);
            }
        }
        for cell in board.open.iter() {
            let allowed = match puzzle {
                PuzzleRef::Clues(_) => Nine::ALL,
                PuzzleRef::Candidates(marks) => Nine(marks.sets()[cell].bits() as u16),
            };
            let free =
                HouseId::around(cell).iter().fold(allowed, |free, h| free - taken[h.index()]);
            free.iter().for_each(|digit| board.toggle(Mark::new(cell, digit)));
        }
        board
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
        self.by_cell[cell]
    }

    /// The candidates of each cell of a house.
    pub fn digits_across(&self, house: HouseId) -> [Nine; 9] {
        house.cells().map(|cell| self.by_cell[cell])
    }

    /// The digits that any of `cells` may hold.
    pub fn digits_among(&self, cells: CellSet) -> Nine {
        cells.iter().fold(Nine::EMPTY, |digits, cell| digits | self.by_cell[cell])
    }

    /// The cells that may hold a digit.
    pub fn cells(&self, digit: usize) -> CellSet {
        self.by_digit.0[digit]
    }

    /// The places of each digit in a house.
    pub fn places(&self, house: HouseId) -> &[Nine; 9] {
        &self.by_house[house.index()]
    }

    pub fn marks(&self) -> MarkSet {
        self.by_digit
    }

    /// The candidates that there are of `digits` in `cells`.
    pub fn marks_in(&self, cells: CellSet, digits: Nine) -> MarkSet {
        MarkSet::product(cells, digits) & self.by_digit
    }

    /// The number of empty cells in a house.
    pub fn empties(&self, house: HouseId) -> usize {
        self.empties[house.index()].into()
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
        std::array::from_fn(|count| at_least[count] - at_least[count + 1])
    }

    /// Takes away a candidate that is there.
    pub fn remove(&mut self, mark: Mark) {
        debug_assert!(self.by_cell[mark.cell()].has(mark.digit()));
        self.toggle(mark);
    }

    pub fn place(&mut self, mark: Mark) {
        let (cell, digit) = (mark.cell(), mark.digit());
        for own in self.by_cell[cell].iter() {
            self.toggle(Mark::new(cell, own));
        }
        for peer in (self.cells(digit) & peers(cell)).iter() {
            self.toggle(Mark::new(peer, digit));
        }
        for house in HouseId::around(cell) {
            self.empties[house.index()] -= 1;
        }
        self.values[cell] = digit as u8 + 1;
        self.open = self.open - CellSet::of(cell);
    }

    fn toggle(&mut self, mark: Mark) {
        let (cell, digit) = (mark.cell(), mark.digit());
        self.by_cell[cell].0 ^= 1 << digit;
        self.by_digit.0[digit].0 ^= 1 << cell;
        for (house, place) in HouseId::around(cell).into_iter().zip(places_of(cell)) {
            self.by_house[house.index()][digit].0 ^= place.0;
        }
    }
}
