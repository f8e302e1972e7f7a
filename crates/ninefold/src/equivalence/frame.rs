//! The part of a transform that the first rows of a canonical form have settled.
//!
//! Columns that have been alike in every row so far are *tied*: they may still change places. So may
//! stacks. A new row is at its smallest once what is tied has been sorted by it.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x16};

use crate::grid::Shape;

/// The label of a digit that has none yet. It sorts last, as the next label would.
pub(super) const NEW: u8 = 15;

/// A row or a column of the grid, in a whole word.
pub(super) type Line = [u8; 16];

/// The rows of the grid, or its columns.
pub(super) type Side = [Line; 9];

/// A row of labels, with four bits for each place and the first place highest, so that rows compare as
/// numbers. A set of places has the lowest of each four.
pub(super) type Row = u64;

const PLACES: Row = 0x1_1111_1111;

/// The places of a row that have a new digit.
#[inline(always)]
pub(super) fn new_places(row: Row) -> Row {
    row & row >> 1 & row >> 2 & row >> 3 & PLACES
}

/// The shape of the boxes. The search is compiled once with that of a 9×9, whose loops then unroll.
pub(super) trait Boxes: Copy {
    fn shape(self) -> Shape;

    /// The columns of a stack, which is also the number of bands.
    #[inline(always)]
    fn width(self) -> usize {
        self.shape().box_cols()
    }

    /// The rows of a band, which is also the number of stacks.
    #[inline(always)]
    fn height(self) -> usize {
        self.shape().box_rows()
    }

    #[inline(always)]
    fn size(self) -> usize {
        self.shape().size()
    }

    /// The lowest bit of a place in a [`Row`].
    #[inline(always)]
    fn bit(self, place: usize) -> Row {
        1 << (4 * (self.size() - 1 - place))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Classic;

impl Boxes for Classic {
    #[inline(always)]
    fn shape(self) -> Shape {
        Shape::CLASSIC
    }
}

impl Boxes for Shape {
    #[inline(always)]
    fn shape(self) -> Shape {
        self
    }
}

#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// For each value, what it becomes.
    pub labels: [u8; 16],
    /// For each place, the column that stands there.
    pub columns: [u8; 9],
    /// The rows so far, in their order, and a bit for each.
    pub rows: [u8; 9],
    pub used: u16,
    /// The places that are tied with the one before.
    pub ties: Row,
    /// A bit for each stack that is tied with the next.
    pub stack_ties: u8,
    pub label_count: u8,
    /// 1 if the grid is transposed.
    pub side: u8,
}

/// What each row would be at its smallest: for each stack, a lane for each row.
pub(super) struct Trials([[u16; 16]; 4]);

impl Trials {
    #[inline(always)]
    pub fn row(&self, boxes: impl Boxes, row: usize) -> Row {
        let stacks = self.0[..boxes.height()].iter();
        stacks.fold(0, |all, stack| all << (4 * boxes.width()) | Row::from(stack[row % 16]))
    }
}

impl Frame {
    /// With no row, everything is tied.
    #[inline(always)]
    pub fn new(boxes: impl Boxes, side: usize) -> Frame {
        Frame {
            labels: std::array::from_fn(|value| if value == 0 { 0 } else { NEW }),
            columns: std::array::from_fn(|place| place as u8),
            rows: [0; 9],
            used: 0,
            ties: (0..boxes.size())
                .filter(|it| it % boxes.width() != 0)
                .map(|it| boxes.bit(it))
                .sum(),
            stack_ties: (1 << (boxes.height() - 1)) - 1,
            label_count: 0,
            side: side as u8,
        }
    }

    #[inline(always)]
    fn value_at(&self, line: &Line, place: usize) -> usize {
        usize::from(line[usize::from(self.columns[place] % 16)] % 16)
    }

    #[inline(always)]
    pub fn label(&mut self, value: usize) {
        self.label_count += 1;
        self.labels[value % 16] = self.label_count;
    }

    #[inline(always)]
    fn is_settled(&self) -> bool {
        self.ties | Row::from(self.stack_ties) == 0
    }

    /// Tries every row as the next. A column is a vector with a lane for each row, so all are sorted at once.
    #[inline(always)]
    pub fn try_rows<S: Simd>(&self, simd: S, boxes: impl Boxes, columns: &Side) -> Trials {
        let (width, height, labels) =
            (boxes.width(), boxes.height(), u8x16::from_slice(simd, &self.labels));
        let mut stacks = [u16x16::splat(simd, 0); 4];
        for stack in 0..height {
            let mut keys = [u8x16::splat(simd, 0); 4];
            for place in 0..width {
                let column = &columns[usize::from(self.columns[stack * width + place]).min(8)];
                keys[4 - width + place] = labels.swizzle_dyn(u8x16::from_slice(simd, column));
            }
            if self.ties != 0 {
                for place in bubbles(width) {
                    let is_tied = self.ties & boxes.bit(stack * width + place + 1) != 0;
                    let (at, free) =
                        (4 - width + place, u8x16::splat(simd, u8::from(is_tied).wrapping_sub(1)));
                    (keys[at], keys[at + 1]) =
                        (keys[at].min(keys[at + 1] | free), keys[at + 1].max(keys[at] & !free));
                }
            }
            let pack = |high: u8x16<S>, low| {
                (high.bitcast::<fearless_simd::u16x8<S>>() << 4).bitcast::<u8x16<S>>() | low
            };
            let (high, low) = (pack(keys[0], keys[1]), pack(keys[2], keys[3]));
            stacks[stack] = low.zip_low(high).combine(low.zip_high(high)).bitcast();
        }
        if self.stack_ties != 0 {
            for at in bubbles(height) {
                let free =
                    u16x16::splat(simd, u16::from(self.stack_ties >> at & 1).wrapping_sub(1));
                (stacks[at], stacks[at + 1]) =
                    (stacks[at].min(stacks[at + 1] | free), stacks[at + 1].max(stacks[at] & !free));
            }
        }
        Trials([stacks[0].into(), stacks[1].into(), stacks[2].into(), stacks[3].into()])
    }

