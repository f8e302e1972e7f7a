//! Cutting text into cells, before the size of the grid is known.

use crate::grid::{Digit, DigitSet, Shape};

/// One cell as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// One character: a digit, a blank, or something stray.
    Char(char),
    /// A number of several characters.
    Number(u8),
    /// A field with nothing in it.
    Empty,
    /// Several candidates.
    Marks(DigitSet),
}

pub(super) fn is_blank(symbol: char) -> bool {
    matches!(symbol, '.' | '0' | '_' | '-' | 'x' | 'X' | '*' | '·')
}

fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '!' | '¦' | '\u{2500}'..='\u{257f}')
}

/// What may stand around cells and mean nothing.
pub(super) fn is_padding(symbol: char) -> bool {
    symbol.is_whitespace()
        || matches!(
            symbol,
            '"' | '\'' | '[' | ']' | '(' | ')' | '{' | '}' | '<' | '>' | '\u{feff}' | '\u{1a}'
        )
}

/// The separator of a line of fields. A comma may also be a decimal point, so it comes last.
pub(super) fn delimiter(line: &str) -> Option<char> {
    let count = |delimiter| line.matches(delimiter).count();
    [',', ';', '\t']
        .into_iter()
        .filter(|&delimiter| count(delimiter) > 0)
        .max_by_key(|&delimiter| count(delimiter))
}

impl Token {
    /// The token of a field that holds one cell.
    pub fn of_field(field: &str) -> Option<Token> {
        // Data frames write whole numbers as decimals, and NumPy with an exponent.
        if (field.ends_with(".0") || field.contains('+'))
            && let Ok(number @ 0.0..=99.0) = field.parse::<f64>()
            && number.fract() == 0.0
        {
            return Token::of_field(&(number as u8).to_string());
        }
        let mut symbols = field.chars();
        match (symbols.next(), symbols.next(), symbols.next()) {
            (None, ..) => Some(Token::Empty),
            (Some(symbol), None, _) => Some(Token::Char(symbol)),
            (Some(a), Some(b), None) if is_blank(a) && a == b => Some(Token::Char(a)),
            (Some('0'..='9'), Some(_), None) => field.parse().ok().map(Token::Number),
            _ => matches!(field, "null" | "None").then_some(Token::Char('.')),
        }
    }

    /// The character that this cell uses for a blank, if it is one. An empty field counts as a space.
    pub fn blank(self) -> Option<char> {
        match self {
            Token::Char(symbol) if is_blank(symbol) => Some(symbol.to_ascii_lowercase()),
            Token::Number(0) => Some('0'),
            Token::Empty => Some(' '),
            _ => None,
        }
    }

    /// The value of a digit, which may be too large for the grid.
    pub fn value(self) -> Option<u8> {
        match self {
            _ if self.blank().is_some() => None,
            Token::Char(symbol) => Digit::from_symbol(symbol).map(Digit::get),
            Token::Number(value) => Some(value),
            _ => None,
        }
    }
}

/// The cells of a line.
#[derive(Clone, Debug, Default)]
pub(super) struct Scanned {
    pub tokens: Vec<Token>,
    /// The cells between one bar and the next, if the bars are evenly spaced.
    pub box_cols: Option<usize>,
}

/// Reads all of `line` as cells: split by a delimiter, split by spaces, or packed.
pub(super) fn scan(line: &str) -> Scanned {
    if let Some(delimiter) = delimiter(line).filter(|_| !line.contains(is_bar)) {
        let fields =
            line.split(delimiter).map(|field| Token::of_field(field.trim_matches(is_padding)));
        if let Some(tokens) = fields.collect::<Option<Vec<_>>>().filter(|tokens| tokens.len() >= 4)
        {
            return Scanned { tokens, box_cols: None };
        }
    }
    // A bar after every cell makes room for a space to be a blank.
    let boxed: Vec<_> =
        line.trim().split(is_bar).map(|field| Token::of_field(field.trim())).collect();
    if let [Some(Token::Empty), inner @ .., Some(Token::Empty)] = &boxed[..]
        && line.contains("  ")
        && let Some(tokens) = inner.iter().copied().collect::<Option<Vec<_>>>()
        && tokens.len() >= 4
        && !line.contains("||")
    {
        return Scanned { tokens, box_cols: None };
    }
    let is_gap = |symbol| is_padding(symbol) || matches!(symbol, ',' | ';' | '/');
    let groups = line
        .split(is_bar)
        .map(|group| group.split(is_gap).filter(|word| !word.is_empty()).collect());
    let groups: Vec<Vec<&str>> = groups.filter(|words: &Vec<_>| !words.is_empty()).collect();
    let words = groups.concat();

    let spaced = words.iter().map(|word| Token::of_field(word)).collect::<Option<Vec<_>>>();
    // Below ten cells, "12" is two cells and not one.
    let spaced =
        spaced.filter(|tokens| tokens.len() >= 10 || line.contains(".0 ") || line.contains("e+"));
    let has_marks = (4..=9).contains(&words.len()) && (words.len() == 9 || groups.len() > 1);
    let marks = || words.iter().map(|word| marks(word, words.len())).collect::<Option<Vec<_>>>();
    let (tokens, widths): (_, Vec<_>) = match spaced.or_else(|| has_marks.then(marks)?) {
        Some(tokens) => (tokens, groups.iter().map(Vec::len).collect()),
        None => (
            words.iter().flat_map(|word| word.chars()).map(Token::Char).collect(),
            groups
                .iter()
                .map(|words| words.iter().map(|word| word.chars().count()).sum())
                .collect(),
        ),
    };
    let even = widths.len() > 1 && widths.iter().all(|&width| width == widths[0] && width > 1);
    Scanned { tokens, box_cols: even.then(|| widths[0]) }
}

