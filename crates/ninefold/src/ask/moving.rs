//! Transforming the grids within a row's text, so that all else about it stays as it is.
//!
//! A field is a grid if it has a character for each cell, whatever spaces, commas and brackets lie between
//! them. Those characters change places. A stale solution beside a moved puzzle would be a wrong label in
//! someone's data set, so what looks like a grid but cannot be moved is a fault.

use crate::equivalence::Transform;
use crate::fault::Fault;
use crate::grid::{AsPuzzle, Digit, Grid, Puzzle, Shape};
use crate::solve::Verdict;
use crate::text::{Original, Symbols, write_line};

/// For each byte, its value, with `0` as a blank; or if it is in no grid, the highest.
static VALUES: [u8; 256] = table!(256, |byte| match byte as u8 {
    digit @ b'0'..=b'9' => digit - b'0',
    b'x' | b'X' | b'.' | b'_' | b'*' | b'?' | b'-' => 0,
    letter if letter.is_ascii_alphabetic() => letter.to_ascii_uppercase() - b'A' + 10,
    _ => u8::MAX,
});

fn is_cell(byte: &u8) -> bool {
    VALUES[usize::from(*byte)] != u8::MAX
}

struct Mover<'a> {
    givens: Grid,
    symbols: Symbols,
    transform: &'a Transform,
    has_moved_puzzle: bool,
}

/// The text of an original after a transform of its puzzle.
pub(super) fn moved(
    original: &Original,
    puzzle: &Puzzle,
    symbols: Symbols,
    transform: &Transform,
) -> Result<Vec<u8>, Fault> {
    let (givens, mut text) = (puzzle.as_puzzle().givens(), original.text.clone());
    let mut mover = Mover { givens, symbols, transform, has_moved_puzzle: false };
    let (fields, own) = (original.fields(), original.table.as_ref().and_then(|it| it.puzzles));
    let is_plain = original.table.is_none() && !original.is_json();
    let unmoved = |what: &str| {
        Fault::judged(Verdict::Unsupported, format_args!("{what} cannot be moved where it stands"))
            .mended_by("format", Some("line"))
    };
    for (place, field) in fields.iter().enumerate() {
        if !mover.move_field(&mut text[field.clone()]) && own != Some(place) && !is_plain {
            return Err(unmoved(&format!("field {} looks like a grid, but", place + 1)));
        } else if is_plain && mover.has_moved_puzzle && mover.has_stale(&original.text, &text) {
            return Err(unmoved("what follows the puzzle looks like a grid, but"));
        }
    }
    if mover.has_moved_puzzle && matches!(puzzle, Puzzle::Clues(_)) {
        return Ok(text);
    }
    // It is written anew: as its field, or as a whole line.
    let mut line = Vec::new();
    write_line(&mut line, transform.puzzle(puzzle)?.as_puzzle(), symbols);
    match own
        .and_then(|it| fields.get(it))
        .filter(|_| original.table.as_ref().is_some_and(|it| it.width == fields.len()))
    {
        Some(field) => Ok([&text[..field.start], &line, &text[field.end..]].concat()),
        None if is_plain => Ok(line),
        None => Err(unmoved("the puzzle")),
    }
}

impl Mover<'_> {
    fn value(&self, symbol: u8) -> u8 {
        if symbol == b'0' && self.symbols == Symbols::Hexadecimal {
            16
        } else {
            VALUES[usize::from(symbol)]
        }
    }

    /// Whether some text has nearly the digits of a grid, or more. At 4×4 a time or an id may have as many.
    fn resembles_grid(&self, text: &[u8]) -> bool {
        let size = self.givens.shape().size();
        let is_digit = |it: &&u8| usize::from(self.value(**it)) <= size.max(9);
        size > 4
            && text.len() >= size * (size - 1)
            && text.iter().filter(is_digit).count() >= size * (size - 1)
    }

    /// Whether a word of a line looks like a grid, and is as it was.
    fn has_stale(&self, before: &[u8], after: &[u8]) -> bool {
        let words = before.split(|it| !is_cell(it)).zip(after.split(|it| !is_cell(it)));
        words.skip(1).any(|(old, new)| {
            old.len() != self.givens.values().len() && old == new && self.resembles_grid(old)
        })
    }

    /// Moves the grid that a field is, or those among its words. Says whether nothing like one is left.
    fn move_field(&mut self, field: &mut [u8]) -> bool {
        if self.move_cells(field) {
            return true;
        }
        let mut cells = Vec::from_iter(field.iter().copied().filter(is_cell));
        if self.move_cells(&mut cells) {
            field.iter_mut().filter(|it| is_cell(it)).zip(cells).for_each(|(old, new)| *old = new);
            return true;
        }
        // Prose has letters that are digits of the larger grids.
        let has_prose =
            cells.iter().any(|&it| usize::from(self.value(it)) > self.givens.shape().size().max(9));
        let words = field
            .split_mut(|it| !is_cell(it))
            .map(|word| if self.move_cells(word) { &[][..] } else { &*word });
        let left = Vec::from_iter(words);
        if has_prose {
            !left.iter().any(|it| self.resembles_grid(it))
        } else {
            !self.resembles_grid(&left.concat())
        }
    }

    /// Moves these characters, if they are just the cells of a grid.
    fn move_cells(&mut self, cells: &mut [u8]) -> bool {
        let (shape, givens) = (self.givens.shape(), self.givens.values());
        if cells.len() != givens.len() {
            return false;
        }
        let Ok(grid) =
            Grid::from_values(shape, &Vec::from_iter(cells.iter().map(|&it| self.value(it))))
        else {
            return false;
        };
        let agrees = givens
            .iter()
            .zip(grid.values())
            .fold(true, |all, (&given, &own)| all & ((given == 0) | (given == own)));
        // An id of sixteen digits could pass for a 4×4.
        if !agrees && shape.size() == 4 {
            return false;
        }
        self.has_moved_puzzle |= grid == self.givens;
        let mut renamed = [0; Shape::MAX_SIZE + 1];
        for (renamed, &digit) in renamed.iter_mut().zip(self.transform.digits()) {
            *renamed = self.symbols.spell(Digit::new(digit)) as u8;
        }
        // A blank keeps its symbol, and so does a mask of ones and zeros.
        let is_mask = !agrees && cells.iter().all(|it| b"01".contains(it));
        let rename = |symbol: u8| {
            let value = usize::from(self.value(symbol));
            std::hint::select_unpredictable((value == 0) | is_mask, symbol, renamed[value])
        };
        let before = cells.to_vec();
        self.transform.move_cells(&before, cells, rename);
        true
    }
}
