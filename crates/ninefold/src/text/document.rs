//! Gathering a JSON or XML document from the lines of a stream.

use super::lines::Lines;
use super::{ReadError, json, xml};

/// The longest JSON or XML document, in bytes. JSON Lines has a document to a line.
pub const MAX_DOCUMENT: usize = 256 << 20;

/// The deepest that JSON may nest.
pub const MAX_NESTING: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Json,
    Xml,
}

impl Kind {
    /// The kind of document that a line opens. `[Puzzle]` and `<8>` open none.
    pub fn opened_by(line: &[u8]) -> Option<Kind> {
        match line.trim_ascii_start() {
            [b'{', rest @ ..] => {
                matches!(rest.trim_ascii_start(), [] | [b'"' | b'}', ..]).then_some(Kind::Json)
            }
            [b'[', rest @ ..] => matches!(
                rest.trim_ascii_start(),
                [] | [b'[' | b']' | b'{' | b'"' | b'0'..=b'9' | b'n', ..]
            )
            .then_some(Kind::Json),
            line => (line.starts_with(b"<?xml") || line.starts_with(b"<opensudoku"))
                .then_some(Kind::Xml),
        }
    }
}

pub(super) struct Document {
    kind: Kind,
    first_line: u64,
    text: String,
    depth: usize,
    /// A limit has been passed and reported, and the rest is only being skipped.
    refused: bool,
}

impl Document {
    pub fn new(kind: Kind, first_line: u64) -> Document {
        Document { kind, first_line, text: String::new(), depth: 0, refused: false }
    }

    /// Whether `line` starts afresh, so that this document must have been cut short.
    pub fn is_cut_by(&self, line: &[u8]) -> bool {
        let awaits_value = self.text.trim_end().ends_with([',', '[', ':']);
        let is_one_line = || !self.text.trim_end().contains('\n');
        let restarts = line.starts_with(b"{") && self.text.starts_with('{') && is_one_line();
        self.kind == Kind::Json
            && !self.refused
            && (restarts || matches!(line, [b'{' | b'[', ..]) && !awaits_value)
    }

    /// Adds a line, and says whether the document is now whole.
    pub fn push(&mut self, line: &str, lines: &mut Lines) -> bool {
        let (mut quoted, mut escaped, mut deepest) = (false, false, 0);
        for byte in line.bytes().filter(|_| self.kind == Kind::Json) {
            match byte {
                _ if std::mem::take(&mut escaped) => {}
                b'\\' => escaped = quoted,
                b'"' => quoted = !quoted,
                b'[' | b'{' if !quoted => self.depth += 1,
                b']' | b'}' if !quoted => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            deepest = deepest.max(self.depth);
        }
        let too_long =
            (self.text.len() + line.len() > MAX_DOCUMENT).then_some(ReadError::DocumentTooLong);
        if let Some(error) = too_long.or((deepest > MAX_NESTING).then_some(ReadError::TooDeep))
            && !std::mem::replace(&mut self.refused, true)
        {
            lines.out.push(self.first_line, Err(error));
            self.text = String::new();
        }
        if !self.refused {
            self.text.extend([line, "\n"]);
        }
        match self.kind {
            Kind::Json => {
                self.depth == 0
                    || deepest > MAX_NESTING && self.depth > MAX_NESTING && line.len() > MAX_NESTING
            }
            Kind::Xml => line.contains("</opensudoku"),
        }
    }

    pub fn read(self, lines: &mut Lines) {
        let mut places = Places { text: &self.text, offset: 0, line: self.first_line };
        match self.kind {
            _ if self.refused => {}
            Kind::Xml => xml::read(&mut places, lines),
            Kind::Json if json::read(&mut places, lines) => {}
            // Brackets around rows, as Python prints them, are only decoration.
            Kind::Json => (self.first_line..).zip(self.text.lines()).for_each(|(line, text)| {
                lines.take(line, text.trim_end().trim_end_matches(','));
            }),
        }
    }
}

/// Finds the lines of places in a document, which are mostly asked for in order.
pub(super) struct Places<'a> {
    pub text: &'a str,
    offset: usize,
    line: u64,
}

impl Places<'_> {
    pub fn line_at(&mut self, offset: usize) -> u64 {
        let offset = offset.min(self.text.len());
        let between = &self.text.as_bytes()[self.offset.min(offset)..self.offset.max(offset)];
        let lines = memchr::memchr_iter(b'\n', between).count() as u64;
        self.line = if offset < self.offset { self.line - lines } else { self.line + lines };
        self.offset = offset;
        self.line
    }
}
