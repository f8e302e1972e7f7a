//! Variant puzzles, a format to a file. `docs/variant-formats.md` describes each.
//!
//! Each format is one word, or one JSON object. `find` picks such words out of a line, and [`Form`]
//! says which format a word is in. The readers of other programs' formats fill in a `draft`. Their law
//! is that **no rule is dropped in silence**: it is mapped, or refused by name, or marked `unread`.

mod added;
mod draft;
mod find;
mod fpuzzles;
mod iss;
mod jigsaw;
mod line;
mod links;
mod listed;
mod mentions;
mod node;
mod payload;
mod pointers;
mod slips;
mod sudokumaker;
mod sumocue;

pub(super) use added::Added;
pub(super) use find::spans;
pub use fpuzzles::{LinkError, link};
pub(super) use iss::Script;
pub(super) use jigsaw::{may_be_regions, pair as jigsaw_pair};
pub use line::parse_line;
pub(super) use line::{Ruled, is_rule_line, start};
pub use listed::parse_rules;
pub(crate) use listed::rule_of_json;
pub(super) use listed::{Listed, is_rules_key};
pub(super) use mentions::heed;
pub(crate) use mentions::whole_grid_rule;
pub use payload::{MAX_PAYLOAD, MAX_UNPACKED};
pub(super) use pointers::is_whole as is_pointer_killer;
use serde_json::Value;
pub(super) use slips::{is_bare_rule, mend, starts_with_drawn_rule};

use super::build::{Built, Entry};
use super::{Options, ReadError, Symbols, field};
use crate::grid::{AsPuzzle, Puzzle};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// A link with one of the others in it.
    Link,
    Payload,
    Iss,
    Line,
    SumoCue,
    Pointers,
    Jigsaw,
}

impl Form {
    /// The form that a word is meant to be in, even if it is damaged.
    fn of(word: &str) -> Option<Form> {
        Some(match () {
            _ if payload::resembles(word) => Form::Payload,
            _ if field::is_link(word) => links::content(word).map(|_| Form::Link)?,
            _ if iss::resembles(word) => Form::Iss,
            _ if line::resembles(word) => Form::Line,
            _ if sumocue::resembles(word) => Form::SumoCue,
            _ if pointers::resembles(word) => Form::Pointers,
            _ if jigsaw::resembles(word) => Form::Jigsaw,
            _ => return None,
        })
    }
}

/// Whether a word is meant as a puzzle in one of these formats.
pub(super) fn is_variant(word: &str) -> bool {
    Form::of(word).or_else(|| Form::of(word.split_once('~')?.0.trim_end())).is_some()
}

/// Whether some text is a link, a JSON object, or a puzzle in a format for variants. It tells such
/// an argument from the name of a file.
pub fn resembles_variant(text: &str) -> bool {
    let is_object =
        text.trim_start().strip_prefix('{').is_some_and(|it| it.trim_start().starts_with('"'));
    let is_link = text.contains("://") || field::leads_to_server(text);
    is_object || is_link || text.lines().any(|line| !spans(line).is_empty())
}

/// The puzzle, if the word is in one of these formats.
pub(super) fn parse(word: &str, options: &Options) -> Option<Entry> {
    if let Some((puzzle, rules)) = word.split_once('~').map(|it| (it.0.trim_end(), it.1))
        && let Some(Form::SumoCue | Form::Pointers | Form::Jigsaw) = Form::of(puzzle)
    {
        let built = line::with_rules(parse(puzzle, options)?.built, rules);
        return Some(Entry { built, is_full: false });
    }
    let built = match Form::of(word)? {
        Form::Link => return parse(&links::content(word)?, options),
        Form::Payload => sized(payload::unpack(word).and_then(|it| unpacked(&it)), options),
        Form::Iss => sized(iss::read(word), options),
        Form::Line => line::read(word, options),
        Form::SumoCue => sized(sumocue::read(word), options),
        Form::Pointers => sized(pointers::read(word), options),
        Form::Jigsaw => jigsaw::read(word, options),
    };
    Some(Entry { built, is_full: false })
}

/// Whether an object is f-puzzles' or SudokuMaker's. `member` gives the text of one of its values.
pub(super) fn is_document<'a>(member: impl Fn(&str) -> Option<&'a str>) -> bool {
    let opens = |key: &str, brackets: &str| {
        let marks = member(key).unwrap_or_default().chars().filter(|it| !it.is_whitespace());
        marks.take(brackets.len()).eq(brackets.chars())
    };
    opens("grid", "[[{") && member("size").is_some()
        || opens("puzzle", "{") && member("formatVersion").is_some()
        || opens("cells", "[{") && opens("constraints", "[")
}

/// The puzzle of such an object.
pub(super) fn document(text: &str, options: &Options) -> Entry {
    let puzzle = match text.len() {
        ..=MAX_UNPACKED => serde_json::from_str(text)
            .map_err(|error| ReadError::Syntax("JSON", error.to_string()))
            .and_then(|value| unpacked(&value)),
        _ => Err(ReadError::UnpackedTooLong),
    };
    Entry { built: sized(puzzle, options), is_full: false }
}

fn unpacked(value: &Value) -> Result<Puzzle, ReadError> {
    match () {
        _ if value["grid"].is_array() => fpuzzles::read(value),
        _ if value["puzzle"].is_object() => sudokumaker::read(&value["puzzle"]),
        _ if value["constraints"].is_array() => sudokumaker::read(value),
        _ if value["cells"].is_array() => Err(ReadError::Drawing),
        _ => Err(ReadError::Foreign("f-puzzles or SudokuMaker")),
    }
}

/// A puzzle whose format states its shape, which leaves the options only its size to insist on.
fn sized(puzzle: Result<Puzzle, ReadError>, options: &Options) -> Built {
    let puzzle = puzzle?;
    let shape = puzzle.as_puzzle().shape();
    match options.size().filter(|&size| size != shape.size()) {
        Some(size) => Err(ReadError::CellCount { found: shape.cell_count(), size }),
        None => Ok((puzzle, Symbols::Standard)),
    }
}

/// The start of some text from outside, for a message.
fn excerpt(text: &str) -> String {
    let end = text.floor_char_boundary(40);
    format!("{}{}", &text[..end], if end < text.len() { "…" } else { "" })
}
