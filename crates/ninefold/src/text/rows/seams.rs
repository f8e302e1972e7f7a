//! Where one grid ends and the next begins, in a run of rows that does not divide evenly.
//!
//! Blank lines and borders stand between grids, but between bands too, and some files have neither.
//! So when a grid has lost or gained a row, the layout cannot say which. The digits can: nine rows
//! of one puzzle have one solution, and nine rows that straddle two all but never do. Each way to
//! cut the run is given a cost, of nothing for a proper grid and more the worse a piece is, and the
//! cheapest is found by dynamic programming.

use crate::text::build::{Entry, Soundness};
use crate::text::scan::{Cells, Token};
use crate::text::{Options, ReadError};

/// What stands above a row, from the least to the most that parts it from the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::text) enum Seam {
    #[default]
    None,
    Border,
    Blank,
    Prose,
    /// No grid goes on past it.
    End,
}

#[derive(Clone)]
pub(super) struct Row {
    pub line: u64,
    pub cells: Cells,
    pub seam: Seam,
}

impl Row {
    pub fn tokens(&self) -> &[Token] {
        &self.cells.tokens
    }

    /// Whether it starts a block: rows with no blank line or prose between them.
    pub fn starts_block(&self) -> bool {
        self.seam >= Seam::Blank
    }
}

/// The most common length among the first rows, and at least 4.
pub(super) fn common_width(rows: &[Row]) -> usize {
    let widths = rows.iter().take(7).map(|row| row.tokens().len());
    let votes =
        |&width: &usize| (widths.clone().filter(|&other| other == width).count(), width == 9);
    widths.clone().max_by_key(votes).unwrap_or(0).max(4)
}

/// Whether the first rows are mostly of one length, as those of a grid are.
pub(super) fn are_even(rows: &[Row]) -> bool {
    let (first, width) = (&rows[..rows.len().min(7)], common_width(rows));
    2 * first.iter().filter(|row| row.tokens().len() == width).count() > first.len()
}

/// The size of the grid that starts with these rows.
fn size(rows: &[Row]) -> usize {
    let block = rows.iter().skip(3).position(Row::starts_block).map_or(rows.len(), |end| end + 3);
    if are_even(&rows[..block]) { common_width(&rows[..block]) } else { 9 }
}

/// The grid that is all of `rows`.
pub(super) fn grid(rows: &[Row], options: &Options) -> Entry {
    let tokens = Vec::from_iter(rows.iter().map(Row::tokens));
    Entry::of_rows(&tokens, size(rows), rows[0].cells.box_cols, options)
}

/// The grids of a run, and the number of rows in each. A row that `is_heading` may stand by itself.
pub(super) fn pieces(
    rows: &[Row],
    options: &Options,
    is_heading: fn(&Row) -> bool,
) -> Vec<(usize, Entry)> {
    let (mut pieces, mut start) = (Vec::<(usize, Entry)>::new(), 0);
    for length in cut(rows, options, is_heading) {
        let mut entry = grid(&rows[start..start + length], options);
        if let Some((last, earlier)) = pieces.last_mut()
            && !rows[start].starts_block()
            && is_unclear(&rows[start - *last..start + length], *last, options)
        {
            (*earlier, entry) = (ReadError::Unparted.into(), ReadError::Unparted.into());
        }
        pieces.push((length, entry));
        start += length;
    }
    pieces
}

/// Whether the rows of a grid and of a short one, which have been cut at `place`, do as well the other
/// way round.
fn is_unclear(rows: &[Row], place: usize, options: &Options) -> bool {
    let (short, size) = (place.min(rows.len() - place), place.max(rows.len() - place));
    let ends = [&rows[..size], &rows[short..]].map(|rows| grid(rows, options).built);
    (2..size).contains(&short)
        && ends[0].is_ok()
        && Soundness::of(&ends[0]) == Soundness::of(&ends[1])
}

/// The number of rows in each piece.
fn cut(rows: &[Row], options: &Options, is_heading: fn(&Row) -> bool) -> Vec<usize> {
    // Where a file parts its grids, they seldom end in the middle of a block.
    let cost_of_parting = match rows[1..].iter().map(|row| row.seam).max() {
        Some(Seam::Prose) => 60,
        Some(Seam::Blank) => 8,
        _ => 0,
    };
    let is_edge = |place: usize| place == 0 || rows.get(place).is_none_or(Row::starts_block);
    // From each row on: the least cost, and the length of the first piece.
    let mut best = vec![(0, 0); rows.len() + 1];
    for start in (0..rows.len()).rev() {
        let size = size(&rows[start..]);
        let is_followed_by_grid =
            |end: usize| best[end].1 > 3 || best[end].1 == 1 && best[end + 1].1 > 3;
        let cost = |length: usize| {
            let end = start + length;
            let own = match length {
                1 if is_heading(&rows[start]) && (rows.len() == 1 || is_followed_by_grid(end)) => 3,
                // A row or two in the middle of a block are too many for the grid beside them.
                _ if 4 * length <= size && !(is_edge(start) && is_edge(end)) => 200,
                _ => cost(&rows[start..end], size, options),
            };
            (
                own + if is_edge(end) || length == 1 { 0 } else { cost_of_parting } + best[end].0,
                length,
            )
        };
        best[start] =
            (1..=(rows.len() - start).min(size + size / 2)).map(cost).min().unwrap_or_default();
    }
    let mut start = 0;
    let next = || best.get(start).map(|it| it.1).filter(|&it| it > 0).inspect(|it| start += it);
    std::iter::from_fn(next).collect()
}

/// The cost of taking `rows` for one grid. A piece of the wrong length costs a little more than a
/// grid that conflicts, so that a list of bad grids stays as it is unless a good one is to be gained.
fn cost(rows: &[Row], size: usize, options: &Options) -> usize {
    let (length, seam) = (rows.len(), rows[1..].iter().map(|row| row.seam).max());
    let own = match (length == size).then(|| Soundness::of(&grid(rows, options).built)) {
        // Rows of two grids may make a proper one by chance, so prose inside counts against even that.
        Some(Soundness::Proper) if seam != Some(Seam::Prose) => return 0,
        Some(Soundness::Proper) => 3 * length,
        Some(Soundness::Loose) => 3 * length,
        Some(Soundness::Unsolvable) => 4 * length,
        Some(Soundness::Broken) => 5 * length,
        None => 5 * length + 10 + 2 * length.abs_diff(size) + 4 * column_repeats(rows, size),
    };
    // Blank lines may part the bands of a grid, and prose may be all that is left of one row.
    let mut blocks = rows.chunk_by(|_, row| !row.starts_block()).map(<[Row]>::len);
    match seam {
        Some(Seam::Prose) if length + 1 != size => own + 200,
        Some(Seam::Blank) if blocks.any(|block| 2 * block > size) => own + 60,
        _ => own,
    }
}

/// The digits that stand twice in a column. A row that is lost or doubled leaves none.
fn column_repeats(rows: &[Row], size: usize) -> usize {
    let (mut columns, mut repeats, mut last) = (vec![0_u32; size], 0, &[][..]);
    for tokens in rows.iter().map(Row::tokens).filter(|tokens| tokens.len() == size) {
        if std::mem::replace(&mut last, tokens) == tokens {
            continue;
        }
        for (seen, token) in columns.iter_mut().zip(tokens) {
            let bit = token.value().and_then(|value| 1_u32.checked_shl(value.into())).unwrap_or(0);
            repeats += usize::from(*seen & bit != 0);
            *seen |= bit;
        }
    }
    repeats
}
