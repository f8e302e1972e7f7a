//! The words that explanations share.

use std::fmt::{self, Display};

use super::sets::{CellSet, MarkSet, Nine};
use crate::grid::{Cell, Shape};

/// "a, b and c".
pub fn all(items: impl Iterator<Item: Display> + Clone) -> impl Display {
    list(items, " and ")
}

/// "a, b or c".
pub fn any(items: impl Iterator<Item: Display> + Clone) -> impl Display {
    list(items, " or ")
}

fn list(items: impl Iterator<Item: Display> + Clone, last_joint: &str) -> impl Display {
    fmt::from_fn(move |f| {
        let count = items.clone().count();
        for (index, item) in items.clone().enumerate() {
            let joint = match index {
                0 => "",
                _ if index + 1 == count => last_joint,
                _ => ", ",
            };
            write!(f, "{joint}{item}")?;
        }
        Ok(())
    })
}

pub fn cell(cell: usize) -> Cell {
    Shape::CLASSIC.cell_at(cell)
}

pub fn digit(digit: usize) -> usize {
    digit + 1
}

pub fn cells(cells: CellSet) -> impl Iterator<Item = Cell> + Clone {
    cells.iter().map(cell)
}

pub fn digits(digits: Nine) -> impl Iterator<Item = usize> + Clone {
    digits.iter().map(digit)
}

/// "3 and 7 from r1c2 and r1c3; 7 from r1c9", with another word for "from" if need be.
pub fn marks(marks: MarkSet, word: &str) -> impl Display {
    fmt::from_fn(move |f| {
        let (mut left, mut joint) = (marks.digits(), "");
        while !left.is_empty() {
            let places = marks.0[left.first()];
            let alike: Nine = left.iter().filter(|&digit| marks.0[digit] == places).collect();
            write!(f, "{joint}{} {word} {}", all(digits(alike)), all(cells(places)))?;
            (left, joint) = (left - alike, "; ");
        }
        Ok(())
    })
}
