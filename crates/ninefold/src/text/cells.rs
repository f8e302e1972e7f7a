//! Puzzles whose cells come apart already, as in the lists and arrays of other languages.

use std::fmt::Display;

use super::ReadError;
use crate::grid::{Cell, Grid, GridError, Shape, parse_classic};

fn unreadable(cause: impl Display) -> ReadError {
    ReadError::Other(cause.to_string())
}

/// The error for a null in a column of puzzles.
pub fn missing() -> ReadError {
    unreadable("the puzzle is missing")
}

/// The grid of some cells, or else the first whose `value` is neither a digit nor a blank.
pub fn grid_of<C: Copy>(
    shape: Shape,
    cells: impl IntoIterator<Item = C>,
    value: impl Fn(C) -> Option<u8>,
    show: impl Fn(C) -> String,
) -> Result<Grid, ReadError> {
    let (size, mut values) = (shape.size(), Vec::with_capacity(shape.cell_count()));
    for cell in cells {
        let Some(value) = value(cell).filter(|&value| usize::from(value) <= size) else {
            let (place, shown) = (Cell::new(values.len() / size, values.len() % size), show(cell));
            return Err(unreadable(format_args!(
                "{place} holds {shown}, which is neither a digit of this grid nor a blank"
            )));
        };
        values.push(value);
    }
    Ok(Grid::from_values(shape, &values)?)
}

/// The cells of some rows, which must make a square: one with boxes, or of the given shape.
pub fn join<C>(
    rows: impl ExactSizeIterator<Item = Vec<C>>,
    given: Option<Shape>,
) -> Result<Vec<C>, ReadError> {
    let shape =
        given.filter(|it| it.size() == rows.len()).map_or_else(|| Shape::of_size(rows.len()), Ok);
    let (expected, mut cells) = (shape?.size(), Vec::new());
    for (row, own) in rows.enumerate() {
        if own.len() != expected {
            return Err(GridError::RowLength { row, found: own.len(), expected }.into());
        }
        cells.extend(own);
    }
    Ok(cells)
}

/// The shape of a grid with so many cells, or the given one if that fits.
pub fn shape_of(cells: usize, given: Option<Shape>) -> Result<Shape, ReadError> {
    let shape = given.or_else(|| Shape::of_size(cells.isqrt()).ok());
    match shape.filter(|shape| shape.cell_count() == cells) {
        Some(shape) => Ok(shape),
        None => Err(unreadable(match given {
            Some(shape) => format!("a grid with boxes of {shape} does not have {cells} cells"),
            None => format!("no grid has {cells} cells"),
        })),
    }
}

/// The grid of a well-formed 9×9 line, quickly. Anything else is for [`parse`](super::parse).
#[inline(always)]
pub fn classic_text(text: &[u8], shape: Option<Shape>) -> Option<Grid> {
    parse_classic(text.try_into().ok().filter(|_| shape.is_none())?, b'0')
}

/// The same for numbers. Anything else is for [`grid_of`].
#[inline(always)]
pub fn classic_numbers<T: Copy + TryInto<u8>>(numbers: &[T; 81]) -> Option<Grid> {
    let values: [u8; 81] = std::array::from_fn(|cell| narrow(&numbers[cell]));
    Grid::from_values(Shape::CLASSIC, &values).ok()
}

/// A number as a cell's value. One that no byte holds becomes one that no grid does.
#[inline(always)]
pub fn narrow<T: Copy + TryInto<u8>>(&number: &T) -> u8 {
    number.try_into().unwrap_or(u8::MAX)
}

/// Appends a grid to an array's values. All must have one `shape`: if none is given, the usual one.
pub fn append(values: &mut Vec<u8>, grid: &Grid, shape: &mut Option<Shape>) -> Result<(), String> {
    *shape = shape.or(Shape::of_size(grid.shape().size()).ok());
    if let Some(shape) = shape.filter(|&shape| shape != grid.shape()) {
        return Err(format!("its boxes are {}, and those of the array {shape}", grid.shape()));
    }
    values.extend_from_slice(grid.values());
    Ok(())
}
