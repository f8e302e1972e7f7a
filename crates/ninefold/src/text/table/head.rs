//! The first lines of what may be a table, held until a row shows where it keeps its puzzles.

use super::{Place, Seen, Table};
use crate::text::classify::Class;
use crate::text::field::{is_fragment, is_grid};
use crate::text::names::{self, Role, is_missing};
use crate::text::records::Records;
use crate::text::scan::is_blank;
use crate::text::{Column, Options, ReadError, words};

/// The rows that may come before the first puzzle. After so many, the header alone decides.
const LONGEST_WAIT: usize = 100_000;

fn is_number(field: &str) -> bool {
    field.len() < 13
        && field.starts_with(|it: char| it.is_ascii_digit())
        && field.parse::<f64>().is_ok()
}

/// Whether a field is a puzzle, or what is left of one.
fn may_be_puzzle(field: &str) -> bool {
    is_grid(field) || is_missing(field) || is_fragment(field)
}

/// The column that these names call the puzzles', or that the options ask for by name.
fn named_column(names: &[impl AsRef<str>], options: &Options) -> Option<usize> {
    names.iter().position(|name| options.is_puzzle_name(name.as_ref()))
}

/// Whether these fields are surely a header: they are all names, and one is that of a grid.
pub(in crate::text) fn is_header(fields: &[&str], options: &Options) -> bool {
    // A data frame leaves its index without a name, and a sheet may have spare columns.
    let names = &fields[fields.iter().take_while(|name| name.is_empty()).count()..];
    let names = &names[..names.len() - names.iter().rev().take_while(|it| it.is_empty()).count()];
    let is_name = |name: &&str| name.len() < 64 && !is_number(name) && !may_be_puzzle(name);
    let names_grid = |name: &&str| matches!(Role::of(name), Some(Role::Grid | Role::Solution));
    // One field, padded to the width of a grid, is that grid's title.
    (names.len() > 1 || fields.len() < 4)
        && (named_column(names, options).is_some()
            || names.len() > 1 && names.iter().any(names_grid))
        && names.iter().all(is_name)
}

pub(in crate::text) struct Head {
    pub delimiter: u8,
    /// The first of `lines` is surely a header.
    pub is_sure: bool,
    lines: Vec<(u64, Vec<String>)>,
    /// The same lines whole, in case they are no table's.
    texts: Vec<String>,
}

impl Head {
    pub fn new(delimiter: u8, is_sure: bool) -> Head {
        Head { delimiter, is_sure, lines: Vec::new(), texts: Vec::new() }
    }

    pub fn push(&mut self, line: u64, text: &str, fields: &[&str]) {
        self.texts.push(text.to_owned());
        self.lines.push((line, fields.iter().map(|&field| field.to_owned()).collect()));
    }

    pub fn lines(&self) -> impl Iterator<Item = (u64, &str)> {
        self.lines.iter().zip(&self.texts).map(|((line, _), text)| (*line, text.as_str()))
    }

    fn first(&self) -> &[String] {
        &self.lines[0].1
    }

    pub fn width(&self) -> usize {
        self.first().len()
    }

    /// Whether it is a table already, whatever comes next.
    pub fn has_rows(&self) -> bool {
        self.is_sure && self.lines[1..].iter().any(|(_, fields)| fields.len() == self.width())
    }

    pub fn place(&self, line: &Seen<'_>, options: &Options) -> Place {
        let (fits, (puzzles, whole)) = (line.fields.len() == self.width(), line.puzzles());
        let is_table = self.is_sure && self.width() > 1 || self.has_rows();
        let is_row = match (line.plain_place(self.width(), options), line.class) {
            // What a blank line or a rule follows is a title.
            (Some(Place::Beside), _) if !is_table => return Place::After,
            (Some(place), _) => return place,
            (_, Class::Puzzles(_)) if line.fields.iter().any(|field| is_grid(field)) => {
                // Under prose that happens to have as many commas, several puzzles are still a list.
                let is_named = || self.first().iter().all(|it| !is_number(it) && !it.contains(' '));
                fits && (puzzles == 1 || self.is_sure || is_named()) || is_table && line.is_split()
            }
            // Or else each field is a cell.
            (_, Class::Puzzles(_)) => whole == 0 && (fits || is_table) && line.fields.len() < 81,
            (_, Class::Row(_)) => self.has_rows() || fits && line.is_split(),
            (_, Class::Prose(_)) if !line.is_split() => {
                self.is_sure && !line.text.trim().contains(' ')
            }
            _ => fits || self.is_sure,
        };
        if is_row { Place::Row } else { Place::After }
    }

