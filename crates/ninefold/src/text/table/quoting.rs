//! Cutting the rows of a table into fields, where quotes may hide delimiters and line ends.

use std::collections::HashSet;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use crate::text::field;

/// The longest row of several lines, in bytes. A quote that is open for longer is a stray one.
const LONGEST_ROW: usize = 1 << 20;

/// Keeps a CSV reader for each delimiter, since one is slow to make.
#[derive(Default)]
pub(in crate::text) struct Splitter {
    readers: Vec<(u8, Reader)>,
    text: Vec<u8>,
    ends: Vec<usize>,
}

impl Splitter {
    /// The fields of a row, trimmed. A space stands for any run of them.
    pub fn fields<'a>(&'a mut self, row: &'a str, delimiter: u8) -> Vec<&'a str> {
        if delimiter == b' ' {
            return row.split_whitespace().map(field::trim).collect();
        }
        let count = if row.contains('"') { self.read(["", row], delimiter) } else { None };
        let Some(count) = count else {
            return row.split([char::from(delimiter)]).map(field::trim).collect();
        };
        // Only ASCII has been taken out, so what is left is UTF-8 still.
        let (ends, text) = (&self.ends[..count], |range| str::from_utf8(&self.text[range]));
        let ranges = [0].iter().chain(ends).zip(ends).map(|(&start, &end)| start..end);
        ranges.map(|range| field::trim(text(range).unwrap_or_default())).collect()
    }

    /// Whether a line ends within quotes.
    pub fn opens_quote(&mut self, line: &str, delimiter: u8) -> bool {
        has_odd_quotes(line.as_bytes())
            && delimiter != b' '
            && self.read(["", line], delimiter).is_none()
    }

    /// Reads one row from these pieces, and returns the number of its fields if it is complete.
    fn read(&mut self, [first, second]: [&str; 2], delimiter: u8) -> Option<usize> {
        let place = self.readers.iter().position(|it| it.0 == delimiter).unwrap_or_else(|| {
            self.readers.push((delimiter, ReaderBuilder::new().delimiter(delimiter).build()));
            self.readers.len() - 1
        });
        let (reader, room) = (&mut self.readers[place].1, first.len() + second.len() + 2);
        self.text.resize(self.text.len().max(room), 0);
        self.ends.resize(self.ends.len().max(room), 0);
        reader.reset();
        let (mut written, mut count) = (0, 0);
        // An empty piece would mean the end of the input.
        for piece in [first, second, "\n"].into_iter().filter(|piece| !piece.is_empty()) {
            let (result, _, bytes, ends) = reader.read_record(
                piece.as_bytes(),
                &mut self.text[written..],
                &mut self.ends[count..],
            );
            (written, count) = (written + bytes, count + ends);
            if result == ReadRecordResult::Record {
                return Some(count);
            }
        }
        None
    }
}

pub(super) fn has_odd_quotes(line: &[u8]) -> bool {
    memchr::memchr_iter(b'"', line).count() % 2 == 1
}

/// The lines of a row whose quote is still open.
pub(in crate::text) struct Quoted {
    pub line: u64,
    pub text: String,
    pub delimiter: u8,
}

/// What has become of an open quote.
#[derive(PartialEq, Eq)]
pub(in crate::text) enum Quote {
    Open,
    Closed,
    /// It was damage, and the lines after it are rows of their own.
    Stray,
}

impl Quoted {
    pub fn push(&mut self, line: &str, splitter: &mut Splitter) -> Quote {
        self.text.extend(["\n", line]);
        let closes = line.contains('"') && splitter.read(["\"", line], self.delimiter).is_some();
        match closes {
            // The line that closes a quote has one that it did not open.
            true if has_odd_quotes(line.as_bytes()) && !self.spans_rows() => Quote::Closed,
            false if self.text.len() <= LONGEST_ROW => Quote::Open,
            _ => Quote::Stray,
        }
    }

    /// Whether two of its lines have a grid in the same field, as rows do. A ditto mark, or one for
    /// inches, must not make one row of them.
    fn spans_rows(&self) -> bool {
        let mut seen = HashSet::new();
        self.text.lines().any(|line| {
            let fields = Vec::from_iter(line.split(char::from(self.delimiter)).map(field::trim));
            let grid = fields.iter().position(|field| field::is_grid(field));
            fields.len() > 1 && grid.is_some_and(|place| !seen.insert((place, fields.len())))
        })
    }
}
