//! Deduction on one board.

use fearless_simd::prelude::*;

use super::layout::{ALL_COLUMNS, FIRST_COLUMN, Lanes, any, constant, each_group};
use super::registers::Registers;
use crate::solve::simd::{Logic, unroll};

/// Where deduction ends.
pub(super) enum Settled<V> {
    Dead,
    Solved,
    /// The cells that have several candidates, by row of the band, the same for every digit.
    Stalled([V; 3]),
}

impl<V: Copy, const GROUPS: usize> Registers<V, GROUPS> {
    /// Sweeps until nothing changes, or if `hasty`, only once while there is a cell to guess in.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn settle<S: Simd>(&mut self, hasty: bool) -> Settled<V>
    where
        V: Lanes<S>,
    {
        let simd = self.0[0][0].token();
        let none = V::every(simd, 0);
        let all = constant!(simd, GROUPS, 0, |_, _| ALL_COLUMNS);
        loop {
            let before = self.0;
            self.keep_possible_triads();
            let (mut broken, mut naked, mut undecided) = (none, self.0, [none; 3]);
            let open = unroll!(3, |row| {
                let digits = self.0[row];
                // A digit's last place in a row. The triads bring boxes and columns to this too.
                let hidden =
                    each_group!(GROUPS, |g| digits[g].if_zero(digits[g] & (digits[g] - 1), none));
                let taken = V::any_digit(hidden);
                let (some, open) = V::tally(digits);
                broken |= some ^ all;
                for g in 0..GROUPS {
                    naked[row][g] = digits[g] & !open;
                    self.0[row][g] =
                        (digits[g] & !taken | hidden[g]).if_zero(naked[row][g], naked[row][g]);
                }
                undecided[row] = open & !taken;
                open
            });
            self.clear_columns(naked);
            if !broken.is_zero() {
                return Settled::Dead;
            }
            let mut changed = none;
            for g in 0..GROUPS {
                changed |= any(unroll!(3, |row| self.0[row][g] ^ before[row][g]));
            }
            if changed.is_zero() {
                return self.judge(open);
            }
            if hasty && !any(undecided).is_zero() {
                return Settled::Stalled(undecided);
            }
        }
    }

    /// What a board amounts to, when every cell has a candidate and a sweep changes nothing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn judge<S: Simd>(&self, open: [V; 3]) -> Settled<V>
    where
        V: Lanes<S>,
    {
        let simd = open[0].token();
        let none = V::every(simd, 0);
        let mut broken = none;
        for row in 0..3 {
            for digits in self.0[row] {
                // A single that is hidden but not naked shares its cell with another, and one that
                // is naked but not hidden shares its row.
                broken |= digits & open[row].if_zero(digits & (digits - 1), !open[row]);
                // A digit with no place in the row.
                broken |= constant!(simd, GROUPS, 0, |_, _| 1).if_zero(digits, none);
            }
        }
        match (broken.is_zero(), any(open).is_zero()) {
            (false, _) => Settled::Dead,
            (_, true) => Settled::Solved,
            _ => Settled::Stalled(open),
        }
    }

    /// A digit can use a triad only if the other two boxes of its band, or stack, can take the
    /// other two lines, one way round or the other.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn keep_possible_triads<S: Simd>(&mut self)
    where
        V: Lanes<S>,
    {
        for g in 0..GROUPS {
            let rows = unroll!(3, |row| self.0[row][g]);
            let [next, last] = next_in_box(any(rows));
            let ([_, next_a, next_b], [_, last_a, last_b]) = (next.bands(), last.bands());
            let columns = next_a & last_b | last_a & next_b;
            let boxes = unroll!(3, |row| next_boxes(rows[row]));
            for row in 0..3 {
                let ([next_a, last_a], [next_b, last_b]) =
                    (boxes[(row + 1) % 3], boxes[(row + 2) % 3]);
                self.0[row][g] = rows[row] & columns & (next_a & last_b | last_a & next_b);
            }
        }
    }

    /// Clears the digits that are `placed` from their columns in the other bands. The triads would
    /// do it too, but two sweeps later.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn clear_columns<S: Simd>(&mut self, placed: [[V; GROUPS]; 3])
    where
        V: Lanes<S>,
    {
        for g in 0..GROUPS {
            let [_, below, above] = any(unroll!(3, |row| placed[row][g])).bands();
            unroll!(3, |row| self.0[row][g] &= !(below | above));
        }
    }

    /// Clears the digits that are `placed` from the rest of their rows, columns and boxes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn clear_peers<S: Simd>(&mut self, placed: [[V; GROUPS]; 3])
    where
        V: Lanes<S>,
    {
        for g in 0..GROUPS {
            let rows = unroll!(3, |row| placed[row][g]);
            let boxes = occupied_boxes(any(rows)) * (7 << FIRST_COLUMN);
            unroll!(3, |row| self.0[row][g] =
                (self.0[row][g] & !boxes).if_zero(rows[row], rows[row]));
        }
        self.clear_columns(placed);
    }
}

/// For each column, the next column of its box and the one after, cyclically.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn next_in_box<S: Simd, V: Lanes<S>>(columns: V) -> [V; 2] {
    let simd = columns.token();
    [
        V::every(simd, 0o333 << FIRST_COLUMN).pick(columns >> 1, columns << 2),
        V::every(simd, 0o666 << FIRST_COLUMN).pick(columns << 1, columns >> 2),
    ]
}

/// Bits 0, 3 and 6: whether `columns` has any in the first, second and third box.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn occupied_boxes<S: Simd, V: Lanes<S>>(columns: V) -> V {
    // Either of a box's first two columns carries into its third.
    const FIRST_TWO: u16 = 0o333 << FIRST_COLUMN;
    let carried = (columns & FIRST_TWO) + FIRST_TWO;
    ((carried | columns) >> (FIRST_COLUMN + 2)) & 0o111
}

/// For each column, whether `row` has a candidate in the next box and in the one after, cyclically.
/// One multiplication spreads each box's bit over three columns and lays two copies end to end, so
/// that the top nine bits are a rotation. The bits below them are noise.
#[cfg_attr(not(debug_assertions), inline(always))]
fn next_boxes<S: Simd, V: Lanes<S>>(row: V) -> [V; 2] {
    const SPREAD_TWICE: u16 = 7 | 7 << 9;
    let boxes = occupied_boxes(row);
    [boxes * (SPREAD_TWICE << (FIRST_COLUMN - 3)), boxes * (SPREAD_TWICE << (FIRST_COLUMN - 6))]
}
