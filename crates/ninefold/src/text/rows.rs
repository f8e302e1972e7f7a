//! Putting rows together into grids.
//!
//! A grid is not complete just because it has enough rows: one row too many, or one missing from
//! the grid before it, would be read silently wrong. So rows are held until something ends them: a
//! title, a closing border, the end of the input, or a blank line that is not between two bands.

use super::build::{self, Built};
use super::lines::Out;
use super::margins::counts_up;
use super::scan::{self, Scanned, Token};
use super::{Options, ReadError};
use crate::grid::{AsPuzzle, Shape};

/// The rows that are held at most, where grids follow each other with nothing between them.
const LONGEST_RUN: usize = 4 * Shape::MAX_SIZE;

pub(super) struct Row {
    line: u64,
    pub cells: Scanned,
    /// Blank lines come before it.
    pub after_gap: bool,
}

#[derive(Default)]
pub(super) struct Rows {
    pub held: Vec<Row>,
    gap: bool,
}

impl Rows {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    pub fn push(&mut self, line: u64, cells: Scanned, options: &Options, out: &mut Out) {
        let row = Row { line, cells, after_gap: std::mem::take(&mut self.gap) };
        let whole = scan::is_small_puzzle(&row.cells.tokens) && options.size() != Some(16);
        self.held.push(row);
        if whole && self.are_small_puzzles() {
            self.end(options, out);
        } else if self.held.len() >= LONGEST_RUN {
            self.release(2 * Shape::MAX_SIZE + 1, options, out);
        }
    }

    /// A blank line. It ends the grid, unless that still lacks rows: it may be between two bands.
    pub fn gap(&mut self, options: &Options, out: &mut Out) {
        if std::mem::replace(&mut self.gap, true) || self.is_empty() {
            return;
        }
        self.part_at_last_gap(options, out);
        if self.held.len() >= common_width(&self.held) {
            self.release(0, options, out);
        }
    }

    /// Something other than a row has come.
    pub fn end(&mut self, options: &Options, out: &mut Out) {
        if !self.is_empty() {
            self.part_at_last_gap(options, out);
            self.release(0, options, out);
        }
    }

    /// If the rows since the last blank line cannot complete those before it, lets those go.
    fn part_at_last_gap(&mut self, options: &Options, out: &mut Out) {
        self.drop_decoration();
        let Some(gap) = self.held.iter().rposition(|row| row.after_gap).filter(|&gap| gap > 0)
        else {
            return;
        };
        let (before, after) = self.held.split_at(gap);
        if self.held.len() > common_width(before)
            || common_width(before).abs_diff(common_width(after)) > 1
        {
            let after = self.held.split_off(gap);
            self.release(0, options, out);
            self.held = after;
        }
    }

    /// Makes records of the held rows, but for the last `keep` or so.
    fn release(&mut self, keep: usize, options: &Options, out: &mut Out) {
        self.drop_decoration();
        if keep == 0 {
            self.drop_labels();
            self.drop_margins();
        }
        while self.held.len() > keep {
            let size = common_width(&self.held);
            let first = &self.held[0];
            let whole_grids = self.held.len().is_multiple_of(size);
            let (taken, built) = if size == 16
                && options.size().map_or(self.are_small_puzzles(), |size| size == 4)
            {
                (1, Some(build::from_line(&first.cells.tokens, None, options)))
            } else if is_heading(first, size, self.held.len(), out) {
                (1, None)
            } else if 2 * self.held.len() <= size && out.is_list() || self.held.len() == 1 {
                // Among puzzles of one line each, a short line is a puzzle cut short.
                (1, Some(build::from_line(&first.cells.tokens, None, options)))
            } else {
                let taken = match self.held.len() {
                    rows if 2 * rows < 3 * size => rows,
                    _ if whole_grids && keep == 0 => size,
                    _ => self.rows_before_next_grid(size, options),
                };
                (taken, Some(grid(&self.held[..taken], size, options)))
            };
            if let Some(built) = built {
                out.push(first.line, built);
            }
            self.held.drain(..taken);
        }
    }

    /// In a run that does not divide evenly, where the next grid starts. Rows of two different
    /// puzzles all but always conflict, which shows the seam.
    fn rows_before_next_grid(&self, size: usize, options: &Options) -> usize {
        let is_grid = |start: usize| {
            let built = self.held.get(start..start + size).map(|rows| grid(rows, size, options));
            matches!(built, Some(Ok((puzzle, _))) if puzzle.as_puzzle().conflict().is_none())
        };
        let near = [size, size - 1, size + 1, size - 2, size + 2];
        match is_grid(0) {
            true if is_grid(size) || !is_grid(size - 1) => size,
            _ => near.into_iter().find(|&start| is_grid(start)).unwrap_or(size),
        }
    }

    fn are_small_puzzles(&self) -> bool {
        let rows: Vec<_> = self.held.iter().map(|row| &row.cells.tokens[..]).collect();
        self.held[0].cells.box_cols.is_none() && scan::are_small_puzzles(&rows)
    }
}

/// The most common length among the first rows, and at least 4.
pub(super) fn common_width(rows: &[Row]) -> usize {
    let widths = rows.iter().take(7).map(|row| row.cells.tokens.len());
    let votes =
        |&width: &usize| (widths.clone().filter(|&other| other == width).count(), width == 9);
    widths.clone().max_by_key(votes).unwrap_or(0).max(4)
}

/// Whether a row stands above the grids: the numbers of the columns, or a count of the puzzles.
fn is_heading(row: &Row, size: usize, rows: usize, out: &Out) -> bool {
    let tokens = &row.cells.tokens;
    let is_number = tokens.len() <= 8
        && tokens[0] != Token::Char('0')
        && tokens.iter().all(|token| matches!(token, Token::Char('0'..='9')));
    rows % size == 1 && rows > 1 && (tokens.len() != size || counts_up(tokens.iter()))
        || is_number
            && out.is_at_start()
            && (rows == 1 || tokens.len() != size && !rows.is_multiple_of(size))
}

fn grid(rows: &[Row], size: usize, options: &Options) -> Built {
    if Shape::of_size(size).is_err() && rows.len() != size {
        return Err(ReadError::CellCount {
            found: rows.iter().map(|row| row.cells.tokens.len()).sum(),
            size: rows.len().max(4),
        });
    }
    let tokens: Vec<_> = rows.iter().map(|row| &row.cells.tokens[..]).collect();
    build::from_rows(&tokens, size, rows[0].cells.box_cols, options)
}
