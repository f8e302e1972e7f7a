//! Between the values of cells and their characters, in forms that vectorise.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x16, u8x16};

use super::{Cells, Grid};

/// The character for a cell's value.
#[inline]
pub(crate) const fn symbol(value: u8) -> u8 {
    match value {
        0 => b'.',
        1..=9 => b'0' + value,
        _ => value.wrapping_add(b'A' - 10),
    }
}

/// The 9×9 grid whose blanks are all `.`, or all `blank`, which is `0` or `.`.
#[inline(always)]
pub(crate) fn parse_classic(bytes: &[u8; 81], blank: u8) -> Option<Grid> {
    let mut cells = [0; 81];
    read_classic(bytes, &mut cells);
    is_classic(bytes, blank).then(|| Grid::from_cells(cells))
}

/// Whether [`parse_classic`] takes these.
#[inline(always)]
pub(crate) fn is_classic(bytes: &[u8; 81], blank: u8) -> bool {
    dispatch!(Level::baseline(), simd => {
        let [mut only_dots, mut only_blanks] = [mask8x16::splat(simd, true); 2];
        for start in [0, 16, 32, 48, 64, 81 - 16] {
            let bytes = u8x16::from_slice(simd, &bytes[start..][..16]);
            let is_digit = (bytes - b'1').simd_lt(9);
            only_dots &= is_digit | bytes.simd_eq(b'.');
            only_blanks &= is_digit | bytes.simd_eq(blank);
        }
        only_dots.all_true() | only_blanks.all_true()
    })
}

/// Fills `cells` from bytes that [are a 9×9](is_classic). A dot's byte is below that of `0`, and
/// saturates to a blank.
#[inline(always)]
pub(crate) fn read_classic(bytes: &[u8; 81], cells: &mut Cells) {
    for (cell, byte) in cells.iter_mut().zip(bytes) {
        *cell = byte.saturating_sub(b'0');
    }
}
