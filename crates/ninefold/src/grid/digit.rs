//! Digits and sets of digits.

use std::fmt;
use std::num::NonZeroU8;
use std::ops::{BitAnd, BitOr, Sub};

use super::Shape;

/// A value for a cell, from 1 to the size of the grid. It displays as `1`-`9`, then `A`-`P`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(NonZeroU8);

impl Digit {
    /// The digit with this value, if it is from 1 to 25.
    pub const fn new(value: u8) -> Option<Digit> {
        match NonZeroU8::new(value) {
            Some(value) if value.get() as usize <= Shape::MAX_SIZE => Some(Digit(value)),
            _ => None,
        }
    }

    /// The value, from 1.
    pub const fn get(self) -> u8 {
        self.0.get()
    }

    /// The character that stands for this digit.
    pub const fn symbol(self) -> char {
        match self.get() {
            value @ ..=9 => (b'0' + value) as char,
            value => (b'A' + value - 10) as char,
        }
    }

    /// The digit that `symbol` stands for, in either letter case.
    pub fn from_symbol(symbol: char) -> Option<Digit> {
        Digit::new(symbol.to_digit(36)? as u8)
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}

/// A set of digits, such as the candidates of one cell.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct DigitSet(u32);

impl DigitSet {
    /// No digit.
    pub const EMPTY: DigitSet = DigitSet(0);

    /// Every digit of a grid of this shape.
    pub const fn all(shape: Shape) -> DigitSet {
        DigitSet((1 << shape.size()) - 1)
    }

    /// The candidates that a value of a grid stands for: its digit, or for a blank, all of them.
    #[inline]
    pub(crate) fn of_value(shape: Shape, value: u8) -> DigitSet {
        Digit::new(value).map_or(DigitSet::all(shape), DigitSet::from)
    }

    /// The caller vouches that no bit stands for a digit above 25.
    pub(crate) const fn from_bits(bits: u32) -> DigitSet {
        DigitSet(bits)
    }

    /// The set as a mask, in which bit 0 stands for digit 1.
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// The number of digits.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no digit.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `digit` is in the set.
    pub fn contains(self, digit: Digit) -> bool {
        !(self & digit.into()).is_empty()
    }

    /// The smallest digit.
    pub const fn first(self) -> Option<Digit> {
        Digit::new(self.0.trailing_zeros() as u8 + 1)
    }

    /// The digit, if there is exactly one.
    pub const fn only(self) -> Option<Digit> {
        if self.0.is_power_of_two() { self.first() } else { None }
    }

    /// The digits, in rising order.
    pub fn iter(mut self) -> impl Iterator<Item = Digit> + Clone {
        std::iter::from_fn(move || self.first().inspect(|&digit| self = self - digit.into()))
    }
}

impl From<Digit> for DigitSet {
    fn from(digit: Digit) -> DigitSet {
        DigitSet(1 << (digit.get() - 1))
    }
}

impl FromIterator<Digit> for DigitSet {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> DigitSet {
        digits.into_iter().fold(DigitSet::EMPTY, |set, digit| set | digit.into())
    }
}

impl BitAnd for DigitSet {
    type Output = DigitSet;
    fn bitand(self, other: DigitSet) -> DigitSet {
        DigitSet(self.0 & other.0)
    }
}

impl BitOr for DigitSet {
    type Output = DigitSet;
    fn bitor(self, other: DigitSet) -> DigitSet {
        DigitSet(self.0 | other.0)
    }
}

impl Sub for DigitSet {
    type Output = DigitSet;
    fn sub(self, other: DigitSet) -> DigitSet {
        DigitSet(self.0 & !other.0)
    }
}

impl fmt::Debug for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Digit::get)).finish()
    }
}
