//! What a line is, taken by itself.

use super::build::{Entry, size_of_count};
use super::names::{self, Label};
use super::scan::{self, Cells, LONGEST_ROW, Token, is_bar, is_blank, is_padding};
use super::words::{self, Puzzles};
use super::{Options, field, programs};

pub(super) enum Class {
    /// Nothing, or only spaces and a separator or two.
    Blank,
    /// Bytes that are not text.
    Binary,
    Comment(Option<Label>),
    /// A line that only draws.
    Border,
    /// Whole puzzles, or what is left of them.
    Puzzles(Puzzles),
    /// Cells, and too few for a puzzle: the row of a grid, or a puzzle that was cut short.
    Row(Cells),
    /// A number too short to be a row: a count, an id, or the very start of a puzzle.
    Number(Cells),
    /// Plainly not a puzzle.
    Prose(Option<Label>),
}

pub(super) fn classify(line: &str, options: &Options) -> Class {
    let trimmed = line.trim_matches(is_padding);
    let whole = |entry, label| Class::Puzzles(Puzzles { entries: vec![entry], label });
    if is_binary(line.as_bytes()) {
        return Class::Binary;
    } else if let Some(comment) = comment(trimmed) {
        return Class::Comment(Label::of(comment).filter(|_| comment.len() < 40));
    } else if let Some(entry) = programs::hodoku(trimmed, options) {
        return whole(entry, None);
    } else if is_border(trimmed) {
        return Class::Border;
    }
    let (name, text) = cells_of(line);
    let cells = scan::scan(text);
    let (count, are_cells) = (cells.tokens.len(), scan::resembles_cells(&cells.tokens));
    // Looking for long words is saved where the line is all cells, and those are few or spread out.
    let is_all_cells = are_cells && count > 0 && text.len() == line.len();
    let has_short_words =
        line.len() < 13 && !line.contains('+') || count >= 4 && line.len() + 1 >= 2 * count;
    // Words of 16 cells may be the rows of one 16×16.
    let is_large = count == 256
        && line.split_whitespace().count() == 16
        && scan::has_large_digit(&cells.tokens);
    if !(is_all_cells && (has_short_words || is_large))
        && let Some(puzzles) = words::puzzles(line, options)
    {
        return Class::Puzzles(puzzles);
    }
    let is_rule = cells.tokens.iter().all(|it| it.blank().is_some_and(|it| it != '.' && it != '0'));
    let is_small = size_of_count(count).is_some() && options.size() == Some(4);
    match count {
        0 if trimmed.contains(is_bar) => Class::Border,
        0 => Class::Blank,
        _ if is_rule && (count < 4 || count > LONGEST_ROW) => Class::Border,
        _ if !are_cells || is_caption(text.trim(), &cells.tokens) => prose(line),
        _ if count > LONGEST_ROW || is_small => {
            whole(Entry::of_line(without_extras(&cells.tokens), None, options), Label::of(name))
        }
        ..4 if trimmed.trim_end_matches(['.', ':']).parse::<f64>().is_ok() => Class::Number(cells),
        ..4 if cells.tokens.iter().all(|token| token.value().is_some_and(|it| it > 9)) => {
            prose(line)
        }
        _ => Class::Row(cells),
    }
}

/// Prose, unless one of its words is a piece of a puzzle.
fn prose(line: &str) -> Class {
    let mut words = line.split(|symbol| is_padding(symbol) || matches!(symbol, ',' | ';' | ':'));
    match words.find(|word| field::is_fragment(word)) {
        Some(fragment) => Class::Row(scan::scan(fragment)),
        None => Class::Prose(Label::of(line)),
    }
}

/// Whether a line has control characters that no text has. One or two may be damage to a puzzle.
pub(super) fn is_binary(line: &[u8]) -> bool {
    let is_control =
        |byte: u8| byte < 9 || (14..32).contains(&byte) && byte != 0x1a && byte != 0x1b;
    line.iter().filter(|&&byte| is_control(byte)).count() >= 3 || line.starts_with(b"%PDF-")
}

/// What a file is that starts with this line and is not text, and what to do with it.
pub(super) fn binary_kind(line: &[u8]) -> &'static str {
    match line {
        [b'P', b'K', 3, 4, ..] => "a workbook or a zip archive: save it as CSV, or unpack it",
        [0xd0, 0xcf, ..] => "a workbook: save it as CSV",
        [b'P', b'A', b'R', b'1', ..] => "a Parquet file: export it as CSV",
        [0x1f, ..] | [b'B', b'Z', b'h', ..] | [0xfd, b'7', b'z', ..] | [0x28, 0xb5, ..] => {
            "a compressed file: unpack it"
        }
        [b'%', b'P', b'D', b'F', ..] => "a PDF",
        [_, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..] => {
            "UTF-16 with no byte-order mark: save it as UTF-8"
        }
        _ => "binary data: unpack it, or export it as text",
    }
}

