//! Dropping what stands around a grid and looks like cells: rules, spacers, margins and labels.

use super::seams::{Row, Seam, common_width};
use crate::grid::Shape;
use crate::text::scan::{Token, counts_up};

/// Leaves only the cells of the grids that these rows hold.
pub(super) fn trim(rows: &mut Vec<Row>) {
    drop_decoration(rows);
    drop_labels(rows);
    drop_margins(rows);
}

/// The blank that a whole row consists of, if such a line may as well be a border or a spacer.
pub(super) fn doubtful_blank(row: &Row) -> Option<char> {
    let blank = row.tokens().first()?.blank().filter(|it| matches!(it, '-' | '_' | '*' | ' '))?;
    row.tokens().iter().all(|token| token.blank() == Some(blank)).then_some(blank)
}

/// Drops the rows that `is_spare`. Each leaves a seam behind.
fn drop_rows(rows: &mut Vec<Row>, is_spare: impl Fn(&Row) -> bool) {
    let mut seam = Seam::None;
    rows.retain_mut(|row| {
        row.seam = row.seam.max(seam);
        seam = if is_spare(row) { row.seam.max(Seam::Border) } else { Seam::None };
        seam == Seam::None
    });
}

/// Drops what only looked like cells, now that the rows have shown what they use for a blank.
pub(super) fn drop_decoration(rows: &mut Vec<Row>) {
    let mut blanks = Vec::new();
    for token in rows.iter().filter(|row| doubtful_blank(row).is_none()).flat_map(Row::tokens) {
        blanks.extend(token.blank().filter(|blank| !blanks.contains(blank)));
    }
    let written = blanks.iter().any(|&blank| blank != ' ');
    let is_in_use = |blank| blanks.contains(&blank) && !(written && blank == ' ');
    drop_rows(rows, |row| doubtful_blank(row).is_some_and(|blank| !is_in_use(blank)));
    let size = common_width(rows);
    drop_rows(rows, |row| doubtful_blank(row).is_some() && row.tokens().len().abs_diff(size) > 1);
    if written {
        drop_empty_columns(rows, 0);
    }
}

/// Where empty fields are blanks, a sheet's spare rows and columns look just like the grid's own.
/// They are dropped only if just one reading leaves a square.
fn drop_margins(rows: &mut Vec<Row>) {
    let (width, height) = (common_width(rows), rows.len());
    let filled = rows.iter().filter(|row| doubtful_blank(row).is_none()).count();
    let is_empty =
        |&col: &usize| rows.iter().all(|row| row.tokens().get(col) == Some(&Token::Empty));
    let empty_columns = (0..width).filter(is_empty).count();
    // Borders come in twos or more, and not as underscores. Other such rows are the grid's own.
    let is_blank = |blank| rows.iter().any(|row| doubtful_blank(row) == Some(blank));
    let may_be_spare = is_blank(' ') || height - filled != 1 && !is_blank('_');
    if height.is_multiple_of(width) {
        drop_margin_of_classic(rows);
    } else if may_be_spare
        && (filled.is_multiple_of(width)
            || filled + empty_columns == width && Shape::of_size(filled).is_ok())
    {
        drop_rows(rows, |row| doubtful_blank(row).is_some());
        drop_empty_columns(rows, filled);
    } else if height + 1 == width && Shape::of_size(height).is_ok() {
        // Each row ends in its delimiter.
        drop_edge(rows, |tokens| tokens.len() - 1, height);
    }
}

/// A 9×9 grid in a square margin of empty fields is not a larger grid.
fn drop_margin_of_classic(rows: &mut Vec<Row>) {
    let Some(margin @ 1..) = rows.len().checked_sub(9) else { return };
    let fits = |&start: &usize| {
        let inside = |index| (start..start + 9).contains(&index);
        rows.iter().map(Row::tokens).enumerate().all(|(row, tokens)| {
            let belongs = |(col, &token): (usize, &Token)| {
                token == Token::Empty
                    || inside(row) && inside(col) && matches!(token.value(), Some(..=9))
            };
            tokens.len() == 9 + margin && tokens.iter().enumerate().all(belongs)
        })
    };
    // A sheet is saved from its first row and column to the last that is in use.
    if let Some(start) = (0..=margin).rfind(fits) {
        *rows = rows.drain(start..start + 9).collect();
        rows.iter_mut().for_each(|row| row.cells.tokens = row.tokens()[start..start + 9].to_vec());
    }
}

/// Drops the numbers or letters that name the rows, as a data frame or a forum writes them, and with
/// them the line that numbers the columns.
fn drop_labels(rows: &mut Vec<Row>) {
    let width = common_width(rows);
    let Some(header @ ..=1) = (rows.len() + 1).checked_sub(width) else { return };
    let (above, body) = rows.split_at(header);
    // A full grid may count up along both edges, but its corner is then a digit too.
    let numbers_columns = |row: &Row| {
        let numbers = row.tokens().strip_prefix(&[Token::Empty]).unwrap_or(row.tokens());
        numbers.len() + 1 == width && counts_up(numbers.iter())
    };
    if above.iter().all(numbers_columns)
        && Shape::of_size(body.len()).is_ok()
        // Eight rows of nine are a 9×9 that lacks a row, whatever its first column holds.
        && (width != 9 || header == 1)
        && counts_up(body.iter().map(|row| &row.tokens()[0]))
    {
        rows.drain(..header);
        rows.iter_mut().for_each(|row| _ = row.cells.tokens.remove(0));
    }
}

fn drop_empty_columns(rows: &mut [Row], width: usize) {
    drop_edge(rows, |tokens| tokens.len() - 1, width);
    drop_edge(rows, |_| 0, width);
}

/// Drops the column at `edge` for as long as it is empty and the rows are wider than `width`.
fn drop_edge(rows: &mut [Row], edge: fn(&[Token]) -> usize, width: usize) {
    let is_spare =
        |tokens: &[Token]| tokens.len() > width.max(4) && tokens[edge(tokens)] == Token::Empty;
    while !rows.is_empty() && rows.iter().all(|row| is_spare(row.tokens())) {
        rows.iter_mut().for_each(|row| _ = row.cells.tokens.remove(edge(&row.cells.tokens)));
    }
}
