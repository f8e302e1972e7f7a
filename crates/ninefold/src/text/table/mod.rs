//! Tables, in which each row is exactly one record.

mod head;
mod place;
mod quoting;

pub(super) use head::Head;
use place::Above;
pub(super) use place::{Place, Seen, is_header, is_remark};
pub(super) use quoting::{Quote, Quoted, Splitter};

use std::sync::Arc;

use super::build::Entry;
use super::classify::Class;
use super::field::{self, is_grid};
use super::names::{self, Role};
use super::original::{Heading, RowNote, lines_of};
use super::records::Records;
use super::variants::{self, Listed};
use super::{Options, ReadError, words};

/// A table whose puzzles' column is known.
pub(super) struct Table {
    pub delimiter: u8,
    pub width: usize,
    heading: Arc<Heading>,
    column: Result<usize, ReadError>,
    /// See [`Above`].
    is_firm: bool,
    /// The columns that may make a puzzle a variant.
    rules: Vec<usize>,
    /// The lines of empty rows, which are records only if another row follows.
    empty_rows: Vec<u64>,
    /// Something has come since the last row, so the table may have ended.
    pub is_parted: bool,
}

impl Table {
    /// The puzzles' column, if a 9×9 there is a record with nothing more to look at.
    #[inline]
    pub fn plain_column(&self) -> Option<usize> {
        let is_plain = self.rules.is_empty() && self.empty_rows.is_empty() && !self.is_parted;
        self.column.as_ref().ok().copied().filter(|_| is_plain)
    }

    /// The 81 bytes in the puzzles' column, if the row needs no more reading once they prove a 9×9.
    #[inline(always)]
    pub fn cells<'a>(&self, row: &'a [u8], has_quotes: bool) -> Option<&'a [u8; 81]> {
        let (column, mut rest) = (self.plain_column()?, row);
        for _ in 0..column {
            rest = &rest[memchr::memchr(self.delimiter, rest)? + 1..];
        }
        let (cells, after) = rest.split_first_chunk()?;
        // Further along, a full grid may be a solution that has slipped into the column.
        let is_placed = column == 0 && self.is_firm
            || !words::is_full(cells) && !matches!(row[0], b'#' | b'%' | b'/');
        // A quote before the puzzle may hide a delimiter, and an odd one after it a line end.
        let is_quoted = has_quotes
            && (row[..row.len() - rest.len()].contains(&b'"') || quoting::has_odd_quotes(after));
        let is_alone = after.first().is_none_or(|&next| next == self.delimiter)
            && (self.is_firm || words::has_no_puzzle(after));
        (is_placed && is_alone && !is_quoted).then_some(cells)
    }

    /// Whether these fields are a row beyond doubt, whatever else the line might be taken for.
    pub fn claims(&self, text: &str, fields: &[&str]) -> bool {
        let holds_grid =
            |&column: &usize| fields.get(column).is_some_and(|it| is_grid(it) && !it.contains(' '));
        self.is_firm
            && fields.len() == self.width
            && !is_remark(text)
            && self.column.as_ref().is_ok_and(holds_grid)
    }

    pub fn place(&self, line: &Seen<'_>, options: &Options) -> Place {
        let above = Above { width: self.width, is_firm: self.is_firm, is_parted: self.is_parted };
        match line.class {
            // Files that were joined repeat their header.
            _ if line.fields == self.names() => Place::Beside,
            Class::Blank if is_lone_column(self.names()) => Place::Row,
            _ => line.place(&above, options),
        }
    }

    /// Makes the record of a row.
    pub fn add(&mut self, line: u64, text: &str, fields: &[&str], out: &mut Records) {
        // In a lone column, `""` says outright that it is a row.
        if fields.iter().all(|field| field.is_empty()) && (fields.len() > 1 || !text.contains('"'))
        {
            // A spacer, unless the table has no id or name that a real row would have kept.
            let has_only_grids = self.names().iter().all(|name| Role::of(name).is_some());
            self.empty_rows.extend((has_only_grids && !self.names().is_empty()).then_some(line));
            self.is_parted = true;
            return;
        }
        for line in std::mem::take(&mut self.empty_rows) {
            self.note(line, "", out);
            out.add(line, ReadError::Missing.into());
        }
        self.note(line, text, out);
        out.add(line, self.entry(fields, &out.options));
        (out.in_list, self.is_parted) = (true, false);
    }

    /// Empty if it has no header.
    fn names(&self) -> &[String] {
        &self.heading.columns.names
    }

    /// Says that the text from a line on is its next row.
    #[inline]
    pub fn note(&self, line: u64, text: &str, out: &mut Records) {
        if let Some(rows) = &mut out.rows {
            rows.push_back(RowNote { lines: lines_of(line, text), heading: self.heading.clone() });
        }
    }

    fn entry(&self, fields: &[&str], options: &Options) -> Entry {
        let column = match &self.column {
            Err(error) => return error.clone().into(),
            Ok(column) => *column,
        };
        let (mut entry, mut mentions) = (self.puzzle(fields, column, options), Vec::new());
        for &place in &self.rules {
            let (name, Some(value)) = (&self.names()[place], fields.get(place)) else {
                continue;
            };
            match variants::is_rules_key(name).then(|| Listed::of_text(value)).flatten() {
                // Rules with commas and no quotes spill into the fields after theirs.
                Some(listed) if !listed.is_empty() && fields.len() > self.width => {
                    return ReadError::FieldCount { found: fields.len(), expected: self.width }
                        .into();
                }
                Some(mut listed) => {
                    listed.lay(&mut entry, || Some(variants::start(fields.get(column)?, options)));
                }
                None => mentions.extend(names::rule(name, value)),
            }
        }
        variants::heed(&mut entry, &mentions, options);
        entry
    }

    fn puzzle(&self, fields: &[&str], column: usize, options: &Options) -> Entry {
        // With no header to say otherwise, regions after a grid are its own, as on any other line.
        if let (false, Some([givens, labels, ..])) = (self.is_firm, fields.get(column..))
            && let Some(jigsaw) = variants::jigsaw_pair(givens, labels, options)
        {
            return jigsaw;
        }
        let is_puzzle = |entry: &Entry| entry.built.is_ok() && !entry.is_full;
        match fields.get(column).map(|field| field::parse(field, options)) {
            None if column >= self.width => ReadError::NoColumn((column + 1).to_string()).into(),
            Some(entry) if fields.len() == self.width || column == 0 || is_puzzle(&entry) => {
                // A field may have a name or a rating beside its puzzle, as a line may.
                let within = || {
                    let [only] =
                        words::puzzles(fields[column], options)?.entries.try_into().ok()?;
                    Some(only).filter(is_puzzle)
                };
                if entry.built.is_ok() { entry } else { within().unwrap_or(entry) }
            }
            // A delimiter in a name has moved the fields. If only one can be the puzzle, it is.
            _ => {
                let mut puzzles =
                    fields.iter().map(|it| field::parse(it, options)).filter(is_puzzle);
                let only =
                    puzzles.next().filter(|_| puzzles.next().is_none() && options.column.is_none());
                only.unwrap_or(
                    ReadError::FieldCount { found: fields.len(), expected: self.width }.into(),
                )
            }
        }
    }
}

/// Whether these names are those of one column as a program writes it, where a blank line is a null.
fn is_lone_column(names: &[String]) -> bool {
    matches!(names, [name] if !name.contains(char::is_uppercase))
}
