//! What a reader can be told, where the text leaves it open.

use std::convert::Infallible;
use std::str::FromStr;

use super::ReadError;
use super::names::Role;
use crate::grid::rules::Rule;
use crate::grid::{Digit, Shape, ShapeError};

/// Settles what the text leaves open. The default settles nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The number of rows of every puzzle. Any other is unreadable.
    pub size: Option<usize>,
    /// The shape of every puzzle that has no prefix such as `2x6:`.
    pub shape: Option<Shape>,
    /// The column of a table, or the key of a JSON object, that holds the puzzles.
    pub column: Option<Column>,
    /// The symbols of 16×16 puzzles. With [`Symbols::Standard`], `0` is a blank at every size.
    pub symbols: Option<Symbols>,
    /// Rules to add to every puzzle. [`parse_rules`](super::parse_rules) reads a list of them.
    pub rules: Vec<Rule>,
    #[doc(hidden)]
    pub more: crate::more::More,
}

impl Options {
    /// The shape that the size and the shape stand for, if they agree and either is given.
    pub fn shape(&self) -> Result<Option<Shape>, ShapeError> {
        match (self.size, self.shape) {
            (Some(size), Some(shape)) if size != shape.size() => {
                Err(ShapeError::Mismatch(shape, size))
            }
            (Some(size), None) => self.boxless().map_or_else(|| Shape::of_size(size), Ok).map(Some),
            (_, shape) => Ok(shape),
        }
    }

    /// The shape of a size that has no boxes, which only rules make a puzzle of.
    pub(super) fn boxless(&self) -> Option<Shape> {
        Shape::of_variant(self.size?)
            .filter(|shape| shape.box_rows() == 1 && !self.rules.is_empty())
    }

    pub(super) fn size(&self) -> Option<usize> {
        self.size.or(self.shape.map(Shape::size))
    }

    /// The options for the grid of a variant of this size, which may have no boxes. With its size
    /// settled, givens that conflict in the boxes are no sign of a misreading.
    pub(super) fn for_variant(&self, size: usize) -> Options {
        let boxless = Shape::of_variant(size).filter(|shape| shape.box_rows() == 1);
        let (size, shape) = (self.size().or(Some(size)), self.shape.or(boxless));
        Options { size, shape, symbols: self.symbols, ..Options::default() }
    }

    /// Whether a header or a key is the one that holds the puzzles.
    pub(super) fn is_puzzle_name(&self, name: &str) -> bool {
        match &self.column {
            Some(Column::Name(asked)) => name.eq_ignore_ascii_case(asked),
            _ => Role::of(name) == Some(Role::Puzzle),
        }
    }

    /// The error for a record that has no such name.
    pub(super) fn no_puzzle(&self) -> ReadError {
        match &self.column {
            Some(Column::Name(asked)) => ReadError::NoColumn(format!("{asked:?}")),
            _ => ReadError::Missing,
        }
    }

    #[inline]
    pub(super) fn allow_classic(&self) -> bool {
        self.size().is_none_or(|size| size == 9)
    }
}

/// A column of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
#[non_exhaustive]
pub enum Symbols {
    /// `1`-`9`, then `A`-`P`.
    #[default]
    Standard,
    /// `0`-`9` and `A`-`F`, for a 16×16 grid. `0` stands for the digit 16.
    Hexadecimal,
}

/// This text names no set of symbols.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a set of symbols: choose 1-G or 0-F")]
pub struct UnknownSymbols(String);

/// Reads `1-G` or `0-F`.
impl FromStr for Symbols {
    type Err = UnknownSymbols;

    fn from_str(text: &str) -> Result<Symbols, UnknownSymbols> {
        match &*text.to_ascii_uppercase() {
            "1-G" => Ok(Symbols::Standard),
            "0-F" => Ok(Symbols::Hexadecimal),
            _ => Err(UnknownSymbols(text.to_owned())),
        }
    }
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
