//! The words that explanations share.

use std::fmt::{self, Display};

use super::houses::HouseId;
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

/// "r4c3 or r6c1 is 6, and r5c3 sees both": why the `seers` cannot be that digit.
pub fn seen(holders: CellSet, held: usize, seers: CellSet) -> impl Display {
    let verb = if seers.is_plural() { "see" } else { "sees" };
    let them = match holders.len() {
        1 => "it",
        2 => "both",
        _ => "them all",
    };
    let (holders, held, seers) = (any(cells(holders)), digit(held), all(cells(seers)));
    fmt::from_fn(move |f| write!(f, "{holders} is {held}, and {seers} {verb} {them}"))
}

/// The sentence in which a cell that has just been spoken of makes a naked subset with `others`.
pub fn used_up(others: CellSet, set: Nine, house: HouseId) -> impl Display {
    let (others, set) = (all(cells(others)), all(digits(set)));
    fmt::from_fn(move |f| {
        write!(f, "With {others}, where only {set} fit, it uses up those digits in {house}.")
    })
}

/// Each as "3 in r1c2".
pub fn placings(marks: &MarkSet) -> impl Iterator<Item = String> + Clone {
    marks.iter().map(|mark| format!("{} in {}", digit(mark.digit()), cell(mark.cell())))
}

/// "3 and 7 from r1c2 and r1c3; 7 from r1c9".
pub fn marks(marks: MarkSet) -> impl Display {
    fmt::from_fn(move |f| {
        let (mut left, mut joint) = (marks.digits(), "");
        while !left.is_empty() {
            let places = marks.0[left.first()];
            let alike: Nine = left.iter().filter(|&digit| marks.0[digit] == places).collect();
            write!(f, "{joint}{} from {}", all(digits(alike)), all(cells(places)))?;
            (left, joint) = (left - alike, "; ");
        }
        Ok(())
    })
}
