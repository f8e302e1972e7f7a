//! The puzzles of a batch, in a form that any thread can read with no GIL and no copy.

use std::fmt::Display;
use std::ops::Range;

use ninefold::text::cells::{classic_numbers, classic_text, grid_of, narrow, shape_of};
use ninefold::text::{ReadError, Record, Symbols, parse};
use ninefold::{Fault, Grid, Puzzle, PuzzleRef, Shape};
use numpy::ndarray::{ArrayViewD, Axis};
use numpy::{Element, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::arrow::{Column, ColumnRows};
use crate::error::{raise, wrong_type};
use crate::form::{self, Object};
use crate::guard::Guarded;

pub type Row = Result<(Puzzle, Symbols), ReadError>;

pub trait Rows: Sync {
    fn len(&self) -> usize;

    fn read(&self, index: usize) -> Row;

    /// A well-formed 9×9 grid, with less to move about than a [`Row`].
    fn read_quickly(&self, index: usize) -> Option<Grid>;

    #[inline(always)]
    fn record(&self, index: usize) -> Record {
        match self.read_quickly(index) {
            Some(grid) => Record::new(Ok((Puzzle::Clues(grid), Symbols::Standard))),
            None => Record::new(self.read(index)),
        }
    }

    /// The loop is here so that it is compiled for each kind of rows.
    fn records(&self, block: Range<usize>) -> Vec<Record> {
        block.map(|index| self.record(index)).collect()
    }
}

/// Where the puzzles came from, which is the form that their solutions take.
pub enum Origin<'a, 'py> {
    Array(Shape),
    /// Anything else, with what puts a grid into the form of a row. That is given room to write in.
    List(&'a Like<'a, 'py>),
}

type Like<'a, 'py> =
    dyn Fn(usize, PuzzleRef<'_>, Symbols, &mut Vec<u8>) -> PyResult<Object<'py>> + 'a;

/// Calls `work` with the puzzles of a tuple, of a column, or of an array of integers with a puzzle on
/// its first axis.
pub fn with_rows<'py, T>(
    puzzles: &Object<'py>,
    shape: Option<Shape>,
    work: impl FnOnce(&Guarded<'_>, Origin<'_, 'py>) -> PyResult<T>,
) -> PyResult<T> {
    let work = |rows: Guarded<'_>, origin: Origin<'_, 'py>| {
        let result = work(&rows, origin)?;
        rows.check().map(|()| result).map_err(raise)
    };
    // A tuple cannot change, so its items can be borrowed.
    if let Ok(tuple) = puzzles.cast::<PyTuple>() {
        let objects = Vec::from_iter(tuple.iter_borrowed());
        let mut items = Vec::with_capacity(objects.len());
        for object in &objects {
            items.push(match Object::cast::<PyString>(object).map(|text| text.to_str()) {
                Ok(Ok(text)) => Item::Text(text),
                _ => Item::Read(Box::new(form::read(object, shape)?)),
            });
        }
        return work(
            Guarded::fixed(&Items { items, shape }),
            Origin::List(&|row, grid, symbols, buffer| {
                form::like(&objects[row], &grid, symbols, buffer)
            }),
        );
    }
    if let Ok(column) = puzzles.cast::<Column>() {
        let (py, column) = (puzzles.py(), column.get());
        return work(
            Guarded::shared(&ColumnRows(column, shape)),
            Origin::List(&|_, grid, symbols, buffer| column.like(py, grid, symbols, buffer)),
        );
    }
    with_array(puzzles, shape, false, |rows, shape| {
        work(Guarded::shared(rows), Origin::Array(shape))
    })
    .unwrap_or_else(|| Err(wrong_type("the array must hold integers")))
}

/// The same, if it is an array of integers. With `is_one`, the whole array is one puzzle.
pub fn with_array<T>(
    array: &Object<'_>,
    shape: Option<Shape>,
    is_one: bool,
    work: impl FnOnce(&dyn Rows, Shape) -> PyResult<T>,
) -> Option<PyResult<T>> {
    macro_rules! try_each {
        ($($integer:ty)*) => {$(
            if let Ok(array) = array.cast::<PyArrayDyn<$integer>>() {
                let borrowed = array.try_readonly().ok()?;
                let view = if is_one { borrowed.as_array().insert_axis(Axis(0)) } else { borrowed.as_array() };
                let numbers = Numbers::new(view, shape).map_err(raise);
                return Some(numbers.and_then(|numbers| work(&numbers, numbers.shape)));
            }
        )*};
    }
    try_each!(u8 i64 i32 i8 i16 u16 u32 u64);
    None
}

enum Item<'a> {
    Text(&'a str),
    Read(Box<Row>),
}

struct Items<'a> {
    items: Vec<Item<'a>>,
    shape: Option<Shape>,
}

impl Rows for Items<'_> {
    fn len(&self) -> usize {
        self.items.len()
    }

    #[inline(always)]
    fn read_quickly(&self, index: usize) -> Option<Grid> {
        let Item::Text(text) = self.items[index] else { return None };
        classic_text(text.as_bytes(), self.shape)
    }

    fn read(&self, index: usize) -> Row {
        match &self.items[index] {
            Item::Text(text) => parse(text.as_bytes(), self.shape),
            Item::Read(row) => Row::clone(row),
        }
    }
}

struct Numbers<'a, T> {
    view: ArrayViewD<'a, T>,
    /// The same, if it is all in reading order.
    flat: Option<&'a [T]>,
    shape: Shape,
}

impl<'a, T> Numbers<'a, T> {
    fn new(view: ArrayViewD<'a, T>, shape: Option<Shape>) -> Result<Self, Fault> {
        let cells = match *view.shape() {
            [_, cells] => cells,
            [_, rows, cols] if rows == cols => rows * cols,
            ref other => {
                let wanted = "(n, 81), (n, 9, 9), or the like for another size";
                return Err(Fault::usage(format_args!(
                    "the array's shape is {other:?}, not {wanted}"
                )));
            }
        };
        Ok(Numbers { shape: shape_of(cells, shape)?, flat: view.to_slice(), view })
    }
}

impl<T: Element + Copy + Display + TryInto<u8>> Rows for Numbers<'_, T> {
    fn len(&self) -> usize {
        self.view.len_of(Axis(0))
    }

    #[inline(always)]
    fn read_quickly(&self, index: usize) -> Option<Grid> {
        let numbers =
            self.flat.filter(|_| self.shape == Shape::CLASSIC)?.as_chunks::<81>().0.get(index)?;
        classic_numbers(numbers)
    }

    fn read(&self, index: usize) -> Row {
        let row = || self.view.index_axis(Axis(0), index);
        let cells = self.shape.cell_count();
        let mut values = Vec::with_capacity(cells);
        match self.flat {
            Some(flat) => values.extend(flat[index * cells..][..cells].iter().map(narrow)),
            // `for_each` is much the quickest way through an array of any layout.
            None => row().iter().for_each(|number| values.push(narrow(number))),
        }
        let grid = Grid::from_values(self.shape, &values)
            .or_else(|_| grid_of(self.shape, row(), |it| Some(narrow(it)), T::to_string))?;
        Ok((Puzzle::Clues(grid), Symbols::Standard))
    }
}
