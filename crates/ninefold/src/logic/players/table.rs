//! A table of bits, for relations between the nodes of chains and between sets of cells.

use crate::solve::variant::Set;

/// So many columns are handled at once. Few 9×9 positions have more.
const WIDTH: usize = 256;
type Block = Set<{ WIDTH / 64 }>;

/// A set of columns for each row.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Table {
    rows: usize,
    /// The first columns of every row, then the next, and so on.
    blocks: Vec<Block>,
}

impl Table {
    pub fn new(rows: usize, columns: usize) -> Table {
        Table { rows, blocks: vec![Block::EMPTY; rows * columns.div_ceil(WIDTH)] }
    }

    #[inline]
    pub fn insert(&mut self, row: usize, column: usize) {
        self.blocks[column / WIDTH * self.rows + row].insert(column % WIDTH);
    }

    #[inline]
    pub fn has(&self, row: usize, column: usize) -> bool {
        self.blocks[column / WIDTH * self.rows + row].has(column % WIDTH)
    }

    /// The blocks of one row.
    #[inline]
    fn row(&self, mut row: usize) -> impl Iterator<Item = Block> {
        std::iter::from_fn(move || {
            row += self.rows;
            self.blocks.get(row - self.rows).copied()
        })
    }

    /// Adds a row of another table to one of this.
    #[inline]
    pub fn add(&mut self, mut row: usize, other: &Table, its_row: usize) {
        for block in other.row(its_row) {
            self.blocks[row] = self.blocks[row] | block;
            row += self.rows;
        }
    }

    /// Makes a row the union of those rows of another table that are listed with `true`. It does not
    /// branch on that, which could not be foreseen.
    #[inline]
    pub fn fill(
        &mut self,
        row: usize,
        other: &Table,
        sources: impl Iterator<Item = (usize, bool)> + Clone,
    ) {
        for (own, its) in self.blocks.chunks_mut(self.rows).zip(other.blocks.chunks(other.rows)) {
            own[row] = sources
                .clone()
                .fold(Block::EMPTY, |all, (source, is_in)| all | its[source].kept_if(is_in));
        }
    }

    /// Makes each row the union of some rows of another table.
    #[inline]
    pub fn gather<I: Iterator<Item = usize>>(
        &mut self,
        other: &Table,
        sources: impl Fn(usize) -> I,
    ) {
        let parts =
            self.blocks.chunks_mut(self.rows.max(1)).zip(other.blocks.chunks(other.rows.max(1)));
        for (own, its) in parts {
            for (row, block) in own.iter_mut().enumerate() {
                *block = sources(row).fold(Block::EMPTY, |all, source| all | its[source]);
            }
        }
    }

    #[inline]
    pub fn meets(&self, row: usize, other: &Table, its_row: usize) -> bool {
        self.row(row).zip(other.row(its_row)).any(|(a, b)| a.meets(b))
    }

    #[inline]
    pub fn members(&self, row: usize) -> impl Iterator<Item = usize> {
        self.common(row, self, row)
    }

    /// The columns that a row shares with one of another table.
    #[inline]
    pub fn common(&self, row: usize, other: &Table, its_row: usize) -> impl Iterator<Item = usize> {
        let mut both = self.row(row).zip(other.row(its_row)).enumerate();
        let (mut left, mut offset) = (Block::EMPTY, 0);
        std::iter::from_fn(move || {
            while left.is_empty() {
                let (place, (a, b)) = both.next()?;
                (left, offset) = (a & b, place * WIDTH);
            }
            Some(offset + left.pop()?)
        })
    }
}
