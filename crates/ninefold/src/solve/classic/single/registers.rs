//! A position in registers, and the ways in and out.
//!
//! Outside the kernel a position is a list of cells. There are as many columns as digits, so cells
//! fit the board's own lanes, with the lane of digit *k* standing for column *k*. Swapping lanes
//! with bits then turns each cell's digits into each digit's columns, and back.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::layout::{ALL_COLUMNS, FIRST_COLUMN, Lanes, any, constant, each_group, position};
use crate::grid::Cells;
use crate::solve::classic::Node;
use crate::solve::simd::unroll;

/// The candidates, by row of the band and group of digits.
#[derive(Clone, Copy)]
pub(super) struct Registers<V, const GROUPS: usize>(pub [[V; GROUPS]; 3]);

/// For each row of a band: the start of 64 cells that hold that row of all three bands.
const WINDOWS: [usize; 3] = [0, 9, 81 - 64];

/// A byte index that selects zero.
const NOTHING: u8 = 0xff;

impl<V: Copy, const GROUPS: usize> Registers<V, GROUPS> {
    /// By row and group: for each byte of the lanes, its cell's place in that row's window.
    const GATHER: [[[u8; 64]; GROUPS]; 3] = {
        let mut table = [[[NOTHING; 64]; GROUPS]; 3];
        let mut cell = 0;
        while cell < 81 {
            let (row, (group, lane)) = (cell / 9 % 3, position(GROUPS, cell % 9, cell / 27));
            table[row][group][2 * lane] = (cell - WINDOWS[row]) as u8;
            cell += 1;
        }
        table
    };

    /// By row and group: for each cell, its byte of the lanes.
    const SCATTER: [[[u8; 81]; GROUPS]; 3] = {
        let mut table = [[[NOTHING; 81]; GROUPS]; 3];
        let mut cell = 0;
        while cell < 81 {
            let (group, lane) = position(GROUPS, cell % 9, cell / 27);
            table[cell / 9 % 3][group][cell] = 2 * lane as u8;
            cell += 1;
        }
        table
    };

    /// The lanes that hold `digits` of a byte for each cell, turned into a board.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from_cells<S: Simd>(simd: S, cells: &[u8], digits: impl Fn(V) -> V) -> Self
    where
        V: Lanes<S>,
    {
        Registers(unroll!(3, |row| {
            let window = u8x64::from_slice(simd, &cells[WINDOWS[row]..][..64]);
            transpose(each_group!(GROUPS, |g| {
                let bytes =
                    window.swizzle_dyn_precise(u8x64::simd_from(simd, Self::GATHER[row][g]));
                digits(V::from_bytes(V::ByteVector::from_slice(
                    simd,
                    &bytes.as_slice()[..2 * V::LEN],
                )))
            }))
        }))
    }

