//! Between the values of cells and their characters, in forms that vectorise.

use super::Grid;

/// The character for a cell's value.
#[inline]
pub(crate) const fn symbol(value: u8) -> u8 {
    match value {
        0 => b'.',
        1..=9 => b'0' + value,
        _ => value.wrapping_add(b'A' - 10),
    }
}

/// The 9×9 grid whose blanks are all `.`, or all `blank`. It has no branch, so that it vectorises.
#[inline(always)]
pub(crate) fn parse_classic(bytes: &[u8; 81], blank: u8) -> Option<Grid> {
    let (mut cells, mut kinds) = ([0; 81], 0);
    for (value, &byte) in cells.iter_mut().zip(bytes) {
        let is_digit = byte.wrapping_sub(b'1') < 9;
        *value = if is_digit { byte - b'0' } else { 0 };
        kinds |= if is_digit { 0 } else { u8::from(byte != b'.') | u8::from(byte != blank) << 1 };
    }
    (kinds != 0b11).then(|| Grid::from_cells(cells))
}
