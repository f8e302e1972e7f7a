//! Givens that break the rules.

use super::{Candidates, Cell, Digit, DigitSet, Grid, House, Layout, Shape};

/// Two givens with the same digit in one house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} and {} both hold {digit} in {house}", cells[0], cells[1])]
#[non_exhaustive]
pub struct Conflict {
    /// The two cells, in reading order.
    pub cells: [Cell; 2],
    /// The digit that both hold.
    pub digit: Digit,
    /// The house that both lie in.
    pub house: House,
}

impl Grid {
    /// The first given in reading order that repeats an earlier one in its row, column or box.
    pub fn conflict(&self) -> Option<Conflict> {
        let shape = self.shape();
        // A constant shape turns the divisions into multiplications.
        let second = match shape {
            Shape::CLASSIC => first_repeat(Shape::CLASSIC, self.values()),
            _ => first_repeat(shape, self.values()),
        }?;
        Layout::plain(shape).conflict_at(self, shape.index_of(second)?)
    }

    /// Every cell whose digit is repeated in one of its houses, in reading order.
    pub fn conflicting_cells(&self) -> Vec<Cell> {
        let (layout, values) = (Layout::plain(self.shape()), self.values());
        let is_repeated = |&cell: &usize| {
            values[cell] != 0 && layout.peers(cell).any(|peer| values[peer] == values[cell])
        };
        (0..values.len()).filter(is_repeated).map(|cell| self.shape().cell_at(cell)).collect()
    }

    /// The pencil marks that a player starts from: in each blank, the digits that none of its houses
    /// has. A filled cell has its digit alone.
    pub fn pencil_marks(&self) -> Candidates {
        let (layout, values) = (Layout::plain(self.shape()), self.values());
        let mut marks = Candidates::from(self);
        for cell in (0..values.len()).filter(|&cell| values[cell] == 0) {
            let seen = layout.peers(cell).filter_map(|peer| Digit::new(values[peer])).collect();
            marks.sets_mut()[cell] = DigitSet::all(self.shape()) - seen;
        }
        marks
    }

    /// Another box shape of the same size in which the givens would not conflict, if there is one.
    pub fn shape_without_conflict(&self) -> Option<Shape> {
        let size = self.shape().size();
        let mut shapes = (2..size).filter_map(|rows| Shape::new(rows, size / rows).ok());
        shapes.find(|&shape| {
            shape.size() == size
                && shape != self.shape()
                && first_repeat(shape, self.values()).is_none()
        })
    }
}

impl Layout {
    /// The first given in reading order that repeats an earlier one in one of its houses.
    pub fn conflict(&self, givens: &Grid) -> Option<Conflict> {
        (0..givens.values().len()).find_map(|cell| self.conflict_at(givens, cell))
    }

    fn conflict_at(&self, givens: &Grid, cell: usize) -> Option<Conflict> {
        let digit = Digit::new(givens.values()[cell])?;
        let (first, house) = self.clash(&givens.values()[..cell], cell, digit)?;
        Some(Conflict { cells: [first, self.shape().cell_at(cell)], digit, house })
    }

    /// The first house of `cell` that has `digit` among `values`, which may end early, and where.
    pub fn clash(&self, values: &[u8], cell: usize, digit: Digit) -> Option<(Cell, House)> {
        self.houses_of(cell).find_map(|house| {
            let mut cells = self.cells(house).iter().map(|&other| usize::from(other));
            let holder = cells.find(|&other| values.get(other) == Some(&digit.get()))?;
            Some((self.shape().cell_at(holder), self.name(house)))
        })
    }
}

/// Where a plain grid has its first conflict, in one pass. Every puzzle with no solution comes here.
#[inline(always)]
fn first_repeat(shape: Shape, values: &[u8]) -> Option<Cell> {
    let (mut cols, mut boxes) = ([0u32; Shape::MAX_SIZE], [0u32; Shape::MAX_SIZE]);
    for (row, values) in values.chunks_exact(shape.size()).enumerate() {
        let mut in_row = 0;
        for (col, &value) in values.iter().enumerate() {
            let cell = Cell::new(row, col);
            let in_box = &mut boxes[shape.box_of(cell)];
            // A blank's bit is shifted out.
            let bit = 1 << value >> 1;
            if (in_row | cols[col] | *in_box) & bit != 0 {
                return Some(cell);
            }
            in_row |= bit;
            cols[col] |= bit;
            *in_box |= bit;
        }
    }
    None
}
