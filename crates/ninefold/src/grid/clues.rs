//! A grid of digits and blanks.

use super::{Cell, Digit, Shape, ShapeError};

/// The values of a 9×9 grid in reading order: 0 for a blank, else 1 to 9.
pub(crate) type Cells = [u8; 81];

/// A grid of digits and blanks: a puzzle's clues, or a solution.
///
/// Every digit fits the grid's size, but the digits may conflict: see [`Grid::conflict`].
/// It parses from, and displays as, the line format.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid(Storage);

/// A grid up to 9×9 needs no allocation, so a batch of them is one block of memory.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Storage {
    Classic(Inline),
    /// The bytes after its cells are 0.
    Small(Shape, [u8; SMALL]),
    Large(Shape, Box<[u8]>),
}

/// The cells of an 8×8.
const SMALL: usize = 64;

/// The cells, then a byte with spare values in which the enums around them keep their tags. With a
/// tag in front, a grid would be written at one alignment and moved at another, which stalls the CPU.
/// The alignment leaves no room for one there.
#[derive(Clone, PartialEq, Eq, Hash)]
#[repr(C, align(8))]
struct Inline(Cells, bool);

/// Why some values do not make a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// No grid has that many rows.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// Too few or too many values.
    #[error("the grid has {found} cells, not {expected}")]
    CellCount {
        /// The number of values given.
        found: usize,
        /// The number that the shape needs.
        expected: usize,
    },
    /// A row is not as long as the board is tall.
    #[error("row {} has {found} cells, not {expected}", row + 1)]
    RowLength {
        /// The row, from 0.
        row: usize,
        /// Its length.
        found: usize,
        /// The number of rows.
        expected: usize,
    },
    /// A digit is larger than the grid's size.
    #[error("{cell} holds {value}, but the digits of this grid end at {size}")]
    Value {
        /// Where the digit is.
        cell: Cell,
        /// The digit's value.
        value: u8,
        /// The grid's size.
        size: usize,
    },
    /// A character is neither a digit of the grid nor a blank.
    #[error("{cell} holds {symbol:?}, which is neither a digit of this grid nor a blank")]
    Symbol {
        /// Where the character is.
        cell: Cell,
        /// The character.
        symbol: char,
    },
    /// The grid has no such cell.
    #[error("{0} lies outside the grid")]
    Outside(Cell),
}

impl Grid {
    pub(crate) const BLANK: Grid = Grid(Storage::Classic(Inline([0; 81], false)));

    /// A grid of blanks.
    pub fn empty(shape: Shape) -> Grid {
        match shape {
            Shape::CLASSIC => Grid::BLANK,
            _ if shape.cell_count() <= SMALL => Grid(Storage::Small(shape, [0; SMALL])),
            _ => Grid(Storage::Large(shape, vec![0; shape.cell_count()].into())),
        }
    }

    /// The grid with these values in reading order, where 0 is a blank.
    #[inline]
    pub fn from_values(shape: Shape, values: &[u8]) -> Result<Grid, GridError> {
        let (size, expected) = (shape.size(), shape.cell_count());
        if values.len() != expected {
            return Err(GridError::CellCount { found: values.len(), expected });
        }
        // The maximum vectorises; the search for the culprit does not.
        if usize::from(values.iter().fold(0, |most, &value| value.max(most))) > size
            && let Some(index) = values.iter().position(|&value| usize::from(value) > size)
        {
            return Err(GridError::Value {
                cell: shape.cell_at(index),
                value: values[index],
                size,
            });
        }
        Ok(match values.try_into() {
            Ok(cells) => Grid::from_cells(cells),
            Err(_) => {
                let mut grid = Grid::empty(shape);
                grid.values_mut().copy_from_slice(values);
                grid
            }
        })
    }

    /// The caller vouches that no value exceeds 9.
    #[inline]
    pub(crate) fn from_cells(cells: Cells) -> Grid {
        Grid(Storage::Classic(Inline(cells, false)))
    }

    /// The cells of a 9×9 grid, to overwrite. A grid that is moved just after it is made stalls the CPU, which wrote its
    /// last word in pieces. So a batch puts blank ones in their places, and fills them there.
    #[inline(always)]
    pub(crate) fn cells_mut(&mut self) -> Option<&mut Cells> {
        if let Storage::Classic(Inline(cells, _)) = &mut self.0 { Some(cells) } else { None }
    }

    /// The caller vouches that the shape is below 9×9, that the values fit it, and that zeros follow them.
    #[inline]
    pub(crate) fn from_padded(shape: Shape, values: [u8; SMALL]) -> Grid {
        Grid(Storage::Small(shape, values))
    }

    /// The grid's shape.
    #[inline]
    pub fn shape(&self) -> Shape {
        match self.0 {
            Storage::Classic(_) => Shape::CLASSIC,
            Storage::Small(shape, _) | Storage::Large(shape, _) => shape,
        }
    }

    /// The values in reading order, where 0 is a blank.
    #[inline]
    pub fn values(&self) -> &[u8] {
        match &self.0 {
            Storage::Classic(Inline(cells, _)) => cells,
            Storage::Small(shape, values) => &values[..shape.cell_count()],
            Storage::Large(_, values) => values,
        }
    }

    /// The caller vouches that no value it writes exceeds the size.
    pub(crate) fn values_mut(&mut self) -> &mut [u8] {
        match &mut self.0 {
            Storage::Classic(Inline(cells, _)) => cells,
            Storage::Small(shape, values) => &mut values[..shape.cell_count()],
            Storage::Large(_, values) => values,
        }
    }

    /// The values, if the grid is 9×9.
    #[inline]
    pub(crate) fn as_cells(&self) -> Option<&Cells> {
        match &self.0 {
            Storage::Classic(Inline(cells, _)) => Some(cells),
            _ => None,
        }
    }

    /// The digit in `cell`; `None` for a blank, or outside the grid.
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.values()[self.shape().index_of(cell)?])
    }

    /// Writes a digit in `cell`, or blanks it.
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) -> Result<(), GridError> {
        let index = checked_index(self.shape(), cell, digit)?;
        self.values_mut()[index] = digit.map_or(0, Digit::get);
        Ok(())
    }

    /// The filled cells and their digits, in reading order.
    pub fn givens(&self) -> impl Iterator<Item = (Cell, Digit)> + Clone {
        let digits = self.values().iter().map(|&value| Digit::new(value));
        self.shape().cells().zip(digits).filter_map(|(cell, digit)| Some((cell, digit?)))
    }
}

/// The place of `cell` in reading order, if the grid has that cell and room for `largest`.
pub(super) fn checked_index(
    shape: Shape,
    cell: Cell,
    largest: Option<Digit>,
) -> Result<usize, GridError> {
    let index = shape.index_of(cell).ok_or(GridError::Outside(cell))?;
    match largest.map_or(0, Digit::get) {
        value if usize::from(value) <= shape.size() => Ok(index),
        value => Err(GridError::Value { cell, value, size: shape.size() }),
    }
}
