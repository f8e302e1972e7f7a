//! Putting rows together into grids.
//!
//! A grid is not complete just because it has enough rows: one row too many, or one missing from
//! the grid before it, would be read silently wrong. So rows are held until a blank line or prose
//! follows a whole grid, or until something ends them: a label, a closing border, another form.

mod margins;
mod seams;

use margins::doubtful_blank;
pub(super) use seams::Seam;
use seams::{Row, are_even, common_width};

use super::Options;
use super::build::{Entry, Soundness, is_consistent};
use super::records::{Records, is_number};
use super::scan::{self, Cells, Token, counts_up};
use crate::grid::Shape;

/// The rows that are held at most, where nothing ends them.
const LONGEST_RUN: usize = 10 * Shape::MAX_SIZE;

/// The rows that stay held of such a run, since what follows may show where their grids end.
const UNDECIDED: usize = 3 * Shape::MAX_SIZE;

#[derive(Default)]
pub(super) struct Rows {
    held: Vec<Row>,
    /// What has come since the last row.
    seam: Seam,
}

impl Rows {
    pub fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    /// Whether they are too few, or too uneven, to be even a damaged grid.
    pub fn are_few(&self) -> bool {
        are_few(&self.held)
    }

    /// Whether the last lines are of all lengths, with nothing between them.
    pub fn are_ragged(&self) -> bool {
        let block = &self.held[self.last_block()..];
        self.seam == Seam::None && (block.len() == 1 || !are_even(block))
    }

    pub fn push(&mut self, line: u64, cells: Cells, out: &mut Records) {
        // A 4×4 that is known for one is answered at once, as any puzzle on one line is.
        let is_small = cells.tokens.len() == 16 && scan::must_be_small(&cells.tokens);
        self.held.push(Row { line, cells, seam: std::mem::take(&mut self.seam) });
        if is_small && are_small(&self.held, &out.options) {
            self.end(out);
        } else if self.held.len() >= LONGEST_RUN {
            margins::drop_decoration(&mut self.held);
            release(&mut self.held, UNDECIDED, out);
        }
    }

    /// Something has come between rows. It ends them if they end in a whole grid.
    pub fn part(&mut self, seam: Seam, out: &mut Records) {
        let is_ripe = match (self.seam, seam) {
            // One grid's bottom, and the next one's top.
            (Seam::Border, Seam::Border) | (_, Seam::End) => true,
            (_, Seam::None | Seam::Border) => false,
            (Seam::None | Seam::Border, _) => self.ends_in_grid(&out.options),
            // Whoever types a grid in bands gets an answer at a second blank line, whatever it holds.
            _ => self.seam == seam && self.held.len() == common_width(&self.held),
        };
        self.seam = self.seam.max(seam);
        if is_ripe {
            self.end(out);
        }
    }

    fn last_block(&self) -> usize {
        self.held.iter().rposition(Row::starts_block).unwrap_or(0)
    }

    fn ends_in_grid(&self, options: &Options) -> bool {
        let block = &self.held[self.last_block()..];
        is_whole(block)
            || are_small(block, options)
            // Rows in several blocks may be the bands of one grid, or the pieces of two.
            || block.len() < self.held.len() && square(&self.held).is_some_and(|it| is_proper(&it, options))
    }

    /// Makes records of the rows, but for the last grid, which rules follow. That is returned with its
    /// line. Its givens need not fit its boxes, so nothing here goes by whether they do.
    pub fn end_in_variant(mut self, out: &mut Records) -> Option<(u64, Entry)> {
        let size = self.held.last()?.tokens().len();
        let start = match self.held.len().checked_sub(size) {
            Some(start) if start == 0 || self.held.get(start)?.seam != Seam::None => start,
            _ => Some(self.last_block()).filter(|&it| is_whole(&self.held[it..])).unwrap_or(0),
        };
        let mut rows = self.held.split_off(start);
        self.end(out);
        if rows.len() != size || rows.iter().any(|row| row.tokens().len() != size) {
            margins::trim(&mut rows);
        }
        let (first, tokens) = (rows.first()?, Vec::from_iter(rows.iter().map(Row::tokens)));
        let size = if tokens.iter().all(|row| row.len() == 3) { 3 } else { common_width(&rows) };
        let options = out.options.for_variant(size);
        Some((first.line, Entry::of_rows(&tokens, size, first.cells.box_cols, &options)))
    }

