//! What each line is in its place.
//!
//! ```text
//!                a row                         a line with fields        a row with a puzzle
//!   Grid  <───────────────────  Between  ─────────────────────────>  Head  ─────────────────>  Table
//!     └── a whole grid, a label ──^  │ ^──── a line of another form ───┴──────────────────────────┘
//!                                    ├── `[State]` ──> SavedGame
//!                                    └── bytes that are not text ──> Binary, or at the start, Refused
//! ```
//!
//! Two more states gather lines and then go back to the one that they interrupted: `Document` until
//! its brackets close, and `Quoted` until its quote does. If what they gathered turns out to be plain
//! lines after all, those are taken again, one by one.
//!
//! A variant may go on over several lines: `Ruled` takes the rules below a grid, and `Script` the items
//! of an ISS string. The first line of another kind ends either.

mod gathering;
mod tables;
mod variants;

use std::borrow::Cow;
use std::mem;

use super::build::small_grid;
use super::classify::{self, Class, classify};
use super::document::Document;
use super::names::Role;
use super::records::Records;
use super::rows::{Rows, Seam};
use super::table::{Head, Quoted, Splitter, Table};
use super::variants::{Ruled, Script, mend};
use super::{Options, ReadError, scan, words};
use crate::grid::is_classic;

#[derive(Default)]
enum State {
    /// No record is under way.
    #[default]
    Between,
    /// Rows are held that are not yet known to be whole grids.
    Grid(Rows),
    /// Lines are held that may be the start of a table.
    Head(Box<Head>),
    Table(Box<Table>),
    /// In a JSON or XML document, or a list as a program prints it.
    Document(Box<(Document, State)>),
    /// In a row of a table that goes on over several lines.
    Quoted(Box<(Quoted, State)>),
    /// In the rules below a grid.
    Ruled(Box<Ruled>),
    /// In an ISS string with an item on each line.
    Script(Box<Script>),
    /// In a section of a saved game other than its puzzle.
    SavedGame {
        has_begun: bool,
    },
    /// In bytes that are not text, which have been reported.
    Binary,
    /// The input is not text at all.
    Refused,
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: u64,
    text: &'a str,
    pass: Pass,
}

/// A line that is taken again starts no state of the kind that gave it back, so none loops.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    First,
    AfterGathering,
    AfterHead,
}

pub(super) struct Machine {
    state: State,
    pub out: Records,
    splitter: Splitter,
    /// A `[Puzzle]` section has been seen.
    has_sections: bool,
    /// The last document was all on one line.
    has_json_lines: bool,
}

impl Machine {
    pub fn new(options: Options) -> Machine {
        let (out, splitter) = (Records::new(options), Splitter::default());
        Machine { state: State::Between, out, splitter, has_sections: false, has_json_lines: false }
    }

    /// Whether a line that is a 9×9 and nothing else is a record and nothing else.
    #[inline]
    pub fn expects_classic(&self) -> bool {
        let is_open = match &self.state {
            State::Between => self.out.options.column.is_none(),
            State::Table(table) => table.width == 1 && table.plain_column() == Some(0),
            _ => false,
        };
        is_open && self.out.takes_classic()
    }

    /// Whether this line is, or starts, part of a document, which may have very long lines.
    pub fn is_in_document(&self, line: &[u8]) -> bool {
        let start = || String::from_utf8_lossy(&line[..line.len().min(1024)]);
        matches!(self.state, State::Document(_))
            || Document::opened_by(0, &start(), false).is_some()
    }

    pub fn has_refused(&self) -> bool {
        matches!(self.state, State::Refused)
    }

