//! The killers of SumoCue and JSudoku: `3x3::k:`, then `total * 256 + cage` and a colon for each cell.

use super::draft::Draft;
use super::excerpt;
use crate::grid::{Cell, Puzzle, Shape};
use crate::text::ReadError;

/// Whether the diagonals count, and the numbers.
fn parts(word: &str) -> Option<(bool, &str)> {
    let plain = word.strip_prefix("3x3::k:").map(|numbers| (false, numbers));
    plain.or_else(|| word.strip_prefix("3x3:d:k:").map(|numbers| (true, numbers)))
}

pub(super) fn resembles(word: &str) -> bool {
    parts(word).is_some()
}

pub(super) fn read(word: &str) -> Result<Puzzle, ReadError> {
    let flaw = |flaw: String| ReadError::Syntax("3x3::k: killer", flaw);
    let (has_diagonals, text) = parts(word).unwrap_or_default();
    let number = |text: &str| {
        text.trim().parse().map_err(|_| flaw(format!("{:?} is not a cell's number", excerpt(text))))
    };
    let numbers = text.split_terminator(':').map(number).collect::<Result<Vec<u16>, _>>()?;
    if numbers.len() != 81 {
        return Err(flaw(format!("it has {} cells, not 81", numbers.len())));
    } else if !text.ends_with(':') && !numbers[..80].contains(&numbers[80]) {
        return Err(flaw("its last number has no colon, and may be cut short".into()));
    }
    let mut cages: Vec<(u16, Vec<Cell>)> = Vec::new();
    // A total of 0 is no cage at all: such cells may repeat a digit.
    for (cell, number) in Shape::CLASSIC.cells().zip(numbers).filter(|it| it.1 >= 256) {
        match cages.iter_mut().find(|cage| cage.0 % 256 == number % 256) {
            Some((own, cells)) if *own == number => cells.push(cell),
            Some((_, cells)) => {
                return Err(flaw(format!("{} and {cell} give their cage two totals", cells[0])));
            }
            None => cages.push((number, vec![cell])),
        }
    }
    let mut draft = Draft::new(9, 9)?;
    if has_diagonals {
        draft.switch("diagonal")?;
    }
    cages.iter().try_for_each(|(number, cells)| draft.cage((number / 256).into(), cells))?;
    draft.finish()
}
