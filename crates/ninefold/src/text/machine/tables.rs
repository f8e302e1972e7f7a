//! Into a table, along it, and out again.

use super::{Line, Machine, Pass, State};
use crate::text::classify::{self, Class, classify};
use crate::text::names::Label;
use crate::text::table::{self, Head, Place, Seen, Table};
use crate::text::{field, scan, variants};

impl Machine {
    /// The delimiter of a line that is surely a header.
    pub(super) fn header(&mut self, text: &str) -> Option<u8> {
        let options = &self.out.options;
        // A word alone is a title, unless it stands first or was asked for.
        let is_bare = !text.contains([':', '[', ' ']) && self.out.is_empty();
        let delimiter = scan::separator(text)
            .or(options.column.as_ref().map(|_| b' '))
            .or(is_bare.then_some(b','))?;
        table::is_header(&self.splitter.fields(text, delimiter), options).then_some(delimiter)
    }

    /// The table that a line may start, as its header or as its first row.
    pub(super) fn head(&mut self, line: Line<'_>, class: &Class) -> Option<Head> {
        let (mut text, is_asked) = (line.text, self.out.options.column.is_some());
        let (header, first_row) = match class {
            _ if line.pass == Pass::AfterHead => return None,
            // NumPy writes a header as a comment.
            Class::Comment(_) => {
                text = classify::comment(text.trim())?;
                (self.header(text), None)
            }
            Class::Prose(None | Some(Label::Puzzle)) | Class::Number(_) => {
                (self.header(text), scan::separator(text))
            }
            Class::Prose(_) => (self.header(text), None),
            Class::Row(cells) if !cells.are_plain() => (self.header(text), scan::delimiter(text)),
            Class::Puzzles(_) if is_asked => (None, scan::separator(text).or(Some(b' '))),
            Class::Puzzles(it) if it.entries.len() == 1 && it.label.is_none() => {
                (None, scan::separator(text))
            }
            _ => return None,
        };
        let delimiter = header.or(first_row)?;
        let fields = self.splitter.fields(text, delimiter);
        if matches!(class, Class::Puzzles(_)) && !fields.iter().any(|it| field::is_grid(it)) {
            return None;
        }
        // A killer's own commas, or the gap within a jigsaw, part no fields.
        let is_cut = |span| !fields.contains(&field::trim(&text[span]));
        if matches!(class, Class::Puzzles(_)) && variants::spans(text).into_iter().any(is_cut) {
            return None;
        }
        let mut head = Head::new(delimiter, header.is_some());
        head.push(line.number, line.text, &fields);
        Some(head)
    }

    pub(super) fn ripen(&mut self, head: Box<Head>) -> State {
        if head.is_ripe(&self.out.options) { self.settle(*head) } else { State::Head(head) }
    }

    /// Goes on in the table that a head starts, or else takes its lines again.
    pub(super) fn settle(&mut self, head: Head) -> State {
        if let Some(table) = head.settle(&mut self.out) {
            return State::Table(Box::new(table));
        }
        let lines = head.lines().map(|(number, text)| Line { number, text, pass: Pass::AfterHead });
        lines.fold(State::Between, |state, line| self.step(state, line))
    }

    pub(super) fn in_head(&mut self, mut head: Box<Head>, line: Line<'_>) -> State {
        let class = classify(line.text, &self.out.options);
        // The true header may have another delimiter than the title above it.
        let is_header = matches!(class, Class::Prose(_))
            && self.header(line.text).is_some_and(|it| it != head.delimiter);
        let fields = self.splitter.fields(line.text, head.delimiter);
        let seen = Seen { text: line.text, fields: &fields, class: &class };
        match head.place(&seen, &self.out.options) {
            Place::Row if !is_header => {
                head.push(line.number, line.text, &fields);
                self.ripen(head)
            }
            Place::Beside if !is_header => State::Head(head),
            _ => {
                let state = self.settle(*head);
                self.step(state, line)
            }
        }
    }

    pub(super) fn in_table(&mut self, mut table: Box<Table>, line: Line<'_>) -> State {
        let fields = self.splitter.fields(line.text, table.delimiter);
        if table.claims(line.text, &fields) {
            table.add(line.number, line.text, &fields, &mut self.out);
            return State::Table(table);
        }
        let class = classify(line.text, &self.out.options);
        let seen = Seen { text: line.text, fields: &fields, class: &class };
        // The header of another table may have another delimiter.
        let may_head = matches!(class, Class::Prose(_)) && fields.len() == 1;
        match table.place(&seen, &self.out.options) {
            Place::Row => table.add(line.number, line.text, &fields, &mut self.out),
            Place::Beside if !may_head || self.header(line.text).is_none() => {
                table.is_parted = true
            }
            _ => return self.between(line, class),
        }
        State::Table(table)
    }
}