/// A cell of a candidate grid: some of its digits, each once.
fn marks(word: &str, size: usize) -> Option<Token> {
    let digit =
        |symbol| Digit::from_symbol(symbol).filter(|digit| usize::from(digit.get()) <= size);
    let digits: DigitSet = word.chars().map(digit).collect::<Option<_>>()?;
    match digits.only() {
        _ if digits.len() != word.len() => None,
        Some(digit) => Some(Token::Char(digit.symbol())),
        None => Some(Token::Marks(digits)),
    }
}

/// Whether these tokens were meant as cells, even if a few are wrong. Otherwise they are prose.
pub(super) fn resembles_cells(tokens: &[Token]) -> bool {
    let count = |test: fn(char) -> bool| {
        tokens.iter().filter(|token| matches!(token, Token::Char(symbol) if test(*symbol))).count()
    };
    let foreign = count(|symbol| !symbol.is_ascii_digit() && !is_blank(symbol));
    let (upper, lower) =
        (count(|symbol| matches!(symbol, 'A'..='P')), count(|symbol| matches!(symbol, 'a'..='p')));
    // From 10×10 up, letters of one case are digits. But words have no blanks or numerals.
    let sized = (10..=Shape::MAX_SIZE + 1).contains(&tokens.len()) || tokens.len() >= 96;
    let letters = if sized && 6 * foreign < 5 * tokens.len() { upper.max(lower) } else { 0 };
    let tolerance =
        if 4 * foreign > tokens.len() { tokens.len().div_ceil(32) } else { tokens.len() / 4 };
    foreign - letters <= tolerance
}

/// Whether these cells are a whole 4×4 puzzle, and cannot be a row of a 16×16: a digit repeats.
pub(super) fn is_small_puzzle(tokens: &[Token]) -> bool {
    let count = |digit| tokens.iter().filter(|token| token.value() == Some(digit)).count();
    tokens.len() == 16 && !has_large_digit(tokens) && (1..=4).any(|digit| count(digit) > 1)
}

fn has_large_digit(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| matches!(token.value(), Some(5..)))
}

/// Whether lines of 16 cells are 4×4 puzzles, and not the rows of a 16×16.
pub(super) fn are_small_puzzles(rows: &[&[Token]]) -> bool {
    let small = rows.iter().filter(|row| is_small_puzzle(row)).count();
    let large = rows.iter().filter(|row| has_large_digit(row)).count();
    if small + large == 0 { !rows.len().is_multiple_of(16) } else { small >= large }
}

/// Whether a line that is mostly digits is prose all the same: a date, a labelled value such as
/// `ED=7.2/1.2/1.2`, or a header such as `c1,c2,c3,c4`.
pub(super) fn is_label(line: &str) -> bool {
    let is_date = matches!(
        line.as_bytes(),
        [b'1' | b'2', _, _, _, b'-', b'0' | b'1', _, b'-', b'0'..=b'3', _]
    ) && line.contains('0');
    let is_name = |word: &str| {
        word.len() > 1
            && word.starts_with(char::is_alphabetic)
            && word.ends_with(|end: char| end.is_ascii_digit())
    };
    let is_header = delimiter(line).is_some_and(|delimiter| {
        line.split(delimiter).all(|field| is_name(field.trim_matches(is_padding)))
    });
    is_date || is_header || line.starts_with(char::is_alphabetic) && line.contains('=')
}
