//! Finding the puzzle among the other things on a line: ids, hashes, names, ratings, a solution.

use super::build::{Built, from_line};
use super::scan::{self, Token, is_blank, is_padding, resembles_cells};
use super::{Column, Options, ReadError};
use crate::grid::Shape;
use crate::solve::Verdict;

/// A packed word longer than this cannot be a row of a grid.
pub(super) const LONGEST_ROW: usize = Shape::MAX_SIZE + 1;

/// What data sets call their puzzles, and their solutions.
const PUZZLE_NAMES: [&str; 6] = ["puzzle", "quiz", "quizzes", "question", "problem", "unsolved"];
const SOLUTION_NAMES: [&str; 5] = ["solution", "answer", "solved", "target", "label"];

fn is_one_of(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| {
        name.eq_ignore_ascii_case(known)
            || name.strip_suffix(['s', 'S']).is_some_and(|stem| stem.eq_ignore_ascii_case(known))
    })
}

pub(super) fn names_puzzle(name: &str) -> bool {
    is_one_of(name, &PUZZLE_NAMES)
}

pub(super) fn names_solution(name: &str) -> bool {
    is_one_of(name, &SOLUTION_NAMES)
}

pub(super) fn verdict(text: &str) -> Option<Verdict> {
    Verdict::ALL.into_iter().find(|verdict| verdict.name() == text)
}

/// The fields of a line. A delimiter between double quotes is text.
pub(super) fn split(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    let is_end = move |symbol| {
        quoted ^= symbol == '"';
        symbol == delimiter && !quoted
    };
    line.split(is_end).map(|field| field.trim_matches(|symbol| is_padding(symbol) || symbol == '='))
}

/// The puzzle that is all of `field`.
pub(super) fn parse(field: &str, options: &Options) -> Built {
    let (prefix, cells) = split_prefix(field);
    match verdict(field) {
        Some(verdict) => Err(ReadError::Verdict(verdict)),
        None if field.is_empty() => Err(ReadError::Missing),
        None if is_scientific(field) => Err(ReadError::Scientific(field.to_owned())),
        None => from_line(&scan::scan(cells).tokens, prefix.map(str::parse).transpose()?, options),
    }
}

/// Takes a shape, as in `2x6:`, from the front of a puzzle.
fn split_prefix(field: &str) -> (Option<&str>, &str) {
    let is_side = |side: &str| side.parse::<u8>().is_ok();
    match field.split_once(':') {
        Some((shape, cells))
            if shape
                .split_once(['x', 'X'])
                .is_some_and(|(rows, cols)| is_side(rows) && is_side(cols)) =>
        {
            (Some(shape), cells)
        }
        _ => (None, field),
    }
}

/// Whether a word is a number such as `5.3E+80`, large enough to have been a grid.
fn is_scientific(word: &str) -> bool {
    word.split_once(['E', 'e']).is_some_and(|(digits, exponent)| {
        let is_power = exponent
            .strip_prefix('+')
            .is_some_and(|power| power.parse::<u16>().is_ok_and(|power| power >= 12));
        is_power && digits.replace(',', ".").parse::<f64>().is_ok()
    })
}

/// How many cells a word has, if it was meant as a whole puzzle.
fn cells_in(word: &str) -> Option<usize> {
    let (prefix, cells) = split_prefix(word);
    if cells.len() < 16 {
        return is_scientific(word).then_some(usize::from(u16::MAX));
    }
    let is_hex = cells.chars().all(|symbol| symbol.is_ascii_hexdigit() || symbol == '-');
    if cells.len() <= 64 && is_hex && cells.matches(char::is_alphabetic).count() > 1 {
        // A hash or a UUID. Grids with so few cells have no letters.
        return None;
    }
    let tokens: Vec<_> = cells.chars().map(Token::Char).collect();
    let is_small =
        |token: &Token| token.blank().is_some() || token.value().is_some_and(|value| value <= 4);
    let plausible = match tokens.len() {
        16 => tokens.iter().all(is_small),
        81 if !cells.contains('/') && cells.contains(char::is_alphanumeric) => true,
        count => {
            count > LONGEST_ROW
                && resembles_cells(&tokens)
                && tokens
                    .iter()
                    .any(|token| token.blank().is_none_or(|blank| blank == '.' || blank == '0'))
        }
    };
    (plausible || prefix.is_some()).then_some(tokens.len())
}

