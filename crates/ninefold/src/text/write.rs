//! Writing puzzles: on one line, or as rows with borders between the boxes.

use std::fmt;

use super::Symbols;
use crate::grid::rules::Rules;
use crate::grid::{AsPuzzle, Cell, Cells, Digit, Grid, Puzzle, PuzzleRef, Shape, StartRef, symbol};

/// Appends the puzzle in the line format, with no line end. Pencil marks take a character for each
/// digit of each cell. A shape other than the usual one for its size is a prefix, as in `2x6:`.
/// Each rule follows, behind a `~`.
#[inline(always)]
pub fn write_line(out: &mut Vec<u8>, puzzle: PuzzleRef<'_>, symbols: Symbols) {
    match classic_cells(puzzle) {
        Some(cells) => out.extend(cells.iter().map(|&value| classic_symbol(value))),
        None => write_any_line(out, puzzle, symbols),
    }
}

/// The cells of plain 9×9 clues. A known length lets the compiler write whole vectors.
#[inline(always)]
fn classic_cells(puzzle: PuzzleRef<'_>) -> Option<&Cells> {
    if let PuzzleRef::Clues(grid) = puzzle { grid.as_cells() } else { None }
}

#[inline(always)]
fn classic_symbol(value: u8) -> u8 {
    if value == 0 { b'.' } else { b'0' + value }
}

/// The line of plain 9×9 clues.
#[inline(always)]
pub(crate) fn classic_line(puzzle: PuzzleRef<'_>) -> Option<[u8; 81]> {
    let mut line = *classic_cells(puzzle)?;
    line.iter_mut().for_each(|value| *value = classic_symbol(*value));
    Some(line)
}

fn write_any_line(out: &mut Vec<u8>, puzzle: PuzzleRef<'_>, symbols: Symbols) {
    let shape = puzzle.shape();
    // The length of 4×4 pencil marks is that of an 8×8 grid.
    let is_ambiguous = shape.size() == 4 && matches!(puzzle.start(), StartRef::Candidates(_));
    if Shape::of_size(shape.size()).is_ok_and(|usual| usual != shape) || is_ambiguous {
        out.extend(format!("{shape}:").bytes());
    }
    match puzzle.start() {
        StartRef::Clues(grid) => {
            out.extend(grid.values().iter().map(|&value| symbols.spell(Digit::new(value)) as u8))
        }
        StartRef::Candidates(marks) => {
            for set in marks.sets() {
                let values = 1..=marks.shape().size() as u8;
                out.extend(
                    values.map(|value| symbol(value * (set.bits() >> (value - 1) & 1) as u8)),
                );
            }
        }
    }
    puzzle.rules().inspect(|rules| out.extend(rules.to_string().bytes()));
}

impl fmt::Display for PuzzleRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Vec::new();
        write_line(&mut line, *self, Symbols::Standard);
        f.pad(&String::from_utf8_lossy(&line))
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_puzzle().fmt(f)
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

/// Appends the puzzle as bordered rows and then each rule behind a `~`, with a line end after each.
/// Pencil marks that rows could not give back, those outside 4×4 to 9×9 or with an empty cell, are
/// written as a line.
pub fn write_grid(out: &mut Vec<u8>, puzzle: PuzzleRef<'_>, symbols: Symbols) {
    let shape = puzzle.shape();
    match puzzle.start() {
        StartRef::Clues(grid) => write_bordered(out, shape, Border::Ascii, (1, 1), |out, cell| {
            out.push(symbols.spell(grid.get(cell)) as u8);
        }),
        StartRef::Candidates(marks)
            if !(4..=9).contains(&shape.size())
                || marks.sets().iter().any(|set| set.is_empty()) =>
        {
            write_line(out, puzzle, symbols);
            return out.push(b'\n');
        }
        StartRef::Candidates(marks) => {
            let width = marks.sets().iter().map(|set| set.len()).max().unwrap_or(1);
            write_bordered(out, shape, Border::Ascii, (width, 1), |out, cell| {
                let digits = marks.get(cell).iter().map(|digit| symbol(digit.get()));
                out.extend(digits.chain(std::iter::repeat(b' ')).take(width));
            });
        }
    }
    for rule in puzzle.rules().into_iter().flat_map(Rules::list) {
        out.extend(format!("~{rule}\n").bytes());
    }
}

/// The characters that draw the lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Border {
    /// `+`, `-` and `|`.
    Ascii,
    /// Box-drawing characters.
    Unicode,
}

/// Appends a bordered grid. `write_cell` appends each cell, which must show as `width` characters.
/// `gap` spaces go between the cells, and between the cells and the lines.
pub fn write_bordered(
    out: &mut Vec<u8>,
    shape: Shape,
    border: Border,
    (width, gap): (usize, usize),
    mut write_cell: impl FnMut(&mut Vec<u8>, Cell),
) {
    let (across, down, joints) = match border {
        Border::Ascii => ("-", "|", [["+"; 3]; 3]),
        Border::Unicode => ("─", "│", [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]]),
    };
    let side = across.repeat(shape.box_cols() * (width + gap) + gap);
    let [top, middle, bottom] = joints.map(|[left, joint, right]| {
        format!("{left}{}{right}\n", vec![side.as_str(); shape.box_rows()].join(joint))
    });
    let pad = |out: &mut Vec<u8>| out.resize(out.len() + gap, b' ');
    for row in 0..shape.size() {
        // A size with no boxes has its rows in their place, and needs no line between them.
        if row == 0 || row % shape.box_rows() == 0 && shape.box_rows() > 1 {
            out.extend(if row == 0 { &top } else { &middle }.bytes());
        }
        for col in 0..shape.size() {
            if col % shape.box_cols() == 0 {
                out.extend(down.bytes());
                pad(out);
            }
            write_cell(out, Cell::new(row, col));
            pad(out);
        }
        out.extend(down.bytes().chain(*b"\n"));
    }
    out.extend(bottom.bytes());
}
