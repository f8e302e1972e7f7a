//! The constraint strings of the Interactive Sudoku Solver: a series of `.Name~argument~argument`.

mod items;
mod script;

pub(in crate::text) use script::Script;

use super::draft::{Done, Draft, unsupported};
use super::excerpt;
use crate::grid::{Cell, Puzzle};
use crate::text::ReadError;

/// Its lines, without the comments.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.starts_with('#') && !line.is_empty())
}

/// Whether a word starts as an item does. No grid has a `~`, or letters of both cases.
pub(super) fn is_item(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        [b'.', b'~', b'R' | b'r', _, b'C' | b'c', ..]
            | [b'.', b'A'..=b'Z', b'~', b'R' | b'r', ..]
            | [b'.', b'A'..=b'Z', b'a'..=b'w', ..]
            | [b'.', b'X', b'S', b'u', b'm', ..]
            | [b'.', b'N', b'F', b'A', b'~', ..]
    )
}

pub(super) fn resembles(word: &str) -> bool {
    let has_lead = word.starts_with(|it: char| it == '#' || it.is_whitespace());
    let first = if has_lead { lines(word).next().unwrap_or_default() } else { word };
    // An item may be empty.
    let first = first.strip_prefix('.').filter(|rest| rest.starts_with('.')).unwrap_or(first);
    // With no argument anywhere, it must be more than a word such as `.Net`.
    let is_name = |name: &str| {
        name.bytes().all(|it| it.is_ascii_alphabetic())
            && (name.len() >= 7 || matches!(name, "" | "Or" | "And" | "End"))
    };
    is_item(first)
        && (word.contains('~')
            || lines(word).all(|it| it.split('.').skip(1).all(|it| is_name(it.trim()))))
}

fn flaw(flaw: String) -> ReadError {
    ReadError::Syntax("ISS string", flaw)
}

/// A name and its arguments.
struct Item<'a> {
    name: &'a str,
    args: Vec<&'a str>,
}

impl Item<'_> {
    fn flaw(&self, text: &str, wanted: &str) -> ReadError {
        flaw(format!("{:?} in .{} is not {wanted}", excerpt(text), self.name))
    }

    fn arg(&self, place: usize) -> &str {
        self.args.get(place).copied().unwrap_or_default()
    }

    fn number(&self, text: &str) -> Result<i64, ReadError> {
        text.parse::<i32>().map(i64::from).map_err(|_| self.flaw(text, "a number"))
    }

    /// Numbers that are joined by `_`.
    fn numbers(&self, text: &str) -> Result<Vec<i64>, ReadError> {
        text.split_terminator('_').map(|number| self.number(number)).collect()
    }

    /// `R1Ca`: one character each for the row and the column.
    fn cell(&self, text: &str) -> Result<Cell, ReadError> {
        match *text.as_bytes() {
            [b'R' | b'r', row, b'C' | b'c', col] => index(row).zip(index(col)),
            _ => None,
        }
        .map(|(row, col)| Cell::new(row, col))
        .ok_or_else(|| self.flaw(text, "a cell, such as R1C2"))
    }

    /// The cells that follow so many other arguments. There must be some.
    fn cells(&self, skipped: usize) -> Result<Vec<Cell>, ReadError> {
        match self.args.get(skipped..).unwrap_or_default() {
            [] => Err(flaw(format!(".{} has no cells, and may be cut short", self.name))),
            args => args.iter().map(|arg| self.cell(arg)).collect(),
        }
    }
}

/// The row or the column, from 0, that a character names.
fn index(symbol: u8) -> Option<usize> {
    char::from(symbol).to_digit(36)?.checked_sub(1).map(|index| index as usize)
}