    /// Puts the columns in the order in which a line is this `row`, and unties those that it tells apart.
    #[inline(always)]
    pub fn sort(&mut self, boxes: impl Boxes, line: &Line, row: Row) {
        if self.is_settled() || row == 0 {
            return;
        }
        // A key is a label and a column, and a stack has a byte for each.
        let (width, height, mut stacks) = (boxes.width(), boxes.height(), [0; 4]);
        for stack in 0..height {
            let (first, mut keys) = (stack * width, [0; 4]);
            for place in 0..width {
                keys[place] = u32::from(
                    self.labels[self.value_at(line, first + place)] << 4
                        | self.columns[first + place],
                );
            }
            for at in bubbles(width) {
                let (a, b, is_tied) =
                    (keys[at], keys[at + 1], self.ties & boxes.bit(first + at + 1) != 0);
                (keys[at], keys[at + 1]) =
                    std::hint::select_unpredictable(is_tied & (a > b), (b, a), (a, b));
            }
            stacks[stack] = keys[..width].iter().rev().fold(0, |all, key| all << 8 | key);
        }
        if self.stack_ties != 0 {
            let labels = |stack: u32| (stack & 0xf0f0_f0f0).swap_bytes();
            for at in bubbles(height) {
                let (a, b, is_tied) = (stacks[at], stacks[at + 1], self.stack_ties >> at & 1 != 0);
                (stacks[at], stacks[at + 1]) = std::hint::select_unpredictable(
                    is_tied & (labels(a) > labels(b)),
                    (b, a),
                    (a, b),
                );
            }
            for at in 0..height - 1 {
                self.stack_ties &= !(u8::from(labels(stacks[at]) != labels(stacks[at + 1])) << at);
            }
        }
        for stack in 0..height {
            let columns = (stacks[stack] & 0x0f0f_0f0f).to_le_bytes();
            self.columns[stack * width..][..width].copy_from_slice(&columns[..width]);
        }
        self.ties &= new_places(!(row ^ row >> 4));
    }

    /// Labels the new digits at some `places` of a line that it has been sorted by. Any of those that are
    /// tied may come first, so each other way goes to `others`, with the places that it has yet to label.
    #[inline(always)]
    pub fn label_new(
        &mut self,
        boxes: impl Boxes,
        line: &Line,
        mut places: Row,
        others: &mut Vec<(Frame, Row)>,
    ) {
        let width = boxes.width();
        while let Some(shift) = places.checked_ilog2() {
            let (place, bit) = (boxes.size() - 1 - shift as usize / 4, 1 << shift);
            places ^= bit;
            let stack = place / width;
            if self.ties & bit >> 4 | Row::from(self.stack_ties >> stack & 1) != 0 {
                let stacks = (self.stack_ties >> stack).trailing_ones() as usize;
                let beside = (1..width).take_while(|it| self.ties & bit >> (4 * it) != 0).count();
                self.stack_ties &= !(1 << stack);
                self.ties &= !(bit >> 4);
                for later in 0..=stacks {
                    for beside in usize::from(later == 0)..=beside {
                        let mut other = *self;
                        (0..width).for_each(|it| {
                            other.columns.swap(stack * width + it, (stack + later) * width + it)
                        });
                        other.columns.swap(place, place + beside);
                        other.label(other.value_at(line, place));
                        others.push((other, places));
                    }
                }
            }
            self.label(self.value_at(line, place));
        }
    }

    /// The number of orders of the columns that it still stands for.
    pub fn orders(&self) -> u32 {
        let of = |mut ties: Row, step: u32| {
            let (mut orders, mut run) = (1, 1);
            while ties != 0 {
                run = if ties & 1 != 0 { run + 1 } else { 1 };
                (orders, ties) = (orders * run, ties >> step);
            }
            orders
        };
        of(self.ties, 4) * of(self.stack_ties.into(), 1)
    }
}

/// The places at which to compare an item with the next, to sort up to four.
#[inline(always)]
fn bubbles(count: usize) -> impl Iterator<Item = usize> {
    [0, 1, 0, 2, 1, 0][..count * (count - 1) / 2].iter().copied()
}
