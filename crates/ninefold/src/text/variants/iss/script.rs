//! A string that is written with an item to a line, as `.iss` files are.
//!
//! A list has a whole puzzle on each line instead. So only lines of one item are joined, and the one
//! puzzle that is a single item, a classic, is known by having givens enough to stand alone.

use super::{is_item, read, resembles};
use crate::grid::rules::RuleError;
use crate::text::build::Entry;
use crate::text::variants::sized;
use crate::text::{MAX_LINE, Options, classify};

/// The fewest givens of a proper classic puzzle.
const ENOUGH: usize = 17;

pub(in crate::text) struct Script {
    pub line: u64,
    text: String,
    /// One of its lines has givens enough for a puzzle.
    has_givens: bool,
}

fn is_one_item(line: &str) -> bool {
    is_item(line)
        && !line[1..].contains(['.', '\t', ',', ';', '#', '|'])
        && line.split(' ').skip(1).all(|word| word.is_empty() || word.starts_with('~'))
}

fn has_givens(line: &str) -> bool {
    line.starts_with(".~") && line.matches('~').count() >= ENOUGH
}

impl Script {
    pub fn opened_by(number: u64, line: &str) -> Option<Script> {
        let line = line.trim();
        let script =
            || Script { line: number, text: line.to_owned(), has_givens: has_givens(line) };
        (is_one_item(line) && resembles(line)).then(script)
    }

    /// Takes the next line, if it is part of the same puzzle.
    pub fn takes(&mut self, line: &str) -> bool {
        // An item that has lost its dot must not pass for prose.
        let is_bare = line.starts_with(char::is_uppercase)
            && line.contains(['~'])
            && is_one_item(&format!(".{line}"));
        let line = &format!("{}{}", if is_bare { "." } else { "" }, line.trim());
        let is_next = self.has_givens && has_givens(line);
        let is_part = (is_one_item(line) || line.starts_with('~')) && !is_next;
        if is_part && self.text.len() <= MAX_LINE {
            self.text.push_str(line);
            self.has_givens |= has_givens(line);
        }
        is_part || line.starts_with('#') && classify::comment(line).is_some()
    }

    pub fn entry(&self, options: &Options) -> Entry {
        let is_whole = self.text.len() <= MAX_LINE;
        let puzzle = if is_whole { read(&self.text) } else { Err(RuleError::TooMany.into()) };
        Entry { built: sized(puzzle, options), is_full: false }
    }
}
