//! Lines that are mostly digits, and are prose all the same.

use super::scan::{LONGEST_ROW, Token, counts_up, is_padding};

pub(super) fn is_caption(line: &str, tokens: &[Token]) -> bool {
    if tokens.len() > LONGEST_ROW {
        // The header of a table with a column for each cell.
        return counts_up(tokens.iter()) || are_names(line);
    }
    let has_letters = line.contains(char::is_alphabetic);
    has_letters && (is_titled(line) || are_names(line) || is_lettered(tokens) || is_size(line))
        || is_date(line)
        || is_measure(line)
        || tokens.len() != 9 && is_framed_number(line)
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// `No. 1234`, `(c) 2005`, `v1.2.3` or `ED=7.2/1.2/1.2`. A large grid's letters are all of one case.
fn is_titled(line: &str) -> bool {
    let is_word =
        matches!(line.as_bytes(), [b'A'..=b'Z', b'a'..=b'w', ..] | [b'v', b'0'..=b'9', b'.', ..]);
    is_word
        || line.starts_with("(c) ")
        || line.starts_with(char::is_alphabetic) && line.contains('=')
}

/// `c1,c2,c3,c4`, or a move of a saved game such as `E02003`.
fn are_names(line: &str) -> bool {
    let is_name = |word: &str| {
        word.strip_prefix(char::is_alphabetic).is_some_and(|it| it.len() <= 5 && is_number(it))
    };
    let words = line.split(|symbol| is_padding(symbol) || matches!(symbol, ',' | ';' | '|'));
    words.filter(|word| !word.is_empty()).all(is_name) && line.contains(char::is_alphabetic)
}

/// The letters of the columns.
fn is_lettered(tokens: &[Token]) -> bool {
    let letters = tokens.strip_prefix(&[Token::Empty]).unwrap_or(tokens);
    letters.first().is_some_and(|first| first.value() == Some(10))
        && counts_up(letters.iter())
        && letters.iter().all(|token| matches!(token, Token::Char(_)))
}

/// `9x9`.
fn is_size(line: &str) -> bool {
    line.split_once(['x', 'X'])
        .is_some_and(|(rows, cols)| rows.trim() == cols.trim() && is_number(rows.trim()))
}

/// `2024-01-05`, `12/05/2024` or `05.01.2024`, perhaps with a time after it.
fn is_date(line: &str) -> bool {
    let date = line.split([' ', 'T']).next().unwrap_or_default();
    let mut parts = date.split(['-', '/', '.']);
    let is_year =
        |part: &str| part.len() == 4 && (part.starts_with("19") || part.starts_with("20"));
    match [(); 4].map(|()| parts.next()) {
        [Some(year), Some(first), Some(second), None]
        | [Some(first), Some(second), Some(year), None]
            if is_year(year) && first.len() <= 2 && second.len() <= 2 =>
        {
            // With dashes or dots for its blanks, a row has no 0.
            [year, first, second].into_iter().all(is_number) && date.contains(['0', '/'])
        }
        _ => false,
    }
}

/// `12:30` or `50%`.
fn is_measure(line: &str) -> bool {
    line.strip_suffix('%').is_some_and(|number| number.len() <= 3 && is_number(number))
        || line.contains(':') && line.split(':').all(|part| part.len() <= 2 && is_number(part))
}

/// `--- 12 ---`.
fn is_framed_number(line: &str) -> bool {
    let mut words = line.split(' ');
    matches!([(); 4].map(|()| words.next()), [Some(left), Some(number), Some(right), None]
        if left == right && left.len() > 2 && is_number(number) && !left.contains(|it: char| it.is_ascii_digit()))
}
