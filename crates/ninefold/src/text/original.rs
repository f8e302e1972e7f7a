//! The text that a record was read from, for output that keeps a table's other columns.

use std::collections::VecDeque;
use std::sync::Arc;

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
    /// The fields that the row has fewer than its table.
    pub missing: usize,
}

/// What the rows of a table share.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Columns {
    /// The header's bytes, if there is one.
    pub header: Option<Vec<u8>>,
    /// The names in it.
    pub names: Vec<String>,
    /// What parts the fields.
    pub delimiter: u8,
}

/// A table as the machine knows it.
pub(super) struct Heading {
    pub line: Option<u64>,
    pub names: Vec<String>,
    pub delimiter: u8,
}

/// That a record was a row of a table.
pub(super) struct RowNote {
    pub lines: std::ops::Range<u64>,
    pub missing: usize,
    pub heading: Arc<Heading>,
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
        self.table.is_none()
            && self.text.starts_with(b"{")
            && self.text.trim_ascii_end().ends_with(b"}")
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
                None => (self.take(record.line).filter(|text| is_whole(text, record, options)))
                    .map(|text| Original { text, table: None, missing: 0 }),
            });
        }
        let done = records.last().map_or(0, |last| last.line.saturating_sub(self.dropped));
        self.dropped += self.lines.drain(..self.lines.len().min(done as usize)).len() as u64;
    }

    fn row(&mut self, RowNote { lines, missing, heading }: RowNote) -> Original {
        if self.table.as_ref().is_none_or(|known| !Arc::ptr_eq(&known.0, &heading)) {
            let (header, names) =
                (heading.line.and_then(|line| self.take(line)), heading.names.clone());
            self.table = Some((
                heading.clone(),
                Arc::new(Columns { header, names, delimiter: heading.delimiter }),
            ));
        }
        let text =
            lines.filter_map(|line| self.take(line)).reduce(|text, line| [text, line].join(&b'\n'));
        Original {
            text: text.unwrap_or_default(),
            table: self.table.as_ref().map(|it| it.1.clone()),
            missing,
        }
    }
}

/// Whether a line says all of a record, and is no piece of a longer document.
fn is_whole(line: &[u8], record: &Record, options: &Options) -> bool {
    let Ok(puzzle) = &record.puzzle else { return false };
    let leading = line.first_chunk().and_then(|cells| parse_classic(cells, b'0'));
    let is_piece = line.ends_with(b",") || line.first().is_some_and(|it| b" \t\"'[<".contains(it));
    leading.map(Puzzle::Clues).as_ref() == Some(puzzle)
        || !is_piece
            && Reader::with_options(line, options.clone())
                .flatten()
                .map(|it| it.puzzle)
                .eq([Ok(puzzle.clone())])
}
