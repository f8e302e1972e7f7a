//! What a line is, taken by itself.

use super::build::{Entry, size_of_count};
use super::names::{self, Label};
use super::scan::{self, Cells, LONGEST_ROW, Token, is_bar, is_blank, is_padding};
use super::words::{self, Puzzles};
use super::{Options, captions, field, programs, variants};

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
    /// Rules, for the grid above.
    Rules,
    /// Plainly not a puzzle.
    Prose(Option<Label>),
}

pub(super) fn classify(line: &str, options: &Options) -> Class {
    let trimmed = line.trim_matches(is_padding);
    let whole = |entry, label| Class::Puzzles(Puzzles { entries: vec![entry], label });
    if is_binary(line.as_bytes()) {
        return Class::Binary;
    } else if let Some(comment) = comment(trimmed) {
        return Class::Comment(
            Label::of(comment).filter(|&label| label != Label::State && comment.len() < 40),
        );
    } else if let Some(entry) = programs::hodoku(trimmed, options) {
        return whole(entry, None);
    } else if variants::is_rule_line(line) {
        return Class::Rules;
    } else if is_border(trimmed) {
        return Class::Border;
    }
    if let Some(puzzles) = words::puzzles(line, options) {
        return Class::Puzzles(puzzles);
    }
    let (name, text) = cells_of(line);
    let cells = scan::scan(text);
    let (count, are_cells) = (cells.tokens.len(), scan::resembles_cells(&cells.tokens));
    let is_rule = cells.tokens.iter().all(|it| it.blank().is_some_and(|it| it != '.' && it != '0'));
    let is_small = size_of_count(count).is_some() && options.size() == Some(4);
    match count {
        0 if trimmed.contains(is_bar) => Class::Border,
        0 => Class::Blank,
        _ if is_rule && !(4..=LONGEST_ROW).contains(&count) => Class::Border,
        _ if !are_cells || captions::is_caption(text.trim(), &cells.tokens) => prose(line),
        _ if count > LONGEST_ROW || is_small => {
            whole(Entry::of_line(without_extras(&cells.tokens), None, options), Label::of(name))
        }
        ..4 if trimmed == "..." || trimmed.trim_end_matches(['.', ':']).parse::<f64>().is_ok() => {
            Class::Number(cells)
        }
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
        && line.starts_with('#')
        && text.contains(|symbol: char| symbol.is_ascii_digit())
        && text.trim_start_matches('#').contains('#')
        && text.chars().all(|symbol| matches!(symbol, '#' | ' ' | '0'..='9'));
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
        if is_framed
            && last - first > 10
            && !is_cells(before)
            && (after.starts_with('<') || !is_cells(after))
        {
            return (before, &line[first..last]);
        }
    }
    // A `#` may also be a blank, or mark a cell of a candidate grid, which is wider than other rows.
    let (last_letter, is_alone) =
        (line.rfind(char::is_alphabetic), line.len() < 30 && line.matches('#').count() == 1);
    let starts_remark = |&start: &usize| is_alone || last_letter > Some(start);
    let remark = line.match_indices(" #").map(|(start, _)| start).find(starts_remark);
    let line = &line[..remark.or(line.find(" //")).unwrap_or(line.len())];
    let Some((name, cells)) = line.split_once([':', '=']) else { return ("", line) };
    let is_row = name.trim_start().get(..3).is_some_and(|start| start.eq_ignore_ascii_case("row"));
    let is_named = name.trim_start().starts_with(char::is_alphabetic)
        && (is_row || cells.contains("[[") || scan::scan(cells).tokens.len() > LONGEST_ROW);
    if is_named { (name, cells) } else { ("", line) }
}

/// The cells of a puzzle, without a closing delimiter or the 81 digits of a solution.
fn without_extras(tokens: &[Token]) -> &[Token] {
    let tokens = match tokens {
        // Among empty fields that are blanks, the last is one too, and the first may be an index.
        [cells @ .., Token::Empty]
            if size_of_count(cells.len()).is_some() && !cells.contains(&Token::Empty) =>
        {
            cells
        }
        _ => tokens,
    };
    let has_solution =
        tokens.len() == 2 * 81 && tokens[81..].iter().all(|token| token.value().is_some());
    if has_solution { &tokens[..81] } else { tokens }
}