pub(super) fn read(text: &str) -> Result<Puzzle, ReadError> {
    if text.len() > crate::text::MAX_LINE {
        return Err(ReadError::LineTooLong);
    }
    let text = String::from_iter(lines(text).flat_map(str::split_whitespace));
    let items = Vec::from_iter(text.split('.').skip(1).map(|item| {
        let mut parts = item.split('~');
        Item { name: parts.next().unwrap_or_default(), args: parts.collect() }
    }));
    let mut draft = frame(&items)?;
    let has_boxes = draft.shape.box_rows() > 1 && !items.iter().any(|it| it.name == "NoBoxes");
    if !has_boxes {
        draft.regions = Some(vec![None; draft.shape.cell_count()]);
    }
    // A rule that we lack may bring cells of its own, so it is told before any other flaw.
    let mut first_flaw = None;
    for item in &items {
        let added = match item.name {
            "Jigsaw" => jigsaw(&mut draft, item, has_boxes),
            "DisjointSets" if !has_boxes => disjoint_in_absent_boxes(&mut draft),
            _ => items::add(&mut draft, item),
        };
        match added {
            Err(ReadError::Rule(error)) if error.is_unsupported() => return Err(error.into()),
            added => first_flaw = first_flaw.or(added.err()),
        }
    }
    first_flaw.map_or_else(|| draft.finish(), Err)
}

/// The empty grid that `.Shape~6x6~digits~type` states.
fn frame(items: &[Item<'_>]) -> Result<Draft, ReadError> {
    let mut shapes = items.iter().filter(|item| item.name == "Shape");
    let Some(shape) = shapes.next().filter(|it| !it.args.is_empty()) else {
        return Draft::new(9, 9);
    };
    if shapes.any(|other| other.args != shape.args) {
        return Err(flaw("it has two shapes".into()));
    }
    let sides = shape.arg(0).split_once('x');
    let sides = sides.and_then(|(rows, cols)| rows.parse().ok().zip(cols.parse().ok()));
    let (rows, cols) = sides.ok_or_else(|| shape.flaw(shape.arg(0), "a size, such as 6x6"))?;
    let draft = Draft::new(rows, cols)?;
    if !shape.arg(1).is_empty() {
        let (least, most) = shape.arg(1).split_once('-').unwrap_or(("1", shape.arg(1)));
        draft.require_digits(shape.number(least)?, shape.number(most)?)?;
    }
    match shape.arg(2) {
        "" | "Sudoku" => Ok(draft),
        kind => Err(ReadError::Unsupported(format!("a grid of the type {:?}", excerpt(kind)))),
    }
}

/// The pieces of a jigsaw are more houses, and are the regions only where there are no boxes.
fn jigsaw(draft: &mut Draft, item: &Item<'_>, has_boxes: bool) -> Done {
    let (layout, shape) = (item.args.last().copied().unwrap_or_default(), draft.shape);
    if layout.chars().count() != shape.cell_count() {
        return Err(item.flaw(layout, "a label for each cell"));
    }
    let mut pieces: Vec<(char, Vec<Cell>)> = Vec::new();
    for (cell, label) in shape.cells().zip(layout.chars()) {
        match pieces.iter_mut().find(|piece| piece.0 == label) {
            Some((_, cells)) => cells.push(cell),
            None => pieces.push((label, vec![cell])),
        }
    }
    // One label may stand for all the cells that are in no piece.
    if pieces.extract_if(.., |piece| piece.1.len() != draft.size).count() > 1 {
        return Err(item.flaw(layout, "regions of one size"));
    }
    for (_, cells) in pieces {
        let Some(regions) = draft.regions.as_mut().filter(|_| !has_boxes) else {
            draft.add("distinct", &[], &cells)?;
            continue;
        };
        let places = Vec::from_iter(cells.iter().filter_map(|&cell| shape.index_of(cell)));
        if places.iter().any(|&place| regions[place].is_some()) {
            return Err(unsupported("Jigsaw over another"));
        }
        places.iter().for_each(|&place| regions[place] = Some(places[0] as i64));
    }
    Ok(())
}

/// Its disjoint sets go by the usual boxes even where those do not count, and ours by the regions.
fn disjoint_in_absent_boxes(draft: &mut Draft) -> Done {
    let (shape, rows, cols) = (draft.shape, draft.shape.box_rows(), draft.shape.box_cols());
    for place in (0..draft.size).filter(|_| rows > 1) {
        let cells = shape.cells().filter(|it| it.row % rows * cols + it.col % cols == place);
        draft.add("distinct", &[], &Vec::from_iter(cells))?;
    }
    Ok(())
}
