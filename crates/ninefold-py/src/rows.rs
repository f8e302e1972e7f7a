//! The puzzles of a batch, in a form that any thread can read with no GIL and no copy.

use std::fmt::Display;
use std::ops::Range;

use ninefold::text::{Symbols, parse, parse_classic};
use ninefold::{Fault, Grid, Puzzle, Shape};
use numpy::ndarray::{ArrayViewD, Axis};
use numpy::{Element, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::error::{raise, usage};
use crate::form::{self, Object, not_a_digit, shape_of};

pub type Row = Result<(Puzzle, Symbols), Fault>;

pub trait Rows: Sync {
    fn len(&self) -> usize;

    fn read(&self, index: usize) -> Row;

    /// A well-formed 9×9 grid, with less to move about than a [`Row`].
    fn read_quickly(&self, index: usize) -> Option<Grid>;

    /// The puzzles of a block that can be read, and the place and symbols of each.
    fn read_block(&self, block: Range<usize>) -> (Vec<Puzzle>, Vec<(usize, Symbols)>) {
        let (mut puzzles, mut places) =
            (Vec::with_capacity(block.len()), Vec::with_capacity(block.len()));
        for index in block {
            if let Some(grid) = self.read_quickly(index) {
                puzzles.push(Puzzle::Clues(grid));
                places.push((index, Symbols::Standard));
            } else if let Ok((puzzle, symbols)) = self.read(index) {
                puzzles.push(puzzle);
                places.push((index, symbols));
            }
        }
        (puzzles, places)
    }
}

/// Where the puzzles came from, which is the form that their solutions take.
pub enum Origin<'a, 'py> {
    Array(Shape),
    List(&'a [Borrowed<'a, 'py, PyAny>]),
}

/// Calls `work` with the puzzles of a tuple, or of an array of integers with a puzzle on its first axis.
pub fn with_rows<'py, T>(
    puzzles: &Object<'py>,
    shape: Option<Shape>,
    work: impl FnOnce(&dyn Rows, Origin<'_, 'py>) -> PyResult<T>,
) -> PyResult<T> {
    // A tuple cannot change, so its items can be borrowed.
    if let Ok(tuple) = puzzles.cast::<PyTuple>() {
        let objects = Vec::from_iter(tuple.iter_borrowed());
        let items = objects.iter().map(|object| {
            match Object::cast::<PyString>(object).map(|text| text.to_str()) {
                Ok(Ok(text)) => Item::Text(text),
                _ => Item::Read(Box::new(form::read(object, shape))),
            }
        });
        return work(&Items { items: items.collect(), shape }, Origin::List(&objects));
    }
    with_array(puzzles, shape, false, |rows, shape| work(rows, Origin::Array(shape)))
        .unwrap_or_else(|| Err(usage("the array must hold integers")))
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
        parse_classic(text.as_bytes().try_into().ok().filter(|_| self.shape.is_none())?, b'0')
    }

    fn read(&self, index: usize) -> Row {
        match &self.items[index] {
            Item::Text(text) => Ok(parse(text.as_bytes(), self.shape)?),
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
        Grid::from_values(
            Shape::CLASSIC,
            &std::array::from_fn::<_, 81, _>(|cell| narrow(&numbers[cell])),
        )
        .ok()
    }

    fn read(&self, index: usize) -> Row {
        let row = || self.view.index_axis(Axis(0), index);
        let mut values = Vec::with_capacity(self.shape.cell_count());
        row().iter().for_each(|number| values.push(narrow(number)));
        let grid = Grid::from_values(self.shape, &values);
        let grid = grid.map_err(|error| {
            let culprit = row()
                .iter()
                .copied()
                .enumerate()
                .find(|(_, number)| usize::from(narrow(number)) > self.shape.size());
            culprit.map_or(error.into(), |(place, number)| not_a_digit(self.shape, place, number))
        });
        Ok((Puzzle::Clues(grid?), Symbols::Standard))
    }
}

/// A number that no byte holds becomes one that no grid does.
fn narrow<T: Copy + TryInto<u8>>(&number: &T) -> u8 {
    number.try_into().unwrap_or(u8::MAX)
}
