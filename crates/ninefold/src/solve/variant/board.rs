//! The candidates of one node, and the deductions that need no diagram.

use std::array::from_fn;

use super::cells::Set;
use super::model::Model;
use super::{Marks, digits, is_single};

/// What is added to a tally once its digit is placed, so that it no longer looks scarce.
const PLACED: u8 = 64;

/// The candidates, kept in three ways so that each deduction reads only what it needs.
#[derive(Clone)]
pub(super) struct Board<const WORDS: usize, const DIGITS: usize, const HOUSES: usize> {
    marks: [[Marks; 64]; WORDS],
    places: [Set<WORDS>; DIGITS],
    /// For each digit, its number of places in each house. A cell's loss is one vector subtraction.
    tallies: [[u8; HOUSES]; DIGITS],
    /// The cells whose digit has not yet been taken from those that they see.
    pub open: Set<WORDS>,
}

/// A board, and what has happened to it that has not been followed up.
pub(super) struct Node<const WORDS: usize, const DIGITS: usize, const HOUSES: usize> {
    pub board: Board<WORDS, DIGITS, HOUSES>,
    solved: Set<WORDS>,
    pub changed: Set<WORDS>,
    /// For each cell: those that it sees, and a 1 for each house that it is in.
    cells: Vec<(Set<WORDS>, [u8; HOUSES])>,
    houses: Vec<Set<WORDS>>,
    size: usize,
}

/// A deduction fails with the cells that are to blame.
pub(super) type Deduced<const WORDS: usize> = Result<(), Set<WORDS>>;

impl<const WORDS: usize, const DIGITS: usize, const HOUSES: usize> Node<WORDS, DIGITS, HOUSES> {
    /// Houses past the first `HOUSES` have no hidden singles, which only makes the search longer.
    pub fn new(model: &Model) -> Self {
        let mut cells = Vec::from_iter(model.sees.iter().map(|sees| (sees.narrow(), [0; HOUSES])));
        let houses = &model.houses[..model.houses.len().min(HOUSES)];
        for (number, house) in houses.iter().enumerate() {
            house.cells.iter().for_each(|&cell| cells[usize::from(cell)].1[number] = 1);
        }
        let (places, tallies) = ([Set::EMPTY; DIGITS], [[PLACED; HOUSES]; DIGITS]);
        Node {
            board: Board { marks: [[0; 64]; WORDS], places, tallies, open: Set::EMPTY },
            solved: Set::EMPTY,
            changed: Set::EMPTY,
            cells,
            houses: houses.iter().map(|house| house.set.narrow()).collect(),
            size: model.size,
        }
    }

    /// Begins from these marks. The solved cells are taken from the others before anything is tallied.
    pub fn start(&mut self, marks: impl Iterator<Item = Marks>) {
        let (board, all) = (&mut self.board, Set::first(self.cells.len()));
        let (mut first, mut barred) = ([[0; 64]; WORDS], [Set::EMPTY; DIGITS]);
        let first = first.as_flattened_mut();
        let mut given = Set::EMPTY;
        for (cell, (marks, (sees, _))) in marks.zip(&self.cells).enumerate() {
            first[cell] = marks;
            if marks.is_power_of_two() {
                let barred = &mut barred[marks.trailing_zeros() as usize];
                (*barred, given) = (*barred | *sees, given | Set::one(cell));
            }
        }
        let marks = board.marks.as_flattened_mut();
        marks.fill(0);
        let (mut once, mut twice) = (Set::EMPTY, Set::EMPTY);
        let empty = from_fn(|house| if house < self.houses.len() { 0 } else { PLACED });
        for digit in 0..self.size {
            let (mut places, mut tally) = (Set::EMPTY, empty);
            for cell in (all - barred[digit] - given).iter() {
                let has = first[cell] & 1 << digit;
                marks[cell] |= has;
                places = places | if has != 0 { Set::one(cell) } else { Set::EMPTY };
                add(&mut tally, &self.cells[cell].1, (has != 0).into());
            }
            (board.places[digit], board.tallies[digit]) = (places, tally);
            (once, twice) = (once | places, twice | once & places);
        }
        board.open = all;
        for cell in given.iter() {
            let digit = first[cell].trailing_zeros() as usize;
            if !barred[digit].has(cell) {
                marks[cell] = first[cell];
                board.places[digit] = board.places[digit] | Set::one(cell);
                add(&mut board.tallies[digit], &self.cells[cell].1, PLACED + 1);
                board.open = board.open - Set::one(cell);
            }
        }
        (self.solved, self.changed) = (board.open - twice, all);
    }

    /// Forgets what was pending in a node that has failed.
    pub fn abandon(&mut self) {
        (self.solved, self.changed) = (Set::EMPTY, Set::EMPTY);
    }

