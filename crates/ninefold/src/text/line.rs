//! The line format: the cells in reading order, a character each.

use std::fmt;

use crate::grid::Grid;

/// The character for a cell's value.
#[inline]
pub(crate) const fn symbol(value: u8) -> u8 {
    match value {
        0 => b'.',
        ..=9 => b'0' + value,
        _ => value.wrapping_add(b'A' - 10),
    }
}

/// The 9×9 grid whose blanks are `.` or `blank`. It has no branch, so that it vectorises.
#[inline]
pub(crate) fn parse_classic(bytes: &[u8; 81], blank: u8) -> Option<Grid> {
    let (mut cells, mut clean) = ([0; 81], true);
    for (value, &byte) in cells.iter_mut().zip(bytes) {
        let is_digit = byte.wrapping_sub(b'1') < 9;
        *value = if is_digit { byte - b'0' } else { 0 };
        clean &= is_digit | (byte == b'.') | (byte == blank);
    }
    clean.then(|| Grid::from_cells(cells))
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.values().iter().map(|&value| char::from(symbol(value))).collect::<String>())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
impl std::str::FromStr for Grid {
    type Err = crate::GridError;
    fn from_str(s: &str) -> Result<Grid, Self::Err> {
        Ok(parse_classic(s.as_bytes().try_into().unwrap(), b'0').unwrap())
    }
}