    /// Takes a line. The usual ones of a large file, with a 9×9 where the last had it, are not even decoded.
    #[inline(always)]
    pub fn take(&mut self, number: u64, bytes: &[u8], has_quotes: bool) {
        let cells = match (&self.state, bytes.split_first_chunk()) {
            (State::Table(table), _) => table.cells(bytes, has_quotes),
            (State::Between, Some((cells, []))) if self.expects_classic() => Some(cells),
            (State::Between, Some((cells, rest @ [b' ', ..])))
                if self.out.options.column.is_none() =>
            {
                (!words::is_full(cells) && words::has_no_puzzle(rest)).then_some(cells)
            }
            _ => None,
        };
        match cells.filter(|cells| self.out.takes_classic() && is_classic(cells, b'0')) {
            Some(cells) => {
                if let State::Table(table) = &self.state {
                    table.note(number, "", &mut self.out);
                }
                self.out.add_classics(number, [cells].into_iter());
            }
            None => self.take_any(number, bytes),
        }
    }

    fn take_any(&mut self, number: u64, bytes: &[u8]) {
        if matches!(self.state, State::Between)
            && self.out.options.column.is_none()
            && self.out.takes_any()
            && let Some(grid) = small_grid(bytes)
        {
            return self.out.add_grid(number, grid);
        }
        let state = mem::take(&mut self.state);
        let is_at_start = self.out.is_empty() && !state.holds_puzzle();
        self.state = if is_at_start && classify::is_binary(bytes) {
            self.out.add(number, ReadError::NotText(classify::binary_kind(bytes)).into());
            State::Refused
        } else {
            let text =
                str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Into::into);
            let text = match state {
                State::Document(_) | State::Quoted(_) | State::Table(_) => Cow::from(&*text),
                _ => mend(&text, matches!(state, State::Head(_))),
            };
            self.step(state, Line { number, text: &text, pass: Pass::First })
        };
    }

    /// Takes a line that is too long to look at, and of which these are the first bytes.
    pub fn refuse(&mut self, number: u64, start: &[u8], error: ReadError) {
        if classify::is_binary(start) || matches!(self.state, State::Binary | State::Refused) {
            return self.take_any(number, start);
        }
        self.state = match mem::take(&mut self.state) {
            table @ State::Table(_) => table,
            state => self.end(state),
        };
        self.out.add(number, error.into());
    }

    pub fn finish(&mut self) {
        let state = mem::take(&mut self.state);
        self.end(state);
        self.out.finish();
    }

    /// Makes records of whatever a state holds.
    fn end(&mut self, state: State) -> State {
        match state {
            State::Grid(mut rows) => rows.end(&mut self.out),
            State::Head(head) => {
                let state = self.settle(*head);
                self.end(state);
            }
            State::Document(open) => {
                let state = self.read_document(open.0, open.1);
                self.end(state);
            }
            State::Quoted(open) => {
                let state = self.replay(open.1, open.0.line, &open.0.text);
                self.end(state);
            }
            State::Ruled(ruled) => self.out.add(ruled.line, ruled.entry()),
            State::Script(script) => self.out.add(script.line, script.entry(&self.out.options)),
            _ => {}
        }
        State::Between
    }

    fn step(&mut self, state: State, line: Line<'_>) -> State {
        let may_gather = line.pass == Pass::First
            && !matches!(state, State::Refused | State::Document(_) | State::Quoted(_));
        if may_gather && let Some(document) = self.document(&state, line) {
            return self.in_document(Box::new((document, state)), line);
        } else if may_gather && let Some(quoted) = self.quoted(&state, line) {
            return State::Quoted(Box::new((quoted, state)));
        }
        match state {
            State::Between => self.between(line, classify(line.text, &self.out.options)),
            State::Grid(rows) => self.in_grid(rows, line),
            State::Head(head) => self.in_head(head, line),
            State::Table(table) => self.in_table(table, line),
            State::Document(open) => self.in_document(open, line),
            State::Quoted(open) => self.in_quotes(open, line),
            State::Ruled(ruled) => self.in_rules(ruled, line),
            State::Script(script) => self.in_script(script, line),
            State::SavedGame { has_begun } => self.in_saved_game(has_begun, line),
            State::Binary => self.in_binary(line),
            State::Refused => State::Refused,
        }
    }

    fn between(&mut self, line: Line<'_>, class: Class) -> State {
        if let Some(head) = self.head(line, &class) {
            return self.ripen(Box::new(head));
        }
        match class {
            Class::Blank | Class::Border => {}
            Class::Binary => {
                self.out.add(line.number, ReadError::NotText("binary data").into());
                return State::Binary;
            }
            Class::Prose(_) if self.opens_saved_game(line) => {
                return State::SavedGame { has_begun: false };
            }
            Class::Comment(label) | Class::Prose(label) => self.out.announce(line.number, label),
            Class::Puzzles(puzzles) => match Script::opened_by(line.number, line.text) {
                Some(script) => return State::Script(Box::new(script)),
                None => self.out.add_line(line.number, puzzles),
            },
            Class::Rules => return self.open_rules(Rows::default(), line),
            Class::Number(cells) if self.out.in_list || self.out.is_empty() => {
                self.out.add_stub(line.number, &cells);
            }
            Class::Number(_) => {}
            Class::Row(cells) => return self.add_row(Rows::default(), line, cells),
        }
        State::Between
    }

    fn add_row(&mut self, mut rows: Rows, line: Line<'_>, cells: scan::Cells) -> State {
        rows.push(line.number, cells, &mut self.out);
        if rows.is_empty() { State::Between } else { State::Grid(rows) }
    }

    fn in_grid(&mut self, mut rows: Rows, line: Line<'_>) -> State {
        let class = classify(line.text, &self.out.options);
        let seam = match class {
            Class::Row(cells) => return self.add_row(rows, line, cells),
            // Where spaces are the blanks, a row may have only a digit or two.
            Class::Number(cells) if !self.out.in_list && rows.are_ragged() => {
                return self.add_row(rows, line, cells);
            }
            Class::Rules => return self.open_rules(rows, line),
            Class::Border => Seam::Border,
            Class::Blank => Seam::Blank,
            Class::Number(_) if self.out.in_list && rows.are_few() => Seam::End,
            Class::Prose(None) if self.header(line.text).is_some() => Seam::End,
            Class::Number(_) | Class::Prose(None) | Class::Comment(None) => Seam::Prose,
            Class::Puzzles(_) if rows.are_few() => {
                self.out.in_list = true;
                Seam::End
            }
            _ => Seam::End,
        };
        rows.part(seam, &mut self.out);
        if rows.is_empty() { self.between(line, class) } else { State::Grid(rows) }
    }

    /// Whether a line heads a section such as `[State]`, in a file that has had its `[Puzzle]`.
    fn opens_saved_game(&mut self, line: Line<'_>) -> bool {
        let name = line.text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let role = name.and_then(Role::of);
        self.has_sections |= role == Some(Role::Puzzle);
        self.has_sections && matches!(role, Some(Role::State | Role::Solution))
    }

    fn in_saved_game(&mut self, has_begun: bool, line: Line<'_>) -> State {
        let class = classify(line.text, &self.out.options);
        let has_ended = match &class {
            Class::Blank => has_begun && !line.text.contains(','),
            Class::Puzzles(it) => has_begun && it.entries.iter().any(|entry| entry.built.is_ok()),
            Class::Comment(_) | Class::Binary => true,
            _ => line.text.trim_start().starts_with('['),
        };
        match class {
            _ if has_ended => self.between(line, class),
            Class::Blank => State::SavedGame { has_begun },
            _ => State::SavedGame { has_begun: true },
        }
    }

    fn in_binary(&mut self, line: Line<'_>) -> State {
        let class = classify(line.text, &self.out.options);
        let is_text = match &class {
            Class::Puzzles(it) => it.entries.iter().any(|entry| entry.built.is_ok()),
            Class::Row(cells) => cells.tokens.len() >= 6 && line.text.is_ascii(),
            _ => false,
        };
        if is_text { self.between(line, class) } else { State::Binary }
    }
}

impl State {
    fn holds_puzzle(&self) -> bool {
        match self {
            State::Grid(rows) => !rows.are_few(),
            State::Head(head) => head.has_rows,
            State::Document(_) | State::Ruled(_) | State::Script(_) => true,
            _ => false,
        }
    }
}