/// Which of `words` is the puzzle: the first that resembles one. Ids and hashes are much shorter
/// than a puzzle, and a full grid beside one with blanks is its solution.
pub(super) fn choose(words: &[&str]) -> Option<usize> {
    let sized: Vec<_> = words
        .iter()
        .enumerate()
        .filter_map(|(index, word)| Some((index, cells_in(word)?)))
        .collect();
    let longest = sized
        .iter()
        .map(|&(_, cells)| cells)
        .filter(|&cells| cells < usize::from(u16::MAX))
        .max()
        .unwrap_or(0);
    let mut rivals = sized.into_iter().filter(|&(_, cells)| 2 * cells > longest);
    let (first, cells) = rivals.next()?;
    let blanks = |index: usize| words[index].matches(is_blank).count();
    let emptier =
        rivals.find(|&(other, others)| others == cells && blanks(first) == 0 && blanks(other) > 0);
    Some(emptier.map_or(first, |(other, _)| other))
}

/// The words of a line that is not known to be a table's.
pub(super) fn words(line: &str) -> Vec<&str> {
    let words =
        line.split(|symbol| is_padding(symbol) || matches!(symbol, ',' | ';' | '|' | '#' | '='));
    let unlabelled = words.flat_map(|word| {
        word.splitn(if split_prefix(word).0.is_some() { 1 } else { usize::MAX }, ':')
    });
    unlabelled.filter(|word| !word.is_empty()).collect()
}

/// Where a table keeps its puzzles.
#[derive(Clone, Copy)]
pub(super) struct Table {
    pub delimiter: char,
    pub column: usize,
}

impl Table {
    /// The table, if any, that has this `header` and `line` as its first row.
    pub fn find(
        header: Option<&str>,
        line: &str,
        options: &Options,
    ) -> Result<Option<Table>, ReadError> {
        let delimiter =
            header.and_then(scan::delimiter).filter(|&delimiter| line.contains(delimiter));
        let delimiter = delimiter.or(scan::delimiter(line));
        let names: Vec<_> =
            header.into_iter().flat_map(|header| split(header, delimiter.unwrap_or(','))).collect();
        let column = match &options.column {
            Some(Column::Number(number)) => {
                number.checked_sub(1).ok_or(ReadError::NoColumn(number.to_string()))?
            }
            Some(Column::Name(name)) => {
                let column = names.iter().position(|known| known.eq_ignore_ascii_case(name));
                column.ok_or_else(|| ReadError::NoColumn(format!("{name:?}")))?
            }
            None => {
                let Some(delimiter) = delimiter else { return Ok(None) };
                let mut fields: Vec<_> = split(line, delimiter).collect();
                if names.len() < 2 || names.len() != fields.len() {
                    return Ok(None);
                }
                fields
                    .iter_mut()
                    .zip(&names)
                    .filter(|(_, name)| names_solution(name))
                    .for_each(|(field, _)| *field = "");
                let named = (0..names.len()).filter(|&column| names_puzzle(names[column]));
                // A column called "puzzle" may only number them.
                let whole = named.clone().find(|&column| fields[column].len() >= 16);
                match whole.or(choose(&fields)).or(named.min()) {
                    Some(column) => column,
                    None => return Ok(None),
                }
            }
        };
        Ok(Some(Table {
            delimiter: delimiter.unwrap_or(if names.len() > 1 { ',' } else { ' ' }),
            column,
        }))
    }

    /// The field of `line` that should hold its puzzle.
    pub fn field<'a>(&self, line: &'a str) -> Option<&'a str> {
        split(line, self.delimiter)
            .filter(|field| self.delimiter != ' ' || !field.is_empty())
            .nth(self.column)
    }
}
