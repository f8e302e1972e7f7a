//! Guessing on one board.
//!
//! There are as many columns as digits, so the board's own lanes serve to score all 81 cells at
//! once: here the lane of digit *k* stands for the cell in column *k* of its row.

use fearless_simd::prelude::*;

use super::layout::{ALL_COLUMNS, FIRST_COLUMN, Lanes, any, constant, each_group, three_and_four};
use super::registers::Registers;
use crate::solve::simd::unroll;

impl<V: Copy, const GROUPS: usize> Registers<V, GROUPS> {
    /// Places the lowest candidate of a chosen cell, and returns the board without it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn guess<S: Simd>(&mut self, cell: [V; 3]) -> Self
    where
        V: Lanes<S>,
    {
        let simd = cell[0].token();
        let none = V::every(simd, 0);
        let holding = each_group!(GROUPS, |g| any(unroll!(3, |row| self.0[row][g] & cell[row])));
        let rank = each_group!(GROUPS, |g| none
            .if_zero(holding[g], constant!(simd, GROUPS, g, |digit, _| 9 - digit)));
        let top = greatest(greatest(V::far_digits(rank)).near_digits());
        let mut sibling = *self;
        for g in 0..GROUPS {
            for row in 0..3 {
                let without = self.0[row][g] & !cell[row];
                sibling.0[row][g] = without.if_zero(rank[g] ^ top, self.0[row][g]);
                self.0[row][g] = self.0[row][g].if_zero(rank[g] ^ top, without);
            }
        }
        self.clear_peers(unroll!(3, |row| each_group!(GROUPS, |g| self.0[row][g] & cell[row])));
        sibling
    }

    /// A cell with two candidates if there is one, and among those the one with the highest
    /// [score](crate::solve::classic#choosing-a-cell). It is returned in the form of `open`. If it
    /// `is_careful`, then failing two candidates it looks for three.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn choose<S: Simd>(&self, open: [V; 3], is_careful: bool) -> [V; 3]
    where
        V: Lanes<S>,
    {
        let simd = open[0].token();
        let none = V::every(simd, 0);
        let mut crowded = unroll!(3, |row| three_and_four(self.0[row])[0]);
        if is_careful && any(unroll!(3, |row| open[row] & !crowded[row])).is_zero() {
            crowded = unroll!(3, |row| three_and_four(self.0[row])[1]);
        }
        // The offset keeps every score positive.
        let in_row = unroll!(3, |row| open[row].count_ones() + 24);
        let mut best = none;
        for g in 0..GROUPS {
            let column = constant!(simd, GROUPS, g, |col, _| 1 << (FIRST_COLUMN as usize + col));
            let is_open = unroll!(3, |row| (open[row] & column).min(V::every(simd, 1)));
            let down = sum(is_open);
            let across = unroll!(3, |row| sum(is_open[row].near_digits()));
            let around = sum(down.bands()) + (sum(across) << 1) - (down << 2);
            // The score, then the cell: its band, its row in the band, and its column.
            let name = constant!(simd, GROUPS, g, |col, band| band << 6 | col);
            for row in 0..3 {
                let key =
                    (around + in_row[row] - (across[row] << 2)) << 8 | name | (row as u16) << 4;
                let key = (key | 1 << 15).if_zero(crowded[row] & column, key);
                best = best.max(none.if_zero(open[row] & column, key));
            }
        }
        let best = best.reduce_max();
        let column = V::every(simd, 1 << (FIRST_COLUMN + u32::from(best & 15)));
        let rows = constant!(simd, GROUPS, 0, |_, band| band << 6) ^ (best & 0xf0);
        unroll!(3, |row| column.if_zero(rows ^ (row as u16) << 4, none))
    }

    /// The same with no score, for where almost any guess will hold.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn choose_hastily<S: Simd>(&self, open: [V; 3]) -> [V; 3]
    where
        V: Lanes<S>,
    {
        let simd = open[0].token();
        let pairs = unroll!(3, |row| open[row] & !three_and_four(self.0[row])[0]);
        let cells = if any(pairs).is_zero() { open } else { pairs };
        // Each row's name fits below its columns.
        let names = unroll!(3, |row| constant!(simd, GROUPS, 0, |_, band| band << 2) | row as u16);
        let best = greatest(unroll!(3, |row| cells[row] | names[row])).reduce_max();
        let column = constant!(simd, GROUPS, 0, |_, _| ALL_COLUMNS) & best.isolate_highest_one();
        unroll!(3, |row| column.if_zero(names[row] ^ (best & 15), V::every(simd, 0)))
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn sum<S: Simd, V: Lanes<S>>([a, b, c]: [V; 3]) -> V {
    a + b + c
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn greatest<S: Simd, V: Lanes<S>>([a, b, c]: [V; 3]) -> V {
    a.max(b).max(c)
}