/// The text of a comment. A spreadsheet's `#N/A` is none, and nor is a grid with `#` for its blanks.
pub(super) fn comment(line: &str) -> Option<&str> {
    let text = line.strip_prefix(['#', '%']).or(line.strip_prefix("//"))?;
    let is_grid = text.len() >= 8
        && text.trim_start_matches('#').contains('#')
        && text.chars().all(|symbol| symbol == '#' || symbol.is_ascii_digit());
    let first = line.split([',', ';', '\t', ' ']).next().unwrap_or_default();
    (!is_grid && !names::is_missing(first)).then(|| text.trim_start_matches(['#', '%', '/']))
}

/// Whether a line only draws. One that is a single blank repeated may be a row, and is not a border.
fn is_border(line: &str) -> bool {
    let draws = |symbol| matches!(symbol, '+' | '=' | '~' | '─' | '━' | '═' | '—' | '–');
    let mut blanks = line.chars().filter(|&symbol| is_blank(symbol));
    !line.contains(char::is_alphanumeric)
        && (line.contains(draws)
            || line.contains("--") && line.contains([':', '\''])
            || blanks
                .next()
                .is_some_and(|first| blanks.any(|other| other != first && other != '?'))
                && line.contains(['-', '_']))
}

/// Parts a line into a name for its cells, and the cells without any remark after them.
fn cells_of(line: &str) -> (&str, &str) {
    let has_bars = line.trim_end().ends_with(is_bar) || line.trim_start().starts_with(is_bar);
    if has_bars && let (Some(first), Some(last)) = (line.find(is_bar), line.rfind(is_bar)) {
        // A row's label stands before its first bar, and a remark after its last.
        let last = line.ceil_char_boundary(last + 1);
        let is_framed = line[first..last].matches(is_bar).count() >= 3;
        let is_cells =
            |text: &str| text.len() > 2 && scan::resembles_cells(&scan::scan(text).tokens);
        let (before, after) = (line[..first].trim(), line[last..].trim());
        if is_framed && last - first > 10 && !is_cells(before) && !is_cells(after) {
            return (before, &line[first..last]);
        }
    }
    // A `#` before a digit may mark a cell of a candidate grid, which is wider than other rows.
    let starts_remark = |&start: &usize| {
        line.len() < 30 || !line[start + 2..].starts_with(|it: char| it.is_ascii_digit())
    };
    let remark = line.match_indices(" #").map(|(start, _)| start).find(starts_remark);
    let line = &line[..remark.or(line.find(" //")).unwrap_or(line.len())];
    let Some((name, cells)) = line.split_once([':', '=']) else { return ("", line) };
    let is_row = name.trim_start().get(..3).is_some_and(|start| start.eq_ignore_ascii_case("row"));
    let is_named = name.trim_start().starts_with(char::is_alphabetic)
        && (is_row || cells.contains("[[") || scan::scan(cells).tokens.len() > LONGEST_ROW);
    if is_named { (name, cells) } else { ("", line) }
}

/// Whether a line that is mostly digits is prose all the same.
fn is_caption(line: &str, tokens: &[Token]) -> bool {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    let is_date = matches!(
        line.as_bytes(),
        [b'1' | b'2', b'0' | b'9', _, _, b'-', b'0' | b'1', _, b'-', b'0'..=b'3', _, ..]
    ) && line.contains('0');
    // `c1,c2,c3,c4`, or a move of a saved game such as `E02003`.
    let is_name = |word: &str| {
        let number = word.strip_prefix(char::is_alphabetic).unwrap_or_default();
        (1..=5).contains(&number.len()) && number.chars().all(is_digit)
    };
    let mut words = line.split(|it| is_padding(it) || matches!(it, ',' | ';' | '|'));
    let first = words.clone().next().unwrap_or_default();
    // `No. 1234`. The letters of a large grid are all of one case.
    let is_titled = first.starts_with(char::is_uppercase)
        && first
            .get(1..)
            .is_some_and(|rest| rest.starts_with(|it: char| it.is_lowercase() && it != 'x'));
    let is_size = line.split_once(['x', 'X', '×']).is_some_and(|(rows, cols)| {
        rows.trim() == cols.trim() && rows.trim().parse::<u8>().is_ok()
    });
    let is_lettered = (b'a'..=b'z').zip(tokens).all(|(letter, token)| {
        matches!(token, Token::Char(symbol) if symbol.eq_ignore_ascii_case(&letter.into()))
    });
    let is_short = tokens.len() <= LONGEST_ROW;
    is_short && (is_date || is_titled || is_size || is_lettered)
        || words.all(|word| word.is_empty() || is_name(word)) && line.contains(char::is_alphabetic)
        || line.starts_with(char::is_alphabetic) && line.contains('=')
}

/// The cells of a puzzle, without a closing delimiter or the 81 digits of a solution.
fn without_extras(tokens: &[Token]) -> &[Token] {
    let tokens = match tokens {
        [cells @ .., Token::Empty] if size_of_count(cells.len()).is_some() => cells,
        _ => tokens,
    };
    let has_solution =
        tokens.len() == 2 * 81 && tokens[81..].iter().all(|token| token.value().is_some());
    if has_solution { &tokens[..81] } else { tokens }
}
