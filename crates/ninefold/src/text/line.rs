//! The line format: the cells in reading order, a character each.

use std::fmt;
use std::str::FromStr;

use super::ReadError;
use crate::grid::{AsPuzzle, Grid, PuzzleRef};
use crate::solve::Verdict;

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

pub(super) fn parse_line(line: &str) -> Result<Grid, ReadError> {
    let line = line.trim();
    if let Some(verdict) = Verdict::ALL.into_iter().find(|verdict| verdict.name() == line) {
        return Err(ReadError::Verdict(verdict));
    }
    let stray = line.chars().zip(1..).find(|&(symbol, _)| !matches!(symbol, '.' | '0'..='9'));
    if let Some((symbol, position)) = stray {
        return Err(ReadError::Symbol { position, symbol });
    }
    let cells = line.as_bytes().try_into().ok().and_then(|bytes| parse_classic(bytes, b'0'));
    cells.ok_or(ReadError::CellCount(line.len()))
}

/// Appends the puzzle in the line format, with no line end. Pencil marks take a character for each
/// digit of each cell.
#[inline(always)]
pub fn write_line(out: &mut Vec<u8>, puzzle: PuzzleRef<'_>) {
    let Some(cells) = puzzle.classic_clues() else { return write_any_line(out, puzzle) };
    // A known length lets the compiler write whole vectors.
    let mut line = [0; 81];
    for (symbol, &value) in line.iter_mut().zip(cells) {
        *symbol = if value == 0 { b'.' } else { b'0' + value };
    }
    out.extend_from_slice(&line);
}

fn write_any_line(out: &mut Vec<u8>, puzzle: PuzzleRef<'_>) {
    match puzzle {
        PuzzleRef::Clues(grid) => out.extend(grid.values().iter().map(|&value| symbol(value))),
        PuzzleRef::Candidates(marks) => {
            for set in marks.sets() {
                let values = 1..=marks.shape().size() as u8;
                out.extend(
                    values.map(|value| symbol(value * (set.bits() >> (value - 1) & 1) as u8)),
                );
            }
        }
    }
}

impl fmt::Display for PuzzleRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Vec::new();
        write_line(&mut line, *self);
        f.pad(&String::from_utf8_lossy(&line))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_puzzle().fmt(f)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}

impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Grid, ReadError> {
        parse_line(text)
    }
}
