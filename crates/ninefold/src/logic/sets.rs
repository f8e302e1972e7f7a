//! The bit sets that techniques are written in.
//!
//! Within this module tree a cell is its place in reading order, and digits count from 0.

use std::ops::{BitAnd, BitOr, Sub};

/// Gives a set of bits its operators and its iterator.
macro_rules! bit_set {
    ($set:ident) => {
        impl $set {
            pub const EMPTY: $set = $set(0);

            pub const fn of(member: usize) -> $set {
                $set(1 << member)
            }

            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            pub const fn has(self, member: usize) -> bool {
                self.0 >> member & 1 != 0
            }

            /// The lowest member of a set that has one.
            pub const fn first(self) -> usize {
                self.0.trailing_zeros() as usize
            }

            /// Whether there are two members or more.
            pub const fn is_plural(self) -> bool {
                self.0 & self.0.wrapping_sub(1) != 0
            }

            /// The members below `member`.
            pub const fn below(self, member: usize) -> $set {
                $set(self.0 & ((1 << member) - 1))
            }

            pub fn within(self, other: $set) -> bool {
                (self - other).is_empty()
            }

            /// The members, in rising order.
            pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
                let mut left = self.0;
                std::iter::from_fn(move || {
                    let first = (left != 0).then(|| $set(left).first())?;
                    left &= left - 1;
                    Some(first)
                })
            }
        }

        impl BitAnd for $set {
            type Output = $set;
            fn bitand(self, other: $set) -> $set {
                $set(self.0 & other.0)
            }
        }

        impl BitOr for $set {
            type Output = $set;
            fn bitor(self, other: $set) -> $set {
                $set(self.0 | other.0)
            }
        }

        impl Sub for $set {
            type Output = $set;
            fn sub(self, other: $set) -> $set {
                $set(self.0 & !other.0)
            }
        }

        impl FromIterator<usize> for $set {
            fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> $set {
                members.into_iter().fold($set::EMPTY, |set, member| set | $set::of(member))
            }
        }
    };
}

/// A set of digits, or of the nine places in a house.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Nine(pub u16);
bit_set!(Nine);

impl Nine {
    pub const ALL: Nine = Nine(0x1ff);

    /// A table, since a portable x86 build has no instruction that counts bits.
    pub fn len(self) -> usize {
        static LENGTHS: [u8; 512] = table!(512, |bits| (bits as u16).count_ones() as u8);
        LENGTHS[usize::from(self.0 & Nine::ALL.0)].into()
    }

    /// The places of the items that pass `test`.
    pub fn filter(items: &[Nine], test: impl Fn(Nine) -> bool) -> Nine {
        Nine(items.iter().rev().fold(0, |bits, &item| bits << 1 | u16::from(test(item))))
    }
}

/// A set of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellSet(pub u128);
bit_set!(CellSet);

impl CellSet {
    pub const ALL: CellSet = CellSet((1 << 81) - 1);

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }
}

/// A digit in a cell: one pencil mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    cell: u8,
    digit: u8,
}

impl Mark {
    pub const fn new(cell: usize, digit: usize) -> Mark {
        Mark { cell: cell as u8, digit: digit as u8 }
    }

    pub const fn cell(self) -> usize {
        self.cell as usize
    }

    pub const fn digit(self) -> usize {
        self.digit as usize
    }

    /// Its place among the 729, by cell and then by digit.
    pub const fn index(self) -> usize {
        9 * self.cell() + self.digit()
    }
}

/// A set of marks, as the cells of each digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MarkSet(pub [CellSet; 9]);

impl MarkSet {
    pub const EMPTY: MarkSet = MarkSet([CellSet::EMPTY; 9]);

    /// Each of `digits` in each of `cells`.
    pub fn product(cells: CellSet, digits: Nine) -> MarkSet {
        let mut marks = MarkSet::EMPTY;
        marks.add(cells, digits);
        marks
    }

    pub fn add(&mut self, cells: CellSet, digits: Nine) {
        for digit in digits.iter() {
            self.0[digit] = self.0[digit] | cells;
        }
    }

    pub fn cells(&self) -> CellSet {
        self.0.iter().fold(CellSet::EMPTY, |cells, &plane| cells | plane)
    }

    pub fn digits(&self) -> Nine {
        (0..9).filter(|&digit| !self.0[digit].is_empty()).collect()
    }

    pub fn digits_in(&self, cell: usize) -> Nine {
        (0..9).filter(|&digit| self.0[digit].has(cell)).collect()
    }

    /// The marks by cell, and then by digit.
    pub fn iter(&self) -> impl Iterator<Item = Mark> + Clone {
        let marks_in = |cell| self.digits_in(cell).iter().map(move |digit| Mark::new(cell, digit));
        self.cells().iter().flat_map(marks_in)
    }

    /// Calls `visit` with each mark, by digit. This is quicker than [`MarkSet::iter`].
    pub fn for_each(&self, mut visit: impl FnMut(Mark)) {
        for (digit, plane) in self.0.iter().enumerate() {
            plane.iter().for_each(|cell| visit(Mark::new(cell, digit)));
        }
    }
}

impl BitAnd for MarkSet {
    type Output = MarkSet;
    fn bitand(self, other: MarkSet) -> MarkSet {
        MarkSet(std::array::from_fn(|digit| self.0[digit] & other.0[digit]))
    }
}

impl BitOr for MarkSet {
    type Output = MarkSet;
    fn bitor(self, other: MarkSet) -> MarkSet {
        MarkSet(std::array::from_fn(|digit| self.0[digit] | other.0[digit]))
    }
}

impl Sub for MarkSet {
    type Output = MarkSet;
    fn sub(self, other: MarkSet) -> MarkSet {
        MarkSet(std::array::from_fn(|digit| self.0[digit] - other.0[digit]))
    }
}

impl FromIterator<Mark> for MarkSet {
    fn from_iter<I: IntoIterator<Item = Mark>>(marks: I) -> MarkSet {
        let mut set = MarkSet::EMPTY;
        for mark in marks {
            set.0[mark.digit()] = set.0[mark.digit()] | CellSet::of(mark.cell());
        }
        set
    }
}
