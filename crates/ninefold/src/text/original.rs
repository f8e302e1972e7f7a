//! The text that a record was read from, for output that keeps a table's other columns.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use serde_json::value::RawValue;

use super::{Options, Reader, Record};
use crate::grid::{Puzzle, parse_classic};

/// A record's row of a table, or the line that it had to itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Original {
    /// Its bytes, with no line end.
    pub text: Vec<u8>,
    /// The table, if it is a row.
    pub table: Option<Arc<Columns>>,
}

/// What the rows of a table share.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Columns {
    /// The header's bytes, if there is one.
    pub header: Option<Vec<u8>>,
    /// The names in it.
    pub names: Vec<String>,
    /// What parts the fields.
    pub delimiter: u8,
    /// The number of fields.
    pub width: usize,
    /// The one that has the puzzles.
    pub puzzles: Option<usize>,
}

/// A table as the machine knows it.
pub(super) struct Heading {
    /// Those of its header.
    pub lines: Range<u64>,
    /// These lack the header's bytes, which only the [`Keeper`] has.
    pub columns: Columns,
}

/// That a record was a row of a table.
pub(super) struct RowNote {
    pub lines: Range<u64>,
    pub heading: Arc<Heading>,
}

/// The numbers of the lines of some text.
pub(super) fn lines_of(first: u64, text: &str) -> Range<u64> {
    first..first + 1 + text.matches('\n').count() as u64
}

/// The lines that may yet turn out to be records.
#[derive(Default)]
pub(super) struct Keeper {
    /// The lines after the first `dropped`.
    lines: VecDeque<Vec<u8>>,
    dropped: u64,
    table: Option<(Arc<Heading>, Arc<Columns>)>,
}

impl Original {
    /// Whether it is an object of JSON Lines.
    pub fn is_json(&self) -> bool {
        self.table.is_none() && self.text.starts_with(b"{") && self.text.ends_with(b"}")
    }

    /// Where the fields of a row lie, with their quotes; or the values of an object; or else the whole line.
    pub(crate) fn fields(&self) -> Vec<Range<usize>> {
        let (text, whole) = (&self.text[..], std::iter::once(0..self.text.len()));
        let Some(&Columns { delimiter, .. }) = self.table.as_deref() else {
            let values = serde_json::from_slice::<BTreeMap<String, &RawValue>>(if self.is_json() {
                text
            } else {
                &[]
            });
            let span = |value: &RawValue| {
                let start = value.get().as_ptr().addr() - text.as_ptr().addr();
                start..start + value.get().len()
            };
            return values
                .map_or_else(|_| whole.collect(), |it| it.into_values().map(span).collect());
        };
        let (mut fields, mut start, mut is_quoted) = (Vec::new(), 0, false);
        for place in memchr::memchr2_iter(delimiter, b'"', text) {
            // A quote counts only in a field that starts with one.
            is_quoted ^= text[place] == b'"' && text[start] == b'"';
            if text[place] == delimiter && !is_quoted {
                fields.push(std::mem::replace(&mut start, place + 1)..place);
            }
        }
        fields.push(start..text.len());
        fields.retain(|field| delimiter != b' ' || !field.is_empty());
        fields
    }
}

impl Keeper {
    pub fn push(&mut self, line: &[u8]) {
        self.lines.push_back(line.to_vec());
    }

    fn take(&mut self, line: u64) -> Option<Vec<u8>> {
        self.lines.get_mut(line.checked_sub(self.dropped + 1)? as usize).map(std::mem::take)
    }

    /// Appends the original of each record that has just been read, and forgets the lines before.
    pub fn hand_out(
        &mut self,
        records: &[Record],
        notes: &mut VecDeque<RowNote>,
        options: &Options,
        out: &mut Vec<Option<Original>>,
    ) {
        for (place, record) in records.iter().enumerate() {
            while notes.pop_front_if(|note| note.lines.start < record.line).is_some() {}
            let shares_line =
                |other: usize| records.get(other).is_some_and(|it| it.line == record.line);
            out.push(match notes.pop_front_if(|note| note.lines.start == record.line) {
                Some(note) => Some(self.row(note)),
                None if shares_line(place.wrapping_sub(1)) || shares_line(place + 1) => None,
                None => self
                    .take(record.line)
                    .and_then(|line| whole(line, record, options))
                    .map(|text| Original { text, table: None }),
            });
        }
        let done = records.last().map_or(0, |last| last.line.saturating_sub(self.dropped));
        self.dropped += self.lines.drain(..self.lines.len().min(done as usize)).len() as u64;
    }

    fn join(&mut self, lines: Range<u64>) -> Option<Vec<u8>> {
        lines.filter_map(|line| self.take(line)).reduce(|text, line| [text, line].join(&b'\n'))
    }

    fn row(&mut self, RowNote { lines, heading }: RowNote) -> Original {
        if self.table.as_ref().is_none_or(|known| !Arc::ptr_eq(&known.0, &heading)) {
            let header = self.join(heading.lines.clone());
            let columns = Columns { header, ..heading.columns.clone() };
            self.table = Some((heading, Arc::new(columns)));
        }
        Original {
            text: self.join(lines).unwrap_or_default(),
            table: self.table.as_ref().map(|it| it.1.clone()),
        }
    }
}

/// The line, or the object on it in a JSON list, if that says all of a record.
fn whole(mut line: Vec<u8>, record: &Record, options: &Options) -> Option<Vec<u8>> {
    let puzzle = record.puzzle.as_ref().ok()?;
    let leading = line.first_chunk().and_then(|cells| parse_classic(cells, b'0'));
    if leading.map(Puzzle::Clues).as_ref() == Some(puzzle) {
        return Some(line);
    }
    let start = line.iter().position(|it| !b" \t[,".contains(it))?;
    if line[start] == b'{' {
        line = line[start..=line.iter().rposition(|&it| it == b'}').filter(|&end| end > start)?]
            .to_vec();
    } else if start > 0 || b"\"'<".contains(&line[0]) || line.ends_with(b",") {
        return None;
    }
    let read = Reader::with_options(&line[..], options.clone()).flatten();
    read.map(|it| it.puzzle).eq([Ok(puzzle.clone())]).then_some(line)
}