    /// Whether the last line has shown the puzzles' column, or no more can be held.
    pub fn is_ripe(&self, options: &Options) -> bool {
        let fields = self.lines.last().map_or(&[][..], |(_, fields)| fields);
        // A full grid beside an empty field may be the solution of a puzzle that is missing.
        let is_clear = options.column.is_some()
            || self.is_sure && named_column(self.first(), options).is_some()
            || !fields.iter().any(|field| is_missing(field));
        fields.iter().any(|field| is_grid(field) && (is_clear || field.contains(is_blank)))
            || self.lines.len() >= LONGEST_WAIT
    }

    /// Makes records of the rows so far, and returns their table. With no sign of a puzzle, the
    /// lines were only prose with commas in it.
    pub fn settle(&self, out: &mut Records) -> Option<Table> {
        let rows = self.lines.iter().map(|(_, fields)| &fields[..]);
        let sample = rows.rev().find(|row| row.iter().any(|field| is_grid(field)));
        let is_headed = match sample {
            Some(sample) => self.is_sure || !is_row_like(self.first(), sample),
            None => Some(true).filter(|_| self.has_rows())?,
        };
        let (sample, options) = (sample.unwrap_or_default(), &out.options);
        let mut names = if is_headed { self.first().to_vec() } else { Vec::new() };
        // R writes no name above the numbers of the rows.
        if sample.len() == names.len() + 1
            && is_number(&sample[0])
            && named_column(&names, options)
                .is_some_and(|it| !is_grid(&sample[it]) && is_grid(&sample[it + 1]))
        {
            names.insert(0, String::new());
        }
        let mut table = Table {
            delimiter: self.delimiter,
            width: if sample.is_empty() { names.len() } else { sample.len() },
            column: column(&names, sample, options)?,
            is_firm: is_headed || options.column.is_some(),
            rules: (0..names.len()).filter(|&it| names::may_name_rule(&names[it])).collect(),
            names,
            empty_rows: Vec::new(),
            is_parted: false,
        };
        for (line, fields) in &self.lines[usize::from(is_headed)..] {
            table.add(*line, &Vec::from_iter(fields.iter().map(String::as_str)), out);
        }
        Some(table)
    }
}

/// Whether the first line of a table is a row like `sample`, and no header or title.
fn is_row_like(first: &[String], sample: &[String]) -> bool {
    let filled = Vec::from_iter(first.iter().filter(|field| !field.is_empty()));
    // A data frame with no names numbers its columns.
    let is_numbered = filled.iter().zip(0..).all(|(field, number)| field.parse() == Ok(number))
        && first.last().is_some_and(|last| !last.is_empty());
    let is_title = matches!(filled[..], [title] if title.contains(' ') && !is_grid(title));
    let is_alike = |(own, other): (&String, &String)| match is_grid(other) {
        true => may_be_puzzle(own),
        false => is_number(own) && is_number(other),
    };
    !is_numbered && !is_title && first.iter().zip(sample).any(is_alike)
}

/// The puzzles' column, by the header if there is one, and by a row that has a grid.
fn column(names: &[String], row: &[String], options: &Options) -> Option<Result<usize, ReadError>> {
    let named = named_column(names, options);
    match &options.column {
        Some(Column::Number(number)) => {
            return Some(number.checked_sub(1).ok_or(ReadError::NoColumn(number.to_string())));
        }
        Some(Column::Name(_)) => return Some(named.ok_or_else(|| options.no_puzzle())),
        None => {}
    }
    let role = |column: usize| names.get(column).and_then(|name| Role::of(name));
    // A column called "puzzle" may only number them, or give their titles.
    let may_hold = |&column: &usize| row.get(column).is_none_or(|field| may_be_puzzle(field));
    let mut grids = words::grids(row, options);
    let any_grid = grids.first().map(|&(column, _)| column);
    grids.retain(|&(column, _)| !matches!(role(column), Some(Role::Solution | Role::State)));
    words::drop_companions(&mut grids, |(_, entry)| entry);
    let column = named
        .filter(may_hold)
        .or(grids.first().map(|&(column, _)| column))
        .or(named)
        .or((0..names.len()).find(|it| role(*it) == Some(Role::Grid) && may_hold(it)))
        .or(any_grid);
    column.map(Ok)
}
