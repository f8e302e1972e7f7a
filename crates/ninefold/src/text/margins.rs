//! Dropping what stands around a grid and looks like cells: rules, spacers, margins and labels.

use std::collections::HashSet;

use super::rows::{Row, Rows, common_width};
use super::scan::Token;
use crate::grid::Shape;

impl Row {
    /// The blank that the whole row consists of, if such a line may as well be a border or a spacer.
    fn doubtful_blank(&self) -> Option<char> {
        let blank = self
            .cells
            .tokens
            .first()?
            .blank()
            .filter(|blank| matches!(blank, '-' | '_' | '*' | ' '))?;
        self.cells.tokens.iter().all(|token| token.blank() == Some(blank)).then_some(blank)
    }
}

impl Rows {
    /// Drops what only looked like cells, now that the rows have shown what they use for a blank.
    pub fn drop_decoration(&mut self) {
        let sure = self.held.iter().filter(|row| row.doubtful_blank().is_none());
        let blanks: HashSet<_> =
            sure.flat_map(|row| &row.cells.tokens).filter_map(|token| token.blank()).collect();
        let written = blanks.iter().any(|&blank| blank != ' ');
        self.held.retain(|row| {
            row.doubtful_blank()
                .is_none_or(|blank| blanks.contains(&blank) && !(written && blank == ' '))
        });
        let size = common_width(&self.held);
        self.held.retain(|row| row.doubtful_blank().is_none() || row.cells.tokens.len() == size);
        if written {
            self.drop_empty_columns(0);
        }
    }

    /// Where empty fields are blanks, a sheet's spare rows and columns look just like the grid's
    /// own. They are dropped only if just one reading leaves a square.
    pub fn drop_margins(&mut self) {
        let (width, height) = (common_width(&self.held), self.held.len());
        let filled = self.held.iter().filter(|row| row.doubtful_blank().is_none()).count();
        let empty_columns = (0..width)
            .filter(|&col| {
                self.held.iter().all(|row| row.cells.tokens.get(col) == Some(&Token::Empty))
            })
            .count();
        if height.is_multiple_of(width) {
            return self.drop_margin_of_classic();
        }
        if filled.is_multiple_of(width)
            || filled + empty_columns == width && Shape::of_size(filled).is_ok()
        {
            self.held.retain(|row| row.doubtful_blank().is_none());
            self.drop_empty_columns(filled);
        } else if height + 1 == width && Shape::of_size(height).is_ok() {
            // Each row ends in its delimiter.
            self.drop_edge(|tokens| tokens.len() - 1, height);
        }
    }

    /// A 9×9 grid in a square margin of empty fields is not a larger grid.
    fn drop_margin_of_classic(&mut self) {
        let Some(margin @ 1..) = self.held.len().checked_sub(9) else { return };
        let fits = |&start: &usize| {
            let inside = |index| (start..start + 9).contains(&index);
            self.held.iter().enumerate().all(|(row, Row { cells, .. })| {
                let belongs = |(col, &token): (usize, &Token)| {
                    token == Token::Empty
                        || inside(row) && inside(col) && matches!(token.value(), Some(..=9))
                };
                cells.tokens.len() == 9 + margin && cells.tokens.iter().enumerate().all(belongs)
            })
        };
        // A sheet is saved from its first row and column to the last that is in use.
        if let Some(start) = (0..=margin).rfind(fits) {
            self.held = self.held.drain(start..start + 9).collect();
            self.held
                .iter_mut()
                .for_each(|row| row.cells.tokens = row.cells.tokens[start..start + 9].to_vec());
        }
    }

    /// Drops the numbers or letters that name the rows, as a data frame or a forum writes them,
    /// and with them the line that numbers the columns.
    pub fn drop_labels(&mut self) {
        let width = common_width(&self.held);
        let Some(header @ ..=1) = (self.held.len() + 1).checked_sub(width) else { return };
        let (header, rows) = self.held.split_at(header);
        // A full grid may count up along both edges, but its corner is then a digit too.
        let numbers_columns = |row: &Row| {
            let numbers =
                row.cells.tokens.strip_prefix(&[Token::Empty]).unwrap_or(&row.cells.tokens);
            numbers.len() + 1 == width && counts_up(numbers.iter())
        };
        if header.iter().all(numbers_columns)
            && Shape::of_size(rows.len()).is_ok()
            // Eight rows of nine are a 9×9 that lacks a row, whatever its first column holds.
            && (width != 9 || !header.is_empty())
            && rows.iter().all(|row| row.cells.tokens.len() == width)
            && counts_up(rows.iter().map(|row| &row.cells.tokens[0]))
        {
            self.held.drain(..header.len());
            self.held.iter_mut().for_each(|row| _ = row.cells.tokens.remove(0));
        }
    }

    fn drop_empty_columns(&mut self, width: usize) {
        self.drop_edge(|tokens| tokens.len() - 1, width);
        self.drop_edge(|_| 0, width);
    }

    /// Drops the column at `edge` for as long as it is empty and the rows are wider than `width`.
    fn drop_edge(&mut self, edge: fn(&[Token]) -> usize, width: usize) {
        let is_spare =
            |tokens: &[Token]| tokens.len() > width.max(4) && tokens[edge(tokens)] == Token::Empty;
        // Rows that came before a blank line have been trimmed already.
        let start = self.held.iter().rposition(|row| row.after_gap && width == 0).unwrap_or(0);
        let rows = &mut self.held[start..];
        while !rows.is_empty() && rows.iter().all(|row| is_spare(&row.cells.tokens)) {
            rows.iter_mut().for_each(|row| _ = row.cells.tokens.remove(edge(&row.cells.tokens)));
        }
    }
}

/// Whether these are 0, 1, 2…, or 1, 2, 3…, or A, B, C….
pub(super) fn counts_up<'a>(tokens: impl Iterator<Item = &'a Token> + Clone) -> bool {
    let values = tokens.map(|token| token.value().unwrap_or(0));
    [0, 1, 10]
        .into_iter()
        .any(|first| values.clone().zip(first..).all(|(value, number)| value == number))
}
