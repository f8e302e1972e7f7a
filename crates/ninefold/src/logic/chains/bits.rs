//! A set of the candidates of one position, by their numbers in its [`Web`](super::web::Web).

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bits<const W: usize>([u64; W]);

impl<const W: usize> Bits<W> {
    pub const EMPTY: Bits<W> = Bits([0; W]);

    pub fn insert(&mut self, id: usize) {
        self.0[id / 64 % W] |= 1 << (id % 64);
    }

    pub fn remove(&mut self, id: usize) {
        self.0[id / 64 % W] &= !(1 << (id % 64));
    }

    pub fn has(&self, id: usize) -> bool {
        self.0[id / 64 % W] >> (id % 64) & 1 != 0
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The members, in rising order.
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        let (mut words, mut index) = (self.0, 0);
        std::iter::from_fn(move || {
            while *words.get(index)? == 0 {
                index += 1;
            }
            let id = 64 * index + words[index].trailing_zeros() as usize;
            words[index] &= words[index] - 1;
            Some(id)
        })
    }

    fn zip(self, other: Bits<W>, join: impl Fn(u64, u64) -> u64) -> Bits<W> {
        Bits(std::array::from_fn(|index| join(self.0[index], other.0[index])))
    }
}

impl<const W: usize> BitAnd for Bits<W> {
    type Output = Bits<W>;
    fn bitand(self, other: Bits<W>) -> Bits<W> {
        self.zip(other, |a, b| a & b)
    }
}

impl<const W: usize> BitOr for Bits<W> {
    type Output = Bits<W>;
    fn bitor(self, other: Bits<W>) -> Bits<W> {
        self.zip(other, |a, b| a | b)
    }
}

impl<const W: usize> BitOrAssign for Bits<W> {
    fn bitor_assign(&mut self, other: Bits<W>) {
        *self = *self | other;
    }
}

impl<const W: usize> Sub for Bits<W> {
    type Output = Bits<W>;
    fn sub(self, other: Bits<W>) -> Bits<W> {
        self.zip(other, |a, b| a & !b)
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(ids: I) -> Bits<W> {
        let mut set = Bits::EMPTY;
        ids.into_iter().for_each(|id| set.insert(id));
        set
    }
}
