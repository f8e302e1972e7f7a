//! Gathering a document from the lines of a stream: JSON, XML, or a list as a program prints it.

mod json;
mod literal;
mod values;
mod xml;

use super::build::Entry;
use super::names::Label;
use super::{Options, ReadError};

/// The longest JSON or XML document, in bytes. JSON Lines has a document to a line.
pub const MAX_DOCUMENT: usize = 256 << 20;

/// The deepest that JSON may nest.
pub const MAX_NESTING: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Brackets, which start at this place in the first line.
    Brackets(usize),
    Xml,
}

pub(super) struct Document {
    kind: Kind,
    pub line: u64,
    /// What the name before it says, as in `solution = [`.
    pub label: Option<Label>,
    text: String,
    depth: usize,
    /// A bit for each open bracket, the innermost lowest: set for a list.
    lists: u64,
    /// The document before it was one line, so this is JSON Lines.
    is_line: bool,
    /// A limit has been passed, and the rest is only being skipped.
    refusal: Option<ReadError>,
}

#[derive(PartialEq, Eq)]
pub(super) enum Progress {
    Open,
    Whole,
    /// The line is no part of it but starts afresh, so the document was cut short.
    Cut,
}

/// Where the brackets of a line start, if they hold values. `[Puzzle]` and `{1}` hold none.
fn opening(line: &str) -> Option<usize> {
    let start = memchr::memchr2(b'[', b'{', line.as_bytes())?;
    let (before, inside) = (line[..start].trim_end(), line[start + 1..].trim_start());
    let is_named = before.ends_with(['=', '(', ':'])
        && before.len() < 60
        && !before.contains([',', '"', '\'', '#', '%', '/']);
    let has_values = match (line.as_bytes()[start], inside.as_bytes()) {
        (_, [] | [b'"' | b'\'', ..]) => true,
        (b'{', _) => inside.starts_with('}'),
        (_, [b'[' | b'{' | b'(' | b'-' | b'0'..=b'9', ..]) => true,
        _ => ["null", "None", "nan", "array(", "tensor("].iter().any(|it| inside.starts_with(it)),
    };
    (has_values && (before.is_empty() || is_named)).then_some(start)
}

/// The brackets that a line starts with.
fn lead(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(['[', '{']).len()]
}

impl Document {
    /// The document that `text` opens. It has yet to be pushed.
    pub fn opened_by(line: u64, text: &str, is_line: bool) -> Option<Document> {
        let start = text.trim_start();
        let is_xml = start.starts_with('<')
            && ["<?xml", "<opensudoku", "<!DOCTYPE ksudoku"].iter().any(|it| start.starts_with(it));
        let kind = if is_xml { Kind::Xml } else { Kind::Brackets(opening(text)?) };
        let label = if let Kind::Brackets(start) = kind { Label::of(&text[..start]) } else { None };
        Some(Document {
            kind,
            line,
            label,
            text: String::new(),
            depth: 0,
            lists: 0,
            is_line,
            refusal: None,
        })
    }

    /// Whether `line` starts just as the document did, where it cannot be a value within it.
    fn is_cut_by(&self, line: &str) -> bool {
        if self.kind == Kind::Xml {
            return line.starts_with("<?xml") && !self.text.is_empty();
        }
        let own = lead(&self.text);
        if own.is_empty() || lead(line) != own {
            return false;
        }
        let may_be_value = match self.text.trim_end().bytes().last() {
            Some(b',') => self.lists & 1 == 1,
            last => matches!(last, Some(b'[' | b':')),
        };
        // A list that is written compactly starts with more brackets than its items do.
        let is_compact = own.starts_with('[')
            && !self.text[own.len()..].trim_start_matches(' ').starts_with('\n');
        !may_be_value || is_compact || self.is_line && self.is_one_line()
    }

    /// Whether it is one line, and more than the brackets that open a document of many.
    pub fn is_one_line(&self) -> bool {
        self.text.find('\n').is_some_and(|end| end + 1 == self.text.len() && end > 16)
    }

    pub fn push(&mut self, line: &str) -> Progress {
        if self.is_cut_by(line) {
            return Progress::Cut;
        }
        let (is_first, deepest) = (self.text.is_empty(), self.follow_brackets(line));
        if self.text.len() + line.len() > MAX_DOCUMENT || deepest.is_some_and(|it| it > MAX_NESTING)
        {
            let is_deep = self.text.len() + line.len() <= MAX_DOCUMENT;
            self.refusal.get_or_insert(if is_deep {
                ReadError::TooDeep
            } else {
                ReadError::DocumentTooLong
            });
            self.text = String::new();
        }
        if self.refusal.is_none() {
            self.text.reserve(line.len() + 1);
            self.text.extend([line, "\n"]);
        }
        let is_whole = match (self.kind, deepest) {
            (Kind::Xml, _) => line.contains("</opensudoku") || line.contains("</ksudoku"),
            // No string has a line end in it, so a line of JSON Lines that ends in one is all there is.
            (_, None) => is_first || self.depth == 0,
            _ => self.depth == 0 || self.depth > MAX_NESTING && line.len() > MAX_NESTING,
        };
        if is_whole { Progress::Whole } else { Progress::Open }
    }

    /// The greatest depth within a line, or none if it ends within a string.
    fn follow_brackets(&mut self, line: &str) -> Option<usize> {
        let (mut rest, mut deepest, mut has_apostrophe) = (line.as_bytes(), 0, false);
        while let (Kind::Brackets(_), [byte, after @ ..]) = (self.kind, rest) {
            rest = after;
            match byte {
                b'\'' if has_apostrophe => {}
                b'"' | b'\'' => match literal::string_length(rest, *byte) {
                    Some(length) => rest = &rest[length + 1..],
                    None if *byte == b'"' && deepest <= MAX_NESTING => return None,
                    None if *byte == b'"' => break,
                    None => has_apostrophe = true,
                },
                b'[' | b'{' => {
                    (self.depth, self.lists) =
                        (self.depth + 1, self.lists << 1 | u64::from(*byte == b'['))
                }
                b']' | b'}' => {
                    (self.depth, self.lists) = (self.depth.saturating_sub(1), self.lists >> 1)
                }
                _ => {}
            }
            deepest = deepest.max(self.depth);
        }
        Some(deepest)
    }

    /// Its puzzles and their lines; none if its brackets are only decoration.
    pub fn read(&self, options: &Options) -> Option<Vec<(u64, Entry)>> {
        match (&self.refusal, self.kind) {
            (Some(refusal), _) => Some(vec![(self.line, refusal.clone().into())]),
            (_, Kind::Xml) => Some(xml::read(&self.text, self.line, options)),
            (_, Kind::Brackets(start)) => json::read(&self.text[start..], self.line, options),
        }
    }

    /// Its lines without the commas that join them.
    pub fn as_rows(&self) -> String {
        self.text.lines().flat_map(|line| [line.trim_end().trim_end_matches(','), "\n"]).collect()
    }
}

/// Finds the lines of places in a document, which are mostly asked for in order.
struct Places<'a> {
    text: &'a str,
    offset: usize,
    line: u64,
}

impl Places<'_> {
    fn new(text: &str, line: u64) -> Places<'_> {
        Places { text, offset: 0, line }
    }

    fn line_at(&mut self, offset: usize) -> u64 {
        let offset = offset.min(self.text.len());
        let between = &self.text.as_bytes()[self.offset.min(offset)..self.offset.max(offset)];
        let lines = memchr::memchr_iter(b'\n', between).count() as u64;
        self.line = if offset < self.offset { self.line - lines } else { self.line + lines };
        self.offset = offset;
        self.line
    }
}