    /// Makes records of all the rows.
    pub fn end(&mut self, out: &mut Records) {
        let start = self.last_block();
        let is_apart = start > 0 && is_whole(&self.held[start..]);
        let last = self.held.split_off(if is_apart { start } else { self.held.len() });
        for mut rows in [std::mem::take(&mut self.held), last] {
            if !is_plain_square(&rows) {
                margins::trim(&mut rows);
            }
            release(&mut rows, 0, out);
        }
    }
}

fn is_proper(rows: &[Row], options: &Options) -> bool {
    Soundness::of(&seams::grid(rows, options).built) == Soundness::Proper
}

/// Whether a block has the rows of a grid, or more.
fn is_whole(block: &[Row]) -> bool {
    // A row of underscores is hardly ever a rule.
    let solid =
        block.iter().filter(|row| doubtful_blank(row).is_none_or(|blank| blank == '_')).count();
    solid >= common_width(block) && are_even(block) || solid >= 4 && square(block).is_some()
}

fn are_few(rows: &[Row]) -> bool {
    2 * rows.len() <= common_width(rows) || !are_even(rows)
}

/// Whether the rows are one grid with nothing around it, as they nearly always are.
fn is_plain_square(rows: &[Row]) -> bool {
    let is_plain = |row: &Row| row.tokens().len() == 9 && doubtful_blank(row).is_none();
    rows.len() == 9 && rows.iter().all(is_plain) && rows[0].tokens()[0] != Token::Empty
}

/// The rows without their margins, if that leaves as many rows as columns.
fn square(rows: &[Row]) -> Option<Vec<Row>> {
    let mut rows =
        Some(rows).filter(|rows| (4..=2 * Shape::MAX_SIZE + 1).contains(&rows.len()))?.to_vec();
    margins::trim(&mut rows);
    (rows.len() == common_width(&rows) && are_even(&rows)).then_some(rows)
}

/// Whether each of these lines is a whole 4×4.
fn are_small(rows: &[Row], options: &Options) -> bool {
    let has_bars = |row: &Row| row.cells.box_cols.is_some() && options.size() != Some(4);
    rows.iter().any(|row| row.tokens().len() == 16)
        && rows.iter().all(|row| row.tokens().len() <= 19 && !has_bars(row))
        && common_width(rows) >= 13
        && scan::are_small(rows.iter().map(Row::tokens), options.size())
}

/// Whether a line may stand above a grid: the numbers of its columns, its own number, its size.
fn is_heading(row: &Row) -> bool {
    let tokens = row.tokens();
    is_number(tokens) && tokens.len() < 8
        || counts_up(tokens.strip_prefix(&[Token::Empty]).unwrap_or(tokens).iter())
}

/// Makes records of the rows, but for the last `keep` or so.
fn release(rows: &mut Vec<Row>, keep: usize, out: &mut Records) {
    // Among puzzles of one line each, lines that make no grid are puzzles that were cut short.
    let are_cut = out.in_list && are_few(rows);
    if rows.is_empty() {
        return;
    } else if are_small(rows, &out.options) || are_cut || rows.len() == 1 && !is_heading(&rows[0]) {
        let is_list = out.in_list || rows[0].tokens().len() == 16;
        rows.drain(..).for_each(|row| out.add_stub(row.line, &row.cells));
        out.in_list = is_list;
        return;
    }
    let mut taken = 0;
    for (length, grid) in pieces(rows, keep > 0, &out.options) {
        let first = &rows[taken];
        if rows.len() - taken <= keep {
            break;
        } else if length > 1 {
            out.add(first.line, grid);
        } else if !is_heading(first) {
            out.add(first.line, Entry::of_line(first.tokens(), None, &out.options));
        }
        taken += length;
    }
    rows.drain(..taken);
    out.in_list = false;
}

/// The grids of a run, and the number of rows in each. With `goes_on`, the last may be unfinished.
fn pieces(rows: &[Row], goes_on: bool, options: &Options) -> Vec<(usize, Entry)> {
    let size = common_width(rows);
    let is_one_block = !rows[1..].iter().any(Row::starts_block);
    if rows.len() == size && (is_one_block || is_proper(rows, options)) {
        return vec![(size, seams::grid(rows, options))];
    } else if is_one_block && (goes_on || rows.len().is_multiple_of(size)) {
        let grids =
            Vec::from_iter(rows.chunks_exact(size).map(|it| (size, seams::grid(it, options))));
        if grids.iter().all(|(_, grid)| is_consistent(&grid.built)) {
            return grids;
        }
    }
    seams::pieces(rows, options, is_heading)
}
