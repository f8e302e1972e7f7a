//! The records that have been read, less the grids that only go with one of them.
//!
//! A label such as `Solution:` is about the next grid. That grid is dropped only if it is what the label
//! says of a puzzle that has been read, or of the very next one. Otherwise it is a record like any other.

use std::collections::VecDeque;

use super::build::Entry;
use super::names::Label;
use super::original::RowNote;
use super::scan::{Cells, Token};
use super::variants::Added;
use super::words::Puzzles;
use super::{Options, ReadError, Symbols};
use crate::grid::{AsPuzzle, Grid, Puzzle, read_classic};

/// A puzzle, or the place where one should have been.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The line that it starts on, from 1.
    pub line: u64,
    /// The symbols that it was written in.
    pub symbols: Symbols,
    /// The puzzle, or why it cannot be read.
    pub puzzle: Result<Puzzle, Box<ReadError>>,
}

impl Record {
    /// A record that comes from no file, such as a row of an array.
    #[inline(always)]
    pub fn new(read: Result<(Puzzle, Symbols), ReadError>) -> Record {
        match read {
            Ok((puzzle, symbols)) => Record { line: 1, symbols, puzzle: Ok(puzzle) },
            Err(error) => {
                Record { line: 1, symbols: Symbols::Standard, puzzle: Err(Box::new(error)) }
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Records {
    ready: Vec<Record>,
    /// The records at the start of `ready` that are the caller's, and perhaps from another source.
    lent: usize,
    pub options: Options,
    /// The rules of the options.
    added: Added,
    count: u64,
    /// The last puzzle was all on one line, so a short line is a puzzle that was cut short.
    pub in_list: bool,
    /// What the next grid has been announced as.
    label: Option<Label>,
    /// The line of a `Puzzle` label that has not had its grid.
    promised: Option<u64>,
    /// The records that have had their labelled solution, or are one.
    solved: u64,
    /// A labelled solution that no puzzle came before. One may come after it.
    orphan: Option<(u64, Entry)>,
    /// The givens of the last record, once it has left `ready`.
    last: Option<Grid>,
    /// The number of records when a number last stood above one.
    numbered: Option<u64>,
    /// The records that were rows of a table, if their originals are wanted.
    pub rows: Option<VecDeque<RowNote>>,
}

impl Records {
    pub fn new(options: Options) -> Records {
        Records { added: Added::new(options.rules.clone()), options, ..Records::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Whether a 9×9 would now be a record whatever it holds, and can go to [`Records::add_classics`].
    #[inline]
    pub fn takes_classic(&self) -> bool {
        self.has_no_label() && self.options.allow_classic()
    }

    /// The same for a grid of any size, in its usual shape.
    pub fn takes_any(&self) -> bool {
        self.has_no_label() && self.options.size().is_none() && self.options.symbols.is_none()
    }

    #[inline]
    fn has_no_label(&self) -> bool {
        self.label.is_none() && self.orphan.is_none() && self.promised.is_none()
    }

    #[inline(always)]
    pub fn add_grid(&mut self, line: u64, grid: Grid) {
        self.ready.push(Record {
            line,
            symbols: Symbols::Standard,
            puzzle: Ok(Puzzle::Clues(grid)),
        });
        (self.count, self.in_list) = (self.count + 1, true);
    }

    /// Adds a 9×9 from each of some lines, which [are one](crate::grid::is_classic), from line `first` on.
    #[inline(always)]
    pub fn add_classics<'a>(
        &mut self,
        first: u64,
        lines: impl Iterator<Item = &'a [u8; 81]> + Clone,
    ) {
        let blank = |(_, line)| Record {
            line,
            symbols: Symbols::Standard,
            puzzle: Ok(Puzzle::Clues(Grid::BLANK)),
        };
        let before = self.ready.len();
        self.ready.extend(lines.clone().zip(first..u64::MAX).map(blank));
        for (record, bytes) in self.ready[before..].iter_mut().zip(lines) {
            if let Ok(Puzzle::Clues(grid)) = &mut record.puzzle
                && let Some(cells) = grid.cells_mut()
            {
                read_classic(bytes, cells);
            }
        }
        self.count += (self.ready.len() - before) as u64;
        self.in_list |= self.ready.len() > before;
    }

    /// Takes note of what a line of prose says about the next grid.
    pub fn announce(&mut self, line: u64, label: Option<Label>) {
        match label {
            // Each of the solutions at the back may have a title of its own.
            _ if self.label == Some(Label::Solutions) => {}
            Some(Label::Puzzle) => (self.label, self.promised) = (None, Some(line)),
            _ => self.label = label.or(self.label),
        }
    }

    pub fn add_line(&mut self, line: u64, Puzzles { entries, label }: Puzzles) {
        self.announce(line, label);
        entries.into_iter().for_each(|entry| self.add(line, entry));
        self.in_list = true;
    }

    /// Takes a line with too few cells to be a puzzle, that is no part of a grid.
    pub fn add_stub(&mut self, line: u64, cells: &Cells) {
        let digits = &cells.tokens[..cells.tokens.len() - usize::from(self.is_ordinal(cells))];
        // A count of the puzzles stands first. Numbers that label them stand one above each.
        let is_due = self.is_empty() || self.numbered.is_some_and(|at| at + 1 == self.count);
        if is_due && is_number(digits) {
            self.numbered = Some(self.count);
        } else {
            self.add(line, Entry::of_line(&cells.tokens, None, &self.options));
        }
    }

    /// Whether these cells are the number of the next record and a mark, as in `1.`.
    fn is_ordinal(&self, cells: &Cells) -> bool {
        let number = (self.count + 1).to_string();
        let Some((Token::Char('.' | ':'), digits)) = cells.tokens.split_last() else {
            return false;
        };
        number.chars().map(Token::Char).eq(digits.iter().copied())
    }

    pub fn add(&mut self, line: u64, entry: Entry) {
        let Some(label) = self.label.take() else { return self.keep(line, entry) };
        let is_solution = entry.is_full && label != Label::State;
        let continues = self.last().is_some_and(|last| entry.continues(&last));
        if let Some(promised) =
            self.promised.filter(|_| is_solution && !continues && label == Label::Solution)
        {
            self.keep(promised, ReadError::Missing.into());
        }
        // Of a book's solutions, or beside a grid that is damaged, we can only take the label's word.
        let is_wrong =
            || self.last().is_none_or(|last| entry.built.is_err() || entry.resembles(&last));
        if continues
            || is_solution && self.solved < self.count && (label == Label::Solutions || is_wrong())
        {
            self.solved = self.count.min(self.solved + u64::from(is_solution));
            (self.label, self.promised) = (Some(label).filter(|&it| it == Label::Solutions), None);
        } else if is_solution {
            self.finish();
            self.orphan = Some((line, entry));
        } else {
            self.keep(line, entry);
        }
    }

    fn keep(&mut self, line: u64, entry: Entry) {
        let is_for_this = |(_, solution): &mut (u64, Entry)| {
            !entry.is_full && entry.givens().is_none_or(|givens| solution.continues(&givens))
        };
        self.solved += u64::from(self.orphan.take_if(is_for_this).is_some());
        self.finish();
        self.ready.push(Record { line, ..Record::new(entry.built) });
        (self.count, self.label, self.promised) = (self.count + 1, None, None);
    }

    /// A solution that has found no puzzle is a record after all.
    pub fn finish(&mut self) {
        if let Some((line, orphan)) = self.orphan.take() {
            self.keep(line, orphan);
            self.solved += 1;
        }
    }

    fn last(&self) -> Option<Grid> {
        match self.ready[self.lent..].last() {
            Some(record) => record.puzzle.as_ref().ok().map(|puzzle| puzzle.as_puzzle().givens()),
            None => self.last.clone(),
        }
    }

    /// Adds to the caller's own list from now on, which saves moving each record there.
    pub fn borrow(&mut self, records: &mut Vec<Record>) {
        (self.lent, self.ready) = (records.len(), std::mem::take(records));
    }

    pub fn give_back(&mut self, records: &mut Vec<Record>) {
        self.last = self.last();
        // Rules are added to a whole batch here, so that plain input pays nothing for each record.
        if !self.added.list().is_empty() {
            for record in &mut self.ready[self.lent..] {
                if let Ok(puzzle) = &record.puzzle {
                    record.puzzle = self.added.on(puzzle).map_err(|error| Box::new(error.into()));
                }
            }
        }
        (self.lent, *records) = (0, std::mem::take(&mut self.ready));
    }
}

/// Whether these cells may be a count or an id.
pub(super) fn is_number(tokens: &[Token]) -> bool {
    (1..=8).contains(&tokens.len())
        && tokens.iter().all(|token| matches!(token, Token::Char('0'..='9')))
        && (tokens[0] != Token::Char('0') || tokens.len() < 4)
}
