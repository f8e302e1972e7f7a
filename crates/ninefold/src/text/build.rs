//! From cells as they were written to a puzzle: its size, its shape and its symbols.

use super::scan::{MINUS_ONE, Token};
use super::{Options, ReadError, Symbols};
use crate::grid::{AsPuzzle, Candidates, DigitSet, Grid, GridError, Puzzle, Shape, ShapeError};
use crate::solve::{Verdict, check};

pub(super) type Built = Result<(Puzzle, Symbols), ReadError>;

/// What stands where a puzzle might.
pub(super) struct Entry {
    pub built: Built,
    /// It has no blank, so it may be a solution, even if it is damaged.
    pub is_full: bool,
}

impl Entry {
    pub fn of_line(tokens: &[Token], prefix: Option<Shape>, options: &Options) -> Entry {
        let built = from_line(tokens, prefix, options);
        let is_open = prefix.is_none() && options.size().is_none();
        if is_open && has_lost_zeros(tokens, &built) {
            return Entry::new(Err(ReadError::LostZeros(tokens.len())), [tokens]);
        }
        Entry::new(built, [tokens])
    }

    /// The puzzle whose rows these are. `box_cols` is what its borders say.
    pub fn of_rows(
        rows: &[&[Token]],
        size: usize,
        box_cols: Option<usize>,
        options: &Options,
    ) -> Entry {
        Entry::new(from_rows(rows, size, box_cols, options), rows.iter().copied())
    }

    fn new<'a>(built: Built, rows: impl IntoIterator<Item = &'a [Token]>) -> Entry {
        let is_full = match &built {
            Ok((Puzzle::Clues(grid), _)) => !grid.values().contains(&0),
            Ok(_) => false,
            // A spreadsheet may have put a point and a zero into a solution.
            Err(_) => {
                let count = |(cells, blanks), it: &Token| {
                    (cells + 1, blanks + usize::from(it.blank().is_some()))
                };
                let (cells, blanks) = rows.into_iter().flatten().fold((0, 0), count);
                25 * blanks <= cells
            }
        };
        Entry { built, is_full }
    }

    pub fn givens(&self) -> Option<Grid> {
        self.built.as_ref().ok().map(|(puzzle, _)| puzzle.as_puzzle().givens())
    }

    pub fn has_rules(&self) -> bool {
        matches!(self.built, Ok((Puzzle::Variant(_), _)))
    }

    /// Whether it has all the givens of `earlier`, as a solution or a game in progress does.
    pub fn continues(&self, earlier: &Grid) -> bool {
        self.changed_givens(earlier) == Some(0)
    }

    /// Whether it has most of them, as a solution with a mistake in it does.
    pub fn resembles(&self, earlier: &Grid) -> bool {
        self.changed_givens(earlier).is_some_and(|changed| 2 * changed < earlier.givens().count())
    }

    /// A variant is a puzzle in its own right, whatever givens it shares with another.
    fn changed_givens(&self, earlier: &Grid) -> Option<usize> {
        let grid = self.givens().filter(|it| it.shape() == earlier.shape() && !self.has_rules())?;
        let pairs = earlier.values().iter().zip(grid.values());
        Some(pairs.filter(|&(&given, &value)| given != 0 && given != value).count())
    }
}

impl From<Grid> for Entry {
    #[inline]
    fn from(grid: Grid) -> Entry {
        Entry::new(Ok((Puzzle::Clues(grid), Symbols::Standard)), [])
    }
}

impl From<ReadError> for Entry {
    fn from(error: ReadError) -> Entry {
        Entry { built: Err(error), is_full: false }
    }
}

/// How far a reading is from a puzzle that someone would set. It decides between rival readings.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Soundness {
    Proper,
    Loose,
    Unsolvable,
    Broken,
}

impl Soundness {
    pub fn of(built: &Built) -> Soundness {
        match built {
            Ok((Puzzle::Clues(grid), _)) if grid.shape().size() <= 9 => match check(grid) {
                Verdict::Unique => Soundness::Proper,
                Verdict::Multiple => Soundness::Loose,
                Verdict::Unsolvable => Soundness::Unsolvable,
                _ => Soundness::Broken,
            },
            // Anything else can be slow to solve, and has enough clues to conflict if it is misread.
            _ if is_consistent(built) => Soundness::Proper,
            _ => Soundness::Broken,
        }
    }
}

/// Whether it is a puzzle whose givens do not conflict.
pub(super) fn is_consistent(built: &Built) -> bool {
    built.as_ref().is_ok_and(|(puzzle, _)| puzzle.as_puzzle().conflict().is_none())
}