    pub fn all_marks(&self) -> &[Marks] {
        &self.board.marks.as_flattened()[..self.cells.len()]
    }

    #[inline(always)]
    pub fn marks(&mut self, cell: usize) -> &mut Marks {
        &mut self.board.marks.as_flattened_mut()[cell % (64 * WORDS)]
    }

    /// Keeps only these marks in a cell. One that is left with none counts as solved, and fails then.
    #[inline(always)]
    pub fn keep(&mut self, cell: usize, kept: Marks) {
        let (before, one) = (*self.marks(cell), Set::one(cell));
        if before & !kept != 0 {
            *self.marks(cell) &= kept;
            let houses = &self.cells[cell].1;
            for digit in digits(before & !kept) {
                self.board.places[digit] = self.board.places[digit] - one;
                add(&mut self.board.tallies[digit], houses, u8::MAX);
            }
            self.changed = self.changed | one;
            self.solved = self.solved | if is_single(before & kept) { one } else { Set::EMPTY };
        }
    }

    /// Takes a digit from some cells.
    #[inline(always)]
    fn strike(&mut self, digit: usize, cells: Set<WORDS>) {
        let (cells, mut tally) = (cells & self.board.places[digit], self.board.tallies[digit]);
        self.board.places[digit] = self.board.places[digit] - cells;
        self.changed = self.changed | cells;
        for cell in cells.iter() {
            *self.marks(cell) &= !(1 << digit);
            let is_solved = is_single(*self.marks(cell));
            self.solved = self.solved | if is_solved { Set::one(cell) } else { Set::EMPTY };
            add(&mut tally, &self.cells[cell].1, u8::MAX);
        }
        self.board.tallies[digit] = tally;
    }

    /// Takes each solved cell's digit from the cells that it sees.
    #[inline(always)]
    pub fn naked_singles(&mut self) -> Deduced<WORDS> {
        while let Some(cell) = self.solved.pop() {
            let digit = digits(*self.marks(cell)).next().ok_or(Set::one(cell))?;
            self.board.open = self.board.open - Set::one(cell);
            add(&mut self.board.tallies[digit], &self.cells[cell].1, PLACED);
            self.strike(digit, self.cells[cell].0);
        }
        Ok(())
    }

    /// The first house in which a digit that is not placed has one place or none.
    #[inline(always)]
    fn scarce(&self, digit: usize) -> Option<Set<WORDS>> {
        let tally = &self.board.tallies[digit];
        if !tally.iter().fold(false, |any, &count| any | (count <= 1)) {
            return None;
        }
        let mut eights =
            tally.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes)).enumerate();
        // A byte's top bit is set if it is at most 1. No tally reaches 128.
        let low =
            |bytes: u64| !(bytes + u64::from_le_bytes([126; 8])) & u64::from_le_bytes([128; 8]);
        let (word, bytes) = eights.find(|it| low(it.1) != 0)?;
        Some(self.houses[8 * word + low(bytes).trailing_zeros() as usize / 8])
    }

    /// Places hidden singles, with the naked ones that follow, and says whether there was any.
    #[inline(always)]
    pub fn hidden_singles(&mut self) -> Result<bool, Set<WORDS>> {
        let mut has_placed = false;
        for digit in 0..DIGITS {
            while let Some(house) = self.scarce(digit) {
                let cell = (self.board.places[digit] & house).pop().ok_or(house)?;
                self.keep(cell, 1 << digit);
                self.naked_singles()?;
                has_placed = true;
            }
        }
        Ok(has_placed)
    }

    /// A digit that must be in one of `cells` leaves each cell that sees all its places there.
    #[inline(always)]
    pub fn point(&mut self, digit: usize, cells: Set<WORDS>) {
        let places = self.board.places[digit] & cells;
        if places.meets(self.board.open) {
            self.strike(
                digit,
                places.iter().fold(self.board.open, |all, cell| all & self.cells[cell].0),
            );
        }
    }

    /// The same for each house in which a digit has few places.
    pub fn point_in_houses(&mut self) {
        for digit in 0..self.size {
            for house in 0..self.houses.len() {
                if self.board.tallies[digit][house] <= 4 {
                    self.point(digit, self.houses[house]);
                }
            }
        }
    }
}

/// Adds `amount` to the tally of each of a cell's houses. `u8::MAX` takes 1 away.
#[inline(always)]
fn add<const HOUSES: usize>(tally: &mut [u8; HOUSES], houses: &[u8; HOUSES], amount: u8) {
    for (count, &is_in) in tally.iter_mut().zip(houses) {
        *count = count.wrapping_add(is_in.wrapping_neg() & amount);
    }
}
