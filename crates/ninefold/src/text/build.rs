//! From cells as they were written to a puzzle: its size, its shape and its symbols.

use super::scan::Token;
use super::{Options, ReadError, Symbols};
use crate::grid::{Candidates, DigitSet, Grid, GridError, Puzzle, Shape, ShapeError};

pub(super) type Built = Result<(Puzzle, Symbols), ReadError>;

/// The 9×9 grid whose blanks are `.` or `blank`. It has no branch, so that it vectorises.
#[inline(always)]
pub fn parse_classic(bytes: &[u8; 81], blank: u8) -> Option<Grid> {
    let (mut cells, mut clean) = ([0; 81], true);
    for (value, &byte) in cells.iter_mut().zip(bytes) {
        let is_digit = byte.wrapping_sub(b'1') < 9;
        *value = if is_digit { byte - b'0' } else { 0 };
        clean &= is_digit | (byte == b'.') | (byte == blank);
    }
    clean.then(|| Grid::from_cells(cells))
}

/// The size of the grid that has `count` cells.
pub(super) fn size_of_count(count: usize) -> Option<usize> {
    let size = count.isqrt();
    (size * size == count && Shape::of_size(size).is_ok()).then_some(size)
}

/// The puzzle whose cells, or whose pencil marks, are all on one line.
pub(super) fn from_line(tokens: &[Token], prefix: Option<Shape>, options: &Options) -> Built {
    let count = tokens.len();
    let asked = prefix.map(Shape::size).or(options.size());
    let sizes = (4..=Shape::MAX_SIZE)
        .filter(|&size| Shape::of_size(size).is_ok() && asked.is_none_or(|asked| asked == size));
    let shape = |size| prefix.or(options.shape).map_or_else(|| Shape::of_size(size), Ok);
    let as_grid = sizes.clone().find(|size| size * size == count);
    if let Some(size) = sizes.clone().find(|size| size.pow(3) == count) {
        let marks = from_marks(tokens, shape(size)?);
        // 64 characters are 4×4 pencil marks only if they all fit, and are too many to be chance.
        let many = tokens.iter().filter(|token| token.blank().is_none()).count() >= 16;
        if as_grid.is_none() || marks.is_ok() && many {
            return marks;
        }
    }
    // A row of a grid that is too large has numbers up to its own length.
    let largest = tokens
        .iter()
        .filter_map(|&token| if let Token::Number(value) = token { Some(value) } else { None })
        .max();
    let too_large = match count.isqrt() {
        size if size > Shape::MAX_SIZE && size * size == count => Some(size),
        _ => largest.filter(|&largest| count < 81 && largest > 12).map(|_| count),
    };
    let is_number = tokens.iter().all(|token| matches!(token, Token::Char('0'..='9')));
    match (as_grid, too_large) {
        (_, Some(size @ 26..)) => Err(ShapeError::TooLarge(size).into()),
        (Some(size), _) if !(size == 8 && is_number && tokens.contains(&Token::Char('9'))) => {
            from_cells(tokens, shape(size)?, options)
        }
        _ if is_number
            && (48..81).contains(&count)
            && tokens[0] != Token::Char('0')
            && asked.is_none_or(|size| size == 9) =>
        {
            Err(ReadError::LostZeros(count))
        }
        _ => {
            let nearest = sizes
                .min_by_key(|&size| (size * size).abs_diff(count) * if size == 9 { 1 } else { 8 });
            Err(ReadError::CellCount { found: count, size: nearest.or(asked).unwrap_or(9) })
        }
    }
}

/// A character for each digit of each cell.
fn from_marks(tokens: &[Token], shape: Shape) -> Built {
    let mut marks = Candidates::all(shape);
    let digits: Vec<_> = DigitSet::all(shape).iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        let (set, digit) =
            (&mut marks.sets_mut()[index / digits.len()], digits[index % digits.len()]);
        match token.blank() {
            Some(_) => *set = *set - digit.into(),
            None if token.value() == Some(digit.get()) => {}
            None => return Err(ReadError::Mark(index + 1)),
        }
    }
    Ok((Puzzle::Candidates(marks), Symbols::Standard))
}

/// The puzzle whose rows these are. `box_cols` is what its borders say.
pub(super) fn from_rows(
    rows: &[&[Token]],
    size: usize,
    box_cols: Option<usize>,
    options: &Options,
) -> Built {
    let usual = Shape::of_size(size);
    if rows.len() != size {
        return Err(ReadError::RowCount { found: rows.len(), expected: size });
    }
    if let Some(row) = rows.iter().position(|row| row.len() != size) {
        return Err(GridError::RowLength { row, found: rows[row].len(), expected: size }.into());
    }
    if let Some(asked) = options.size().filter(|&asked| asked != size) {
        return Err(ReadError::CellCount { found: size * size, size: asked });
    }
    let drawn = box_cols
        .and_then(|cols| Shape::new(size / cols, cols).ok())
        .filter(|shape| shape.size() == size);
    from_cells(
        &rows.concat(),
        options.shape.filter(|shape| shape.size() == size).or(drawn).map_or(usual, Ok)?,
        options,
    )
}

fn from_cells(tokens: &[Token], shape: Shape, options: &Options) -> Built {
    let symbols = match options.symbols {
        _ if shape.size() != 16 => Symbols::Standard,
        Some(symbols) => symbols,
        None => symbols_of(tokens)?,
    };
    let hexadecimal = symbols == Symbols::Hexadecimal;
    let largest = shape.size() - usize::from(hexadecimal);
    let value = |(index, &token): (usize, &Token)| match (token.value(), token) {
        _ if hexadecimal && token.blank() == Some('0') => Ok(16),
        (Some(value), _) if usize::from(value) <= largest => Ok(value),
        (_, Token::Char(symbol)) if token.blank().is_none() => {
            Err(GridError::Symbol { cell: shape.cell_at(index), symbol })
        }
        (Some(value), _) => {
            Err(GridError::Value { cell: shape.cell_at(index), value, size: largest })
        }
        _ => Ok(0),
    };
    let values = tokens.iter().enumerate().map(value).collect::<Result<Vec<_>, _>>()?;
    let grid = Grid::from_values(shape, &values)?;
    if !tokens.iter().any(|token| matches!(token, Token::Marks(_))) {
        return Ok((Puzzle::Clues(grid), symbols));
    }
    let mut marks = Candidates::from(&grid);
    for (cell, token) in shape.cells().zip(tokens) {
        if let Token::Marks(digits) = token {
            marks.set(cell, *digits)?;
        }
    }
    Ok((Puzzle::Candidates(marks), symbols))
}

/// Whether `0` is a digit of a 16×16 grid: it is if something else marks the blanks, or if there
/// are just the sixteen that a full grid has.
fn symbols_of(tokens: &[Token]) -> Result<Symbols, ReadError> {
    let zeros = tokens.iter().filter(|token| token.blank() == Some('0')).count();
    let other_blanks = tokens.iter().any(|token| token.blank().is_some_and(|blank| blank != '0'));
    match (zeros, other_blanks, tokens.iter().any(|token| token.value() == Some(16))) {
        (1.., true, true) => Err(ReadError::MixedSymbols),
        (1.., true, false) | (16, false, false) => Ok(Symbols::Hexadecimal),
        _ => Ok(Symbols::Standard),
    }
}