/// A 4×4, 6×6 or 8×8 that is all of a line, quickly, unless it might be something else.
pub(super) fn small_grid(line: &[u8]) -> Option<Grid> {
    let size = [4, 6, 8].into_iter().find(|size| size * size == line.len())?;
    // A number that begins with another digit may be a larger grid that has lost its zeros.
    let blank = if line[0] == b'0' { b'0' } else { b'.' };
    let (mut values, mut digits, mut clues) = ([0; _], 0_u32, 0);
    for (value, &byte) in values.iter_mut().zip(line) {
        *value = if byte == blank { 0 } else { byte.wrapping_sub(b'1').min(8) + 1 };
        (digits, clues) = (digits | 1 << *value >> 1, clues + usize::from(*value != 0));
    }
    // No row of a 16×16 repeats a digit, and the pencil marks of a 4×4 have none above 4.
    let is_sure = if size == 4 { clues > digits.count_ones() as usize } else { digits >> 4 != 0 };
    let is_plain = is_sure && digits >> size == 0 && clues < line.len();
    is_plain.then_some(Grid::from_padded(Shape::of_size(size).ok()?, values))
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
    let sizes = (3..=Shape::MAX_SIZE)
        .filter(|&size| asked.map_or_else(|| Shape::of_size(size).is_ok(), |asked| asked == size));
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
    match (as_grid, too_large) {
        (_, Some(size @ 26..)) => Err(ShapeError::TooLarge(size).into()),
        (Some(size), _) => from_cells(tokens, shape(size)?, asked.is_some(), options),
        _ if is_number(tokens)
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

fn is_number(tokens: &[Token]) -> bool {
    tokens.iter().all(|token| matches!(token, Token::Char('0'..='9')))
}

/// Whether a number that fills a smaller grid makes more sense as a 9×9 without its leading zeros.
fn has_lost_zeros(digits: &[Token], smaller: &Built) -> bool {
    // No proper 9×9 starts with more than four empty rows.
    let Some(lost @ 1..=45) = 81_usize.checked_sub(digits.len()) else { return false };
    let is_grid =
        size_of_count(digits.len()).is_some() && !matches!(smaller, Ok((Puzzle::Candidates(_), _)));
    if !is_grid || !is_number(digits) || digits[0] == Token::Char('0') {
        return false;
    }
    let padded = [&[Token::Char('0'); 45][..lost], digits].concat();
    let classic = from_cells(&padded, Shape::CLASSIC, true, &Options::default());
    is_consistent(&classic) && Soundness::of(&classic) < Soundness::of(smaller)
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

fn from_rows(rows: &[&[Token]], size: usize, box_cols: Option<usize>, options: &Options) -> Built {
    let usual = Shape::of_size(size);
    if usual.is_err() && rows.len() != size {
        let found = rows.iter().map(|row| row.len()).sum();
        return Err(ReadError::CellCount { found, size: rows.len().max(4) });
    }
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
        options.size().is_some(),
        options,
    )
}

/// The shape `is_stated` if a prefix or an option gives it.
fn from_cells(tokens: &[Token], shape: Shape, is_stated: bool, options: &Options) -> Built {
    let symbols = match options.symbols {
        Some(symbols) if shape.size() == 16 || symbols == Symbols::Standard => symbols,
        _ => symbols_of(tokens, shape.size())?,
    };
    check_blanks(tokens, shape, symbols)?;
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
    // Labels, or the points of decimals, can swell a 9×9 to just the cells of a larger grid.
    let is_swollen = shape.size() > 9 && !is_stated && values.iter().all(|&it| it <= 9);
    if is_swollen && grid.conflict().is_some() {
        return Err(ReadError::Swollen(shape.size()));
    }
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

/// Whether `0` is a digit. It may be if something else marks the blanks, and the largest digit is
/// absent. Only a 16×16 has symbols to read it with: there it is also one if the grid is full.
fn symbols_of(tokens: &[Token], size: usize) -> Result<Symbols, ReadError> {
    let zeros = tokens.iter().filter(|&&token| token == Token::Char('0')).count();
    if zeros == 0 {
        return Ok(Symbols::Standard);
    }
    let other_blanks = tokens.iter().any(|token| token.blank().is_some_and(|blank| blank != '0'));
    let has_largest = || tokens.iter().any(|token| token.value() == Some(size as u8));
    match (size, other_blanks) {
        (16, true) if has_largest() => Err(ReadError::MixedSymbols),
        (16, _) if other_blanks || zeros == 16 && !has_largest() => Ok(Symbols::Hexadecimal),
        (_, true) if zeros <= size && !has_largest() => Err(ReadError::FromZero(size)),
        _ => Ok(Symbols::Standard),
    }
}

/// `?` and `-1` are blanks only in a grid that has no others. Beside those they are what is left of
/// a digit.
fn check_blanks(tokens: &[Token], shape: Shape, symbols: Symbols) -> Result<(), ReadError> {
    let Some(index) = tokens.iter().position(|token| matches!(token, Token::Char('?' | MINUS_ONE)))
    else {
        return Ok(());
    };
    let mut blanks = tokens.iter().filter_map(|token| token.blank());
    let is_digit = |blank| blank == '0' && symbols == Symbols::Hexadecimal;
    if blanks.all(|blank| Token::Char(blank) == tokens[index] || is_digit(blank)) {
        return Ok(());
    }
    let mark = if tokens[index] == Token::Char('?') { "?" } else { "-1" };
    Err(ReadError::MixedBlanks(shape.cell_at(index), mark))
}
