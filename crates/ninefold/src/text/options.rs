//! What a reader can be told, where the text leaves it open.

use std::convert::Infallible;
use std::str::FromStr;

use crate::grid::{Digit, Shape};

/// Settles what the text leaves open. The default settles nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The number of rows of every puzzle. Any other is unreadable.
    pub size: Option<usize>,
    /// The shape of every puzzle that has no prefix such as `2x6:`.
    pub shape: Option<Shape>,
    /// The column of a table, or the key of a JSON object, that holds the puzzles.
    pub column: Option<Column>,
    /// The symbols of 16×16 puzzles.
    pub symbols: Option<Symbols>,
}

impl Options {
    pub(super) fn size(&self) -> Option<usize> {
        self.size.or(self.shape.map(Shape::size))
    }
}

/// A column of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    /// By its place, from 1.
    Number(usize),
    /// By its header, in any letter case.
    Name(String),
}

impl FromStr for Column {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Column, Infallible> {
        Ok(text.parse().map_or_else(|_| Column::Name(text.to_owned()), Column::Number))
    }
}

/// The characters that stand for the digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symbols {
    /// `1`-`9`, then `A`-`P`.
    #[default]
    Standard,
    /// `0`-`9` and `A`-`F`, for a 16×16 grid. `0` stands for the digit 16.
    Hexadecimal,
}

impl Symbols {
    /// The character for a digit, or `.` for a blank.
    pub fn spell(self, digit: Option<Digit>) -> char {
        match digit.map_or('.', Digit::symbol) {
            'G' if self == Symbols::Hexadecimal => '0',
            symbol => symbol,
        }
    }
}
