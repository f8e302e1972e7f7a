//! Sets of cells, numbered in reading order.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

/// A set of up to 64 cells a word. Two words hold a 9×9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Set<const WORDS: usize>([u64; WORDS]);

/// A set of the cells of any grid.
pub(crate) type CellSet = Set<4>;

impl<const WORDS: usize> Set<WORDS> {
    pub const EMPTY: Self = Set([0; WORDS]);
    pub const FULL: Self = Set([u64::MAX; WORDS]);

    /// The cells below `count`.
    pub fn first(count: usize) -> Self {
        Set(from_fn(|word| !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32)))
    }

    pub fn of(cells: &[u8]) -> Self {
        cells.iter().map(|&cell| usize::from(cell)).collect()
    }

    /// Writing one word by its index would stall the next read of the whole set.
    #[inline(always)]
    pub fn one(cell: usize) -> Self {
        Set(from_fn(|word| u64::from(word == cell / 64) << (cell % 64)))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn has(&self, cell: usize) -> bool {
        self.0[cell / 64 % WORDS] >> (cell % 64) & 1 != 0
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn insert(&mut self, cell: usize) {
        self.0[cell / 64 % WORDS] |= 1 << (cell % 64);
    }

    /// The set itself, or the empty one.
    #[inline(always)]
    pub fn kept_if(self, is_kept: bool) -> Self {
        Set(self.0.map(|word| word & u64::from(is_kept).wrapping_neg()))
    }

    /// Whether there are two cells or more.
    #[inline(always)]
    pub fn is_plural(mut self) -> bool {
        self.pop();
        !self.is_empty()
    }

    /// The cell, if there is just one.
    #[inline(always)]
    pub fn only(mut self) -> Option<usize> {
        self.pop().filter(|_| self.is_empty())
    }

    /// Takes out the first cell.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        let first = |word: usize| 64 * word + self.0[word].trailing_zeros() as usize;
        let cell = (0..WORDS)
            .rev()
            .fold(64 * WORDS, |later, it| if self.0[it] == 0 { later } else { first(it) });
        let mut borrow = true;
        for word in &mut self.0 {
            (*word, borrow) = (*word & word.wrapping_sub(borrow.into()), borrow && *word == 0);
        }
        (cell < 64 * WORDS).then_some(cell)
    }

    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || self.pop())
    }

    /// The same cells in fewer words, which must hold them.
    #[inline(always)]
    pub fn narrow<const FEWER: usize>(&self) -> Set<FEWER> {
        Set(from_fn(|word| self.0[word]))
    }
}

impl<const WORDS: usize> FromIterator<usize> for Set<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Set::EMPTY, |set, cell| set | Set::one(cell))
    }
}

macro_rules! operator {
    ($trait:ident, $name:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const WORDS: usize> $trait for Set<WORDS> {
            type Output = Self;
            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                Set(from_fn(|word| {
                    let ($a, $b) = (self.0[word], other.0[word]);
                    $word
                }))
            }
        }
    };
}

operator!(BitAnd, bitand, |a, b| a & b);
operator!(BitOr, bitor, |a, b| a | b);
operator!(Sub, sub, |a, b| a & !b);
