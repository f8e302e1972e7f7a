//! The killer of 81 characters: each is the total of a cage, or points to a neighbour in the same cage.

use super::draft::{Draft, Step};
use crate::grid::{Cell, Puzzle, Shape};
use crate::text::ReadError;

fn step(symbol: u8) -> Option<Step> {
    Some(match symbol {
        b'<' => (0, -1),
        b'>' => (0, 1),
        b'^' => (-1, 0),
        b'v' => (1, 0),
        b'`' => (-1, -1),
        b'\'' => (-1, 1),
        b',' => (1, -1),
        b'.' => (1, 1),
        _ => return None,
    })
}

fn total(symbol: u8) -> Option<i64> {
    match symbol {
        b'a'..=b'j' => Some(i64::from(symbol - b'a') + 36),
        b'0'..=b'9' | b'A'..=b'Z' => char::from(symbol).to_digit(36).map(i64::from),
        _ => None,
    }
}

/// Whether some text has a pointer that neither prose nor a classic line would.
pub(super) fn may_be_in(text: &str) -> bool {
    memchr::memchr3(b'<', b'>', b'^', text.as_bytes()).is_some() || text.contains('`')
}

/// Whether a word is such a killer, or a damaged one. A classic line with a stray mark has too few
/// pointers, and one with a strange blank has no second kind of them. Neither has many letters.
pub(super) fn resembles(word: &str) -> bool {
    const PLAIN: &[u8] = b"<>^v`";
    let bytes = word.as_bytes();
    if !(40..=120).contains(&bytes.len()) || !may_be_in(word) {
        return false;
    }
    let count = |test: &dyn Fn(u8) -> bool| bytes.iter().filter(|&&byte| test(byte)).count();
    let kinds = PLAIN.iter().filter(|kind| bytes.contains(kind)).count();
    let has_pointers = kinds > 1 && count(&|byte| PLAIN.contains(&byte)) >= 9;
    let is_killer = match bytes.len() {
        81 => has_pointers || count(&|byte| byte.is_ascii_uppercase()) >= 8,
        // Markup has only the first two.
        _ => has_pointers && PLAIN[2..].iter().any(|kind| bytes.contains(kind)),
    };
    is_killer
        && count(&|byte| total(byte).is_some()) >= 5
        && count(&|byte| step(byte).is_none() && total(byte).is_none()) <= 2
}

/// Whether a word is one of the right length, so that a `<` or a quote at its end is part of it.
pub(in crate::text) fn is_whole(word: &str) -> bool {
    word.len() == 81 && resembles(word) && !word.contains([' ', '\t', '"'])
}

/// The length of the killer that some text starts with. A comma after it may end its field, or be
/// part of one that starts further on.
pub(super) fn length(text: &str) -> Option<usize> {
    let word = text.get(..81).filter(|word| is_whole(word))?;
    let has_ended = match text.as_bytes().get(81) {
        Some(b',' | b'\'' | b'`') => !word.contains(',') || read(word).is_ok(),
        Some(&next) => step(next).is_none() && total(next).is_none(),
        None => true,
    };
    has_ended.then_some(81)
}

pub(super) fn read(word: &str) -> Result<Puzzle, ReadError> {
    let flaw = |flaw: String| ReadError::Syntax("one-line killer", flaw);
    let (shape, count) = (Shape::CLASSIC, word.chars().count());
    if count != 81 {
        return Err(flaw(format!("it has {count} characters, not 81")));
    }
    let is_stray =
        |it: char| !it.is_ascii() || step(it as u8).is_none() && total(it as u8).is_none();
    if let Some((cell, symbol)) = shape.cells().zip(word.chars()).find(|it| is_stray(it.1)) {
        return Err(flaw(format!(
            "{cell} holds {symbol:?}, which is neither a total nor a pointer"
        )));
    }
    let (mut draft, bytes) = (Draft::new(9, 9)?, word.as_bytes());
    let index = |cell: Cell| 9 * cell.row + cell.col;
    let mut cages = vec![Vec::new(); 81];
    for first in shape.cells() {
        let (mut cell, mut steps) = (first, 0);
        while let Some((down, across)) = step(bytes[index(cell)]) {
            let next = draft.cell_at((cell.row as isize + down, cell.col as isize + across));
            cell = next.ok_or_else(|| flaw(format!("{cell} points off the grid")))?;
            steps += 1;
            if steps > 81 {
                return Err(flaw(format!("the pointers from {first} go round in a circle")));
            }
        }
        cages[index(cell)].push(first);
    }
    for (cells, &symbol) in cages.iter().zip(bytes) {
        draft.cage(total(symbol).unwrap_or(0), cells)?;
    }
    draft.finish()
}
