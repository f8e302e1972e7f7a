//! The geometry of a grid: its shape, its cells and its houses.

use std::fmt;
use std::str::FromStr;

/// The shape of a grid, given by the shape of its boxes: 3×3 for the classic 9×9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_rows: u8,
    box_cols: u8,
}

/// Why there is no such [`Shape`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The grid would have this many rows.
    #[error("a {0}×{0} grid is too large: the largest is 25×25")]
    TooLarge(usize),
    /// No box of at least 2×2 holds this many cells.
    #[error("a {0}×{0} grid cannot be divided into boxes of at least 2×2")]
    NoBoxes(usize),
    /// A box of these rows and columns is only a line.
    #[error("a box must be at least 2×2, not {0}×{1}")]
    ThinBox(usize, usize),
    /// These boxes do not make a grid of this size.
    #[error("a box of {0} makes a grid of size {made}, but the size is {1}", made = .0.size())]
    Mismatch(Shape, usize),
    /// This text does not spell a box shape.
    #[error("{0:?} is not a box shape: write rows and columns, as in 2x3")]
    Syntax(String),
}

impl Shape {
    /// The 9×9 grid.
    pub const CLASSIC: Shape = Shape { box_rows: 3, box_cols: 3 };
    pub(crate) const FOUR: Shape = Shape { box_rows: 2, box_cols: 2 };
    pub(crate) const SIX: Shape = Shape { box_rows: 2, box_cols: 3 };
    /// The most rows that a grid can have.
    pub const MAX_SIZE: usize = 25;

    /// The shape whose boxes have these rows and columns.
    pub fn new(box_rows: usize, box_cols: usize) -> Result<Shape, ShapeError> {
        match box_rows.saturating_mul(box_cols) {
            _ if box_rows < 2 || box_cols < 2 => Err(ShapeError::ThinBox(box_rows, box_cols)),
            size if size > Self::MAX_SIZE => Err(ShapeError::TooLarge(size)),
            _ => Ok(Shape { box_rows: box_rows as u8, box_cols: box_cols as u8 }),
        }
    }

    /// The usual shape for a grid of `size` rows: the squarest box that is no taller than wide.
    pub fn of_size(size: usize) -> Result<Shape, ShapeError> {
        if size > Self::MAX_SIZE {
            return Err(ShapeError::TooLarge(size));
        }
        let box_rows = (2..=size.isqrt()).rev().find(|&rows| size.is_multiple_of(rows));
        box_rows.map_or(Err(ShapeError::NoBoxes(size)), |rows| Shape::new(rows, size / rows))
    }

    /// The shape for a variant of `size` rows, from 3 to 16. A size with no boxes has its rows in their
    /// place, as `1x7`.
    pub fn of_variant(size: usize) -> Option<Shape> {
        let boxless = Shape { box_rows: 1, box_cols: size as u8 };
        (3..=16).contains(&size).then(|| Shape::of_size(size).unwrap_or(boxless))
    }

    /// The index so many rows down and columns across from another, if the grid has it.
    pub(crate) fn moved(self, index: usize, (down, across): (isize, isize)) -> Option<usize> {
        let Cell { row, col } = self.cell_at(index);
        self.index_of(Cell::new(row.checked_add_signed(down)?, col.checked_add_signed(across)?))
    }

    /// The rows in one box.
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// The columns in one box.
    pub const fn box_cols(self) -> usize {
        self.box_cols as usize
    }

    /// The number of rows, which is also the number of columns, boxes and digits.
    pub const fn size(self) -> usize {
        self.box_rows() * self.box_cols()
    }

    /// The number of cells.
    pub const fn cell_count(self) -> usize {
        self.size() * self.size()
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.size()).flat_map(move |row| (0..self.size()).map(move |col| Cell::new(row, col)))
    }

    /// The cell at `index` in reading order.
    pub(crate) const fn cell_at(self, index: usize) -> Cell {
        Cell::new(index / self.size(), index % self.size())
    }

    /// The place of `cell` in reading order, if it lies in the grid.
    pub fn index_of(self, cell: Cell) -> Option<usize> {
        (cell.row < self.size() && cell.col < self.size())
            .then(|| cell.row * self.size() + cell.col)
    }

    /// The box that holds `cell`, counted from 0 in reading order.
    pub(crate) const fn box_of(self, cell: Cell) -> usize {
        cell.row / self.box_rows() * self.box_rows() + cell.col / self.box_cols()
    }

    /// The houses that hold `cell`, where rows are numbered first, then columns, then boxes.
    pub(crate) const fn house_numbers(self, cell: Cell) -> [usize; 3] {
        [cell.row, self.size() + cell.col, 2 * self.size() + self.box_of(cell)]
    }

    /// The row, column and box that hold `cell`.
    const fn houses_of(self, cell: Cell) -> [House; 3] {
        [House::Row(cell.row), House::Column(cell.col), House::Box(self.box_of(cell))]
    }
}

/// Writes the box shape, as in `2x3`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.box_rows, self.box_cols)
    }
}

/// Reads a box shape, as in `2x3`.
impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Shape, ShapeError> {
        let sides = text
            .split_once(['x', 'X', '×'])
            .and_then(|(rows, cols)| Some((rows.trim().parse().ok()?, cols.trim().parse().ok()?)));
        let (rows, cols) = sides.ok_or_else(|| ShapeError::Syntax(text.to_owned()))?;
        Shape::new(rows, cols)
    }
}

/// A place in a grid. The fields count from 0; it displays as players write it, `r1c2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub col: usize,
}

impl Cell {
    /// The cell at this row and column, both counted from 0.
    pub const fn new(row: usize, col: usize) -> Cell {
        Cell { row, col }
    }

    /// The cell that is written as `r1c2`, in either letter case.
    pub(crate) fn parse(text: &str) -> Option<Cell> {
        let (row, col) = text.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let number = |text: &str| text.parse::<u16>().ok()?.checked_sub(1).map(usize::from);
        Some(Cell::new(number(row)?, number(col)?))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row.saturating_add(1), self.col.saturating_add(1))
    }
}

/// A set of cells that holds each digit once. Each kind counts from 0, and displays from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum House {
    /// A row, from the top.
    Row(usize),
    /// A column, from the left.
    Column(usize),
    /// A box, in reading order.
    Box(usize),
    /// A jigsaw region, in the order of their first cells.
    Region(usize),
    /// The long diagonal that falls to the right, as 0, or the one that rises.
    Diagonal(usize),
    /// Any other house that a rule adds, such as a window, in the order of the rules.
    Extra(usize),
}

impl House {
    /// `row`, `column`, `box`, `region`, `diagonal` or `extra`.
    pub const fn kind(self) -> &'static str {
        match self {
            House::Row(_) => "row",
            House::Column(_) => "column",
            House::Box(_) => "box",
            House::Region(_) => "region",
            House::Diagonal(_) => "diagonal",
            House::Extra(_) => "extra",
        }
    }

    /// Its number among the houses of its kind, from 0.
    pub const fn index(self) -> usize {
        let (House::Row(index)
        | House::Column(index)
        | House::Box(index)
        | House::Region(index)
        | House::Diagonal(index)
        | House::Extra(index)) = self;
        index
    }

    /// Whether it holds `cell` in a plain grid of this shape.
    pub fn contains(self, shape: Shape, cell: Cell) -> bool {
        shape.index_of(cell).is_some() && shape.houses_of(cell).contains(&self)
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind(), self.index().saturating_add(1))
    }
}
