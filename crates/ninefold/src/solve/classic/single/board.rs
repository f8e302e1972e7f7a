//! A position in registers, and the ways in and out.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::layout::{ALL_COLUMNS, FIRST_COLUMN, Lanes, constant, each_group, position};
use crate::grid::Cells;
use crate::solve::classic::Node;
use crate::solve::classic::vector::unroll;

/// The candidates, by row of the band and group of digits.
#[derive(Clone, Copy)]
pub(super) struct Board<V, const GROUPS: usize>(pub [[V; GROUPS]; 3]);

/// The 32 bytes that end with or begin with a band's 27 cells, and how many come before them.
#[inline(always)]
fn band_bytes<S: Simd>(simd: S, cells: &[u8], band: usize) -> (u8x32<S>, usize) {
    let start = (27 * band).min(81 - 32);
    (u8x32::from_slice(simd, &cells[start..start + 32]), 27 * band - start)
}

impl<V: Copy, const GROUPS: usize> Board<V, GROUPS> {
    /// The board in which `cells(digit, band)` are the candidates, 27 bits in reading order.
    #[inline(always)]
    fn from_bands<S: Simd>(simd: S, cells: impl Fn(usize, usize) -> u32) -> Self
    where
        V: Lanes<S>,
    {
        let mut halves = [[[0; 32]; GROUPS]; 2];
        unroll!(9, |digit| unroll!(3, |band| {
            let ((group, lane), cells) = (position(GROUPS, digit, band), cells(digit, band));
            halves[0][group][lane] = cells as u16;
            halves[1][group][lane] = (cells >> 16) as u16;
        }));
        Board(unroll!(3, |row| each_group!(GROUPS, |group| {
            let low = V::from_slice(simd, &halves[0][group][..V::LEN]);
            let high = V::from_slice(simd, &halves[1][group][..V::LEN]);
            [low << 7, low >> 2 | high << 14, high << 5][row] & ALL_COLUMNS
        })))
    }

    #[inline(always)]
    pub fn from_clues<S: Simd>(simd: S, clues: &Cells) -> Self
    where
        V: Lanes<S>,
    {
        let bands = unroll!(3, |band| band_bytes(simd, clues, band));
        let Board(givens) = Self::from_bands(simd, #[inline(always)] |digit, band| {
            let (bytes, skip) = bands[band];
            (bytes.simd_eq(digit as u8 + 1).to_bitmask() >> skip) as u32
        });
        let all = constant!(simd, GROUPS, 0, |_, _| ALL_COLUMNS);
        let blanks = unroll!(3, |row| all & !V::any_digit(givens[row]));
        let mut board = Board(unroll!(3, |row| each_group!(GROUPS, |group| givens[row][group] | blanks[row])));
        board.clear_peers(givens);
        board
    }

    #[inline(always)]
    pub fn from_node<S: Simd>(simd: S, node: &Node) -> Self
    where
        V: Lanes<S>,
    {
        let bands = unroll!(3, |band| band_bytes(simd, &node.0, band));
        let nines = node.nines();
        Self::from_bands(simd, #[inline(always)] |digit, band| match (digit, bands[band]) {
            (8, _) => (nines >> (27 * band)) as u32,
            (_, (bytes, skip)) => {
                let bit = u8x32::splat(simd, 1 << digit);
                ((bytes & bit).simd_eq(bit).to_bitmask() >> skip) as u32
            }
        })
    }

    /// The columns that `digit` may take in `row` of the grid, with column 0 in bit 0.
    #[inline(always)]
    fn columns<S: Simd>(&self, digit: usize, row: usize) -> u16
    where
        V: Lanes<S>,
    {
        let (group, lane) = position(GROUPS, digit, row / 3);
        self.0[row % 3][group][lane] >> FIRST_COLUMN
    }

    #[cold]
    pub fn to_node<S: Simd>(&self) -> Node
    where
        V: Lanes<S>,
    {
        Node::from_fn(|cell| {
            (0..9).map(|digit| (self.columns(digit, cell / 9) >> (cell % 9) & 1) << digit).sum()
        })
    }

    /// The digits of a solved board.
    #[inline(always)]
    pub fn solution<S: Simd>(&self) -> Cells
    where
        V: Lanes<S>,
    {
        // Room for any count of zeros, so that no store needs a bounds check.
        let mut cells = [0; 96];
        unroll!(9, |row| unroll!(9, |digit| {
            cells[9 * row + self.columns(digit, row).trailing_zeros() as usize] = digit as u8 + 1;
        }));
        *cells.first_chunk().expect("96 is more than 81")
    }
}
