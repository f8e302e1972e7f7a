//! Tables, in which each row is exactly one record.

mod head;
mod quoting;

pub(super) use head::{Head, is_header};
pub(super) use quoting::{Quote, Quoted, Splitter};

use super::build::Entry;
use super::classify::Class;
use super::field::{self, is_grid};
use super::names::{self, Role};
use super::records::Records;
use super::{Options, ReadError, words};
use crate::grid::Grid;

/// Whether a line is a comment even in a table, where a row may start with `#1`.
pub(super) fn is_remark(line: &str) -> bool {
    ["# ", "% ", "//"].iter().any(|start| line.trim_start().starts_with(start))
}

/// A line under a table or its head, seen in both ways.
pub(super) struct Seen<'a> {
    pub text: &'a str,
    pub fields: &'a [&'a str],
    pub class: &'a Class,
}

/// Where a line stands to the table above it.
#[derive(PartialEq, Eq)]
pub(super) enum Place {
    Row,
    /// It is no row, and the table may go on after it.
    Beside,
    /// The table has ended.
    After,
}

impl Seen<'_> {
    fn is_split(&self) -> bool {
        self.fields.len() > 1
    }

    /// The place of a line that is the same under any table of this width.
    fn plain_place(&self, width: usize, options: &Options) -> Option<Place> {
        let is_rule =
            self.text.contains("--") && self.text.trim_matches(['|', '-', ':', ' ']).is_empty();
        match self.class {
            Class::Binary => Some(Place::After),
            Class::Blank if self.is_split() => Some(Place::Row),
            Class::Blank | Class::Border => Some(Place::Beside),
            Class::Row(_) if is_rule && self.is_split() => Some(Place::Beside),
            Class::Comment(_) if self.fields.len() != width || is_remark(self.text) => {
                Some(Place::Beside)
            }
            Class::Prose(_) if is_header(self.fields, options) && self.is_split() => {
                Some(Place::After)
            }
            Class::Prose(Some(_)) if !self.is_split() => Some(Place::After),
            _ => None,
        }
    }

    /// How many puzzles the line has when it is read by itself, and how many of them are whole.
    fn puzzles(&self) -> (usize, usize) {
        let Class::Puzzles(puzzles) = self.class else { return (0, 0) };
        (puzzles.entries.len(), puzzles.entries.iter().filter(|it| it.built.is_ok()).count())
    }
}

/// A table whose puzzles' column is known.
pub(super) struct Table {
    pub delimiter: u8,
    pub width: usize,
    /// Empty if it has no header.
    names: Vec<String>,
    column: Result<usize, ReadError>,
    /// A header or the options say that only one column counts. Otherwise the table is only a habit
    /// of the lines so far, and the next may break it.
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

    /// The puzzle of a row that has no quotes and a plain 9×9 in its column, as nearly all have.
    #[inline]
    pub fn classic(&self, row: &[u8], options: &Options) -> Option<Grid> {
        let (column, mut rest) = (self.plain_column()?, row);
        for _ in 0..column {
            rest = &rest[memchr::memchr(self.delimiter, rest)? + 1..];
        }
        let (cells, after) = rest.split_at_checked(81)?;
        let grid = field::classic(cells, options)?;
        // Further along, a full grid may be a solution that has slipped into the column.
        let is_placed = column == 0 && self.is_firm
            || grid.values().contains(&0) && !matches!(row[0], b'#' | b'%' | b'/');
        let is_plain = after.first().is_none_or(|&next| next == self.delimiter)
            && (self.is_firm || words::has_no_puzzle(after))
            && memchr::memchr(b'"', row).is_none();
        (is_placed && is_plain).then_some(grid)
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
        let (fits, (puzzles, whole)) = (line.fields.len() == self.width, line.puzzles());
        if line.fields == self.names {
            // Files that were joined repeat their header.
            return Place::Beside;
        } else if let Some(place) = line.plain_place(self.width, options) {
            return place;
        }
        let is_foreign = match line.class {
            Class::Puzzles(_) if !self.is_firm => whole > 0 && (!fits || puzzles > 1),
            Class::Puzzles(it) => !line.is_split() && (it.label.is_some() || whole > 0 && !fits),
            Class::Row(_) => !fits && self.is_parted,
            _ => false,
        };
        // One word may be all that is left of a row. More are a title or a footer.
        let is_caption = matches!(line.class, Class::Prose(_))
            && !line.is_split()
            && (line.text.contains(':')
                || !fits && (self.is_parted || line.text.trim().contains(' ')));
        match () {
            _ if is_caption => Place::Beside,
            _ if is_foreign
                && (!self.is_firm || self.is_parted || puzzles != 1 || self.width == 1) =>
            {
                Place::After
            }
            _ => Place::Row,
        }
    }

    /// Makes the record of a row.
    pub fn add(&mut self, line: u64, fields: &[&str], out: &mut Records) {
        if fields.len() > 1 && fields.iter().all(|field| field.is_empty()) {
            // A spacer, unless the table has no id or name that a real row would have kept.
            let has_only_grids = self.names.iter().all(|name| Role::of(name).is_some());
            self.empty_rows.extend((has_only_grids && !self.names.is_empty()).then_some(line));
            self.is_parted = true;
            return;
        }
        for line in self.empty_rows.drain(..) {
            out.add(line, ReadError::Missing.into());
        }
        out.add(line, self.entry(fields, &out.options));
        (out.in_list, self.is_parted) = (true, false);
    }

    fn entry(&self, fields: &[&str], options: &Options) -> Entry {
        let column = match (&self.column, self.rule(fields)) {
            (Err(error), _) => return error.clone().into(),
            (_, Some(rule)) => return ReadError::Variant(rule.to_owned()).into(),
            (Ok(column), None) => *column,
        };
        let is_puzzle = |entry: &Entry| entry.built.is_ok() && !entry.is_full;
        match fields.get(column).map(|field| field::parse(field, options)) {
            None if column >= self.width => ReadError::NoColumn((column + 1).to_string()).into(),
            Some(entry) if entry.built.is_err() && self.width == 1 && options.column.is_none() => {
                // A list under a header may have ratings beside its puzzles, as any list may.
                let puzzles = words::puzzles(&fields.join(" "), options);
                puzzles.and_then(|it| it.entries.into_iter().next()).unwrap_or(entry)
            }
            Some(entry) if fields.len() == self.width || column == 0 || is_puzzle(&entry) => entry,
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

    /// The variant rule that a row has, by its column's name or as the kind of its puzzle.
    fn rule<'a>(&'a self, fields: &[&'a str]) -> Option<&'a str> {
        self.rules.iter().find_map(|&column| names::rule(&self.names[column], fields.get(column)?))
    }
}
