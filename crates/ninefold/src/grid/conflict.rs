//! Givens that break the rules.

use super::{Candidates, Cell, Digit, DigitSet, Grid, House, Shape};

/// Two givens with the same digit in one house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} and {} both hold {digit} in {house}", cells[0], cells[1])]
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
        let digit = self.get(second)?;
        shape.houses_of(second).into_iter().find_map(|house| {
            let (first, _) = self.givens().find(|&(cell, held)| {
                held == digit && cell < second && shape.houses_of(cell).contains(&house)
            })?;
            Some(Conflict { cells: [first, second], digit, house })
        })
    }

    /// Every cell whose digit is repeated in one of its houses, in reading order.
    pub fn conflicting_cells(&self) -> Vec<Cell> {
        let (_, twice) = self.digits_by_house();
        let is_repeated = |cell, digit| {
            self.shape().house_numbers(cell).iter().any(|&house| twice[house].contains(digit))
        };
        self.givens()
            .filter(|&(cell, digit)| is_repeated(cell, digit))
            .map(|(cell, _)| cell)
            .collect()
    }

    /// The pencil marks that a player starts from: in each blank, the digits that none of its houses
    /// has. A filled cell has its digit alone.
    pub fn pencil_marks(&self) -> Candidates {
        let ((once, _), mut marks) = (self.digits_by_house(), Candidates::from(self));
        let cells = self.shape().cells().zip(marks.sets_mut());
        for (cell, set) in cells.filter(|&(cell, _)| self.get(cell).is_none()) {
            *set =
                self.shape().house_numbers(cell).iter().fold(*set, |set, &house| set - once[house]);
        }
        marks
    }

    /// For each house, the digits that it has, and those that it has more than once.
    fn digits_by_house(&self) -> (Vec<DigitSet>, Vec<DigitSet>) {
        let mut once = vec![DigitSet::EMPTY; 3 * self.shape().size()];
        let mut twice = once.clone();
        for (cell, digit) in self.givens() {
            for house in self.shape().house_numbers(cell) {
                twice[house] = twice[house] | once[house] & digit.into();
                once[house] = once[house] | digit.into();
            }
        }
        (once, twice)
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