    /// The reverse of [`Registers::from_cells`]: the low `byte` that each cell's digits make.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_cells<S: Simd>(self, byte: impl Fn(V) -> V) -> Cells
    where
        V: Lanes<S>,
    {
        let simd = self.0[0][0].token();
        let (mut head, mut tail) = (u8x64::splat(simd, 0), u8x64::splat(simd, 0));
        unroll!(3, |row| {
            let lanes = transpose(self.0[row]);
            for g in 0..GROUPS {
                let mut bytes = u8x64::splat(simd, 0);
                byte(lanes[g] >> FIRST_COLUMN)
                    .to_bytes()
                    .store_slice(&mut bytes.as_mut_slice()[..2 * V::LEN]);
                let places = &Self::SCATTER[row][g];
                head |= bytes.swizzle_dyn_precise(u8x64::from_slice(simd, &places[..64]));
                tail |= bytes.swizzle_dyn_precise(u8x64::from_slice(simd, &places[81 - 64..]));
            }
        });
        let mut cells = [0; 81];
        head.store_slice(&mut cells[..64]);
        cells[64..].copy_from_slice(&tail.as_slice()[64 - 17..]);
        cells
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn from_clues<S: Simd>(simd: S, clues: &Cells) -> Self
    where
        V: Lanes<S>,
    {
        // A blank's bit falls just below the digits, and the transpose drops it.
        let one = V::every(simd, 1 << (FIRST_COLUMN - 1));
        let Registers(givens) = Self::from_cells(
            simd,
            clues,
            #[inline(always)]
            |clue| one << clue,
        );
        let all = constant!(simd, GROUPS, 0, |_, _| ALL_COLUMNS);
        let blanks = unroll!(3, |row| all & !V::any_digit(givens[row]));
        let mut board =
            Registers(unroll!(3, |row| each_group!(GROUPS, |g| givens[row][g] | blanks[row])));
        board.clear_peers(givens);
        board
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn from_node<S: Simd>(simd: S, node: &Node) -> Self
    where
        V: Lanes<S>,
    {
        let mut board = Self::from_cells(
            simd,
            &node.0,
            #[inline(always)]
            |digits| digits << FIRST_COLUMN,
        );
        unroll!(9, |row| {
            let (group, lane) = position(GROUPS, 8, row / 3);
            board.0[row % 3][group][lane] = ((node.nines() >> (9 * row)) as u16) << FIRST_COLUMN;
        });
        board
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn to_node<S: Simd>(self) -> Node
    where
        V: Lanes<S>,
    {
        let mut nines = 0;
        unroll!(9, |row| {
            let (group, lane) = position(GROUPS, 8, row / 3);
            nines |= u128::from(self.0[row % 3][group][lane] >> FIRST_COLUMN) << (9 * row);
        });
        Node::new(
            self.to_cells(
                #[inline(always)]
                |digits| digits,
            ),
            nines,
        )
    }

    /// The digits of a solved board.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn solution<S: Simd>(self) -> Cells
    where
        V: Lanes<S>,
    {
        self.to_cells(
            #[inline(always)]
            |digit| (digit ^ (digit - 1)).count_ones(),
        )
    }
}

/// Swaps the nine lanes of each band with their nine bits: first within threes, then between them.
/// In each step a lane keeps a third of its bits, and takes a third from each of two other lanes.
#[cfg_attr(not(debug_assertions), inline(always))]
fn transpose<S: Simd, V: Lanes<S>, const GROUPS: usize>(groups: [V; GROUPS]) -> [V; GROUPS] {
    let simd = groups[0].token();
    /// The share of the lane that is `$turn` places on, where `$place` numbers lanes and bits.
    macro_rules! share {
        ($from:expr, $g:ident, $turn:literal, $bits:literal, $step:literal, |$k:ident| $place:expr) => {{
            let mask = constant!(simd, GROUPS, $g, |$k, _| $bits
                << (FIRST_COLUMN as usize + $step * (($place + $turn) % 3)));
            // Bits move up or down by lane: all go down by the most, then up by a multiplication.
            let up = constant!(simd, GROUPS, $g, |$k, _| 1
                << ($step * (($place + $turn) % 3 + 2 - $place)));
            match $turn {
                0 => $from & mask,
                _ => (($from >> (2 * $step as u32)) * up) & mask,
            }
        }};
    }
    let near = each_group!(GROUPS, |g| {
        let [own, next, last] = groups[g].near_digits();
        any([
            share!(own, g, 0, 0o111, 1, |k| k % 3),
            share!(next, g, 1, 0o111, 1, |k| k % 3),
            share!(last, g, 2, 0o111, 1, |k| k % 3),
        ])
    });
    let far = V::far_digits(near);
    each_group!(GROUPS, |g| {
        let [own, next, last] = unroll!(3, |turn| far[(g + turn) % 3]);
        any([
            share!(own, g, 0, 7, 3, |k| k / 3),
            share!(next, g, 1, 7, 3, |k| k / 3),
            share!(last, g, 2, 7, 3, |k| k / 3),
        ])
    })
}
