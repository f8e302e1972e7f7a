//! The two states that gather lines: until a document's brackets close, or a row's quote.

use super::{Line, Machine, Pass, State};
use crate::text::document::{Document, Progress};
use crate::text::scan;
use crate::text::table::{Quote, Quoted, is_remark};

impl Machine {
    /// The document that a line starts, unless it is a row of the table with a bracket in it.
    pub(super) fn document(&mut self, state: &State, line: Line<'_>) -> Option<Document> {
        let document = Document::opened_by(line.number, line.text, self.has_json_lines)?;
        let (delimiter, width) = match state {
            State::Table(table) => (table.delimiter, table.width),
            State::Head(head) if head.is_sure => (head.delimiter, head.width()),
            _ => return Some(document),
        };
        (width == 1 || self.splitter.fields(line.text, delimiter).len() != width)
            .then_some(document)
    }

    /// The row that a line starts, if it leaves a quote open.
    pub(super) fn quoted(&mut self, state: &State, line: Line<'_>) -> Option<Quoted> {
        memchr::memchr(b'"', line.text.as_bytes())?;
        let delimiter = match state {
            _ if is_remark(line.text) => return None,
            State::Table(table) => table.delimiter,
            State::Head(head) => head.delimiter,
            State::Between => scan::separator(line.text)?,
            _ => return None,
        };
        let is_open = self.splitter.opens_quote(line.text, delimiter);
        is_open.then(|| Quoted { line: line.number, text: line.text.to_owned(), delimiter })
    }

    pub(super) fn in_quotes(&mut self, mut open: Box<(Quoted, State)>, line: Line<'_>) -> State {
        let quote = open.0.push(line.text, &mut self.splitter);
        if quote == Quote::Open {
            return State::Quoted(open);
        }
        let (Quoted { line: number, text, delimiter }, state) = *open;
        let row = Line { number, text: &text, pass: Pass::AfterGathering };
        let is_whole = match &state {
            State::Table(table) => self.splitter.fields(&text, delimiter).len() == table.width,
            _ => true,
        };
        if quote == Quote::Closed && is_whole {
            return self.step(state, row);
        }
        let state = self.replay(state, number, &text[..text.len() - line.text.len()]);
        self.step(state, line)
    }

    pub(super) fn in_document(
        &mut self,
        mut open: Box<(Document, State)>,
        line: Line<'_>,
    ) -> State {
        let progress = open.0.push(line.text);
        if progress == Progress::Open {
            return State::Document(open);
        }
        let state = self.read_document(open.0, open.1);
        if progress == Progress::Cut { self.step(state, line) } else { state }
    }

    pub(super) fn read_document(&mut self, document: Document, state: State) -> State {
        let Some(entries) = document.read(&self.out.options) else {
            return self.replay(state, document.line, &document.as_rows());
        };
        self.end(state);
        self.has_json_lines = document.is_one_line();
        self.out.announce(document.line, document.label);
        entries.into_iter().for_each(|(line, entry)| self.out.add(line, entry));
        self.out.in_list = true;
        State::Between
    }

    /// Takes gathered lines again, one by one.
    pub(super) fn replay(&mut self, state: State, first: u64, text: &str) -> State {
        let lines = (first..).zip(text.lines()).map(|(number, text)| Line {
            number,
            text,
            pass: Pass::AfterGathering,
        });
        lines.fold(state, |state, line| self.step(state, line))
    }
}
