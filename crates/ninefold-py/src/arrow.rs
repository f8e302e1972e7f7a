//! Columns of PyArrow, Polars and pandas, read where they lie, with no Python object for a row.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi};
use arrow_array::ffi_stream::{ArrayStreamReader, FFI_ArrowArrayStream};
use arrow_array::{
    Array, ArrayReader, ArrayRef, downcast_dictionary_array, downcast_integer_array, make_array,
};
use arrow_schema::DataType;
use ninefold::text::cells::{classic_numbers, classic_text, grid_of, join, missing, shape_of};
use ninefold::text::{Symbols, parse};
use ninefold::{Grid, Puzzle, PuzzleRef, Shape};
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyList};

use crate::error::{usage, wrong_type};
use crate::form::{self, Object};
use crate::rows::{Row, Rows};

/// What each row of a column is.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Text,
    Bytes,
    /// A list of integers.
    Cells,
    /// A list of those.
    Rows,
}

impl Form {
    fn of(kind: &DataType) -> Option<Form> {
        use DataType::*;
        match kind {
            Utf8 | LargeUtf8 | Utf8View => Some(Form::Text),
            // Polars exports a column of Python objects as their addresses, which are narrower.
            Binary | LargeBinary | BinaryView | FixedSizeBinary(16..) => Some(Form::Bytes),
            Dictionary(_, values) => Form::of(values).filter(|form| form.is_text()),
            List(item) | LargeList(item) | FixedSizeList(item, _) => match item.data_type() {
                item if item.is_integer() => Some(Form::Cells),
                item => (Form::of(item)? == Form::Cells).then_some(Form::Rows),
            },
            _ => None,
        }
    }

    fn is_text(self) -> bool {
        matches!(self, Form::Text | Form::Bytes)
    }
}

/// Some rows of a column.
#[pyclass(frozen)]
pub struct Column {
    /// Each with the number of its first row.
    chunks: Arc<[(usize, ArrayRef)]>,
    rows: Range<usize>,
    form: Form,
}

/// Takes a column by Arrow's PyCapsule interface. One of a rarer type is left to be read item by item.
#[pyfunction]
pub fn column(source: &Object<'_>) -> PyResult<Option<Column>> {
    let (kind, chunks): (_, Box<dyn Iterator<Item = _>>) =
        if let Some(export) = source.getattr_opt("__arrow_c_stream__")? {
            let Ok(reader) = ArrayStreamReader::try_new(take_stream(export)?) else {
                return Ok(None);
            };
            (reader.field().data_type().clone(), Box::new(reader))
        } else if let Some(export) = source.getattr_opt("__arrow_c_array__")?
            && let Some(array) = take_array(export)?
        {
            (array.data_type().clone(), Box::new(std::iter::once(Ok(array))))
        } else {
            return Ok(None);
        };
    if let DataType::Struct(_) = kind {
        return Err(wrong_type("this table is not a grid to a row: pass its column of puzzles"));
    }
    let Some(form) = Form::of(&kind) else { return Ok(None) };
    let (mut placed, mut rows) = (Vec::new(), 0);
    for chunk in chunks {
        let (start, chunk) = (rows, chunk.map_err(usage)?);
        rows += chunk.len();
        placed.push((start, chunk));
    }
    Ok(Some(Column { chunks: placed.into(), rows: 0..rows, form }))
}

#[expect(unsafe_code, reason = "Arrow's interface is in C")]
fn take_stream(export: Object<'_>) -> PyResult<FFI_ArrowArrayStream> {
    let capsule = export.call0()?.cast_into::<PyCapsule>()?;
    let stream = capsule.pointer_checked(Some(c"arrow_array_stream"))?;
    // SAFETY: a capsule of this name holds a stream, and this one is alive and ours alone. The stream
    // is moved out, and marked there as released.
    Ok(unsafe { FFI_ArrowArrayStream::from_raw(stream.cast().as_ptr()) })
}

#[expect(unsafe_code, reason = "Arrow's interface is in C")]
fn take_array(export: Object<'_>) -> PyResult<Option<ArrayRef>> {
    let capsules: (Bound<'_, PyCapsule>, Bound<'_, PyCapsule>) = export.call0()?.extract()?;
    let schema = capsules.0.pointer_checked(Some(c"arrow_schema"))?.cast::<FFI_ArrowSchema>();
    let array = capsules.1.pointer_checked(Some(c"arrow_array"))?.cast::<FFI_ArrowArray>();
    // SAFETY: capsules of these names hold an array and its schema, and these are alive and ours
    // alone. The array is moved out, and marked there as released.
    let data = unsafe { from_ffi(FFI_ArrowArray::from_raw(array.as_ptr()), schema.as_ref()) };
    Ok(data.ok().map(make_array))
}

#[pymethods]
impl Column {
    fn __len__(&self) -> usize {
        self.rows.len()
    }

    /// Up to so many rows, from `start` on.
    fn block(&self, start: usize, count: usize) -> Column {
        let start = self.rows.start.saturating_add(start).min(self.rows.end);
        let rows = start..start.saturating_add(count).min(self.rows.end);
        Column { chunks: self.chunks.clone(), rows, form: self.form }
    }
}

impl Column {
    /// A grid as Python would be given a row of this column.
    pub fn like<'py>(
        &self,
        py: Python<'py>,
        puzzle: PuzzleRef<'_>,
        symbols: Symbols,
        buffer: &mut Vec<u8>,
    ) -> PyResult<Object<'py>> {
        let list = |values: &[u8]| PyList::new(py, values).map(Bound::into_any);
        match self.form {
            Form::Text => form::line(py, &puzzle, symbols, buffer),
            Form::Bytes => form::line(py, &puzzle, symbols, buffer)?.call_method0("encode"),
            Form::Cells => list(puzzle.givens().values()),
            Form::Rows => {
                let grid = puzzle.givens();
                let rows = grid.values().chunks(grid.shape().size()).map(list);
                Ok(PyList::new(py, rows.collect::<PyResult<Vec<_>>>()?)?.into_any())
            }
        }
    }

    /// The chunk that has a row, and the row's place in it.
    fn find(&self, index: usize) -> (&dyn Array, usize) {
        let row = self.rows.start + index;
        let (start, chunk) = &self.chunks[self.chunks.partition_point(|it| it.0 <= row) - 1];
        (chunk.as_ref(), row - start)
    }
}

/// A column's puzzles, with the shape of their boxes if that is given.
pub struct ColumnRows<'a>(pub &'a Column, pub Option<Shape>);

impl Rows for ColumnRows<'_> {
    fn len(&self) -> usize {
        self.0.rows.len()
    }

    #[inline(always)]
    fn read_quickly(&self, index: usize) -> Option<Grid> {
        let (chunk, place) = self.0.find(index);
        if self.0.form.is_text() {
            return classic_text(text(chunk, place)?, self.1);
        }
        let (cells, span) = list(chunk, place).filter(|_| self.1.is_none())?;
        if cells.null_count() > 0 && span.clone().any(|cell| cells.is_null(cell)) {
            return None;
        }
        downcast_integer_array! {
            cells => classic_numbers(cells.values()[span].try_into().ok()?),
            _ => None
        }
    }

    fn read(&self, index: usize) -> Row {
        let (chunk, place) = self.0.find(index);
        if self.0.form.is_text() {
            return parse(text(chunk, place).ok_or_else(missing)?, self.1);
        }
        let (items, span) = list(chunk, place).ok_or_else(missing)?;
        let cells = match self.0.form {
            Form::Rows => {
                join(span.map(|row| list(items, row).map_or(Vec::new(), numbers)), self.1)?
            }
            _ => numbers((items, span)),
        };
        let value = |cell: &Number| u8::try_from(cell.0?).ok();
        let grid = grid_of(shape_of(cells.len(), self.1)?, &cells, value, Number::to_string)?;
        Ok((Puzzle::Clues(grid), Symbols::Standard))
    }
}

/// The bytes of a row, unless it is null.
fn text(array: &dyn Array, index: usize) -> Option<&[u8]> {
    if array.is_null(index) {
        return None;
    }
    downcast_dictionary_array! {
        array => text(array.values().as_ref(), array.key(index)?),
        DataType::Utf8 => Some(array.as_string::<i32>().value(index).as_bytes()),
        DataType::LargeUtf8 => Some(array.as_string::<i64>().value(index).as_bytes()),
        DataType::Utf8View => Some(array.as_string_view().value(index).as_bytes()),
        DataType::Binary => Some(array.as_binary::<i32>().value(index)),
        DataType::LargeBinary => Some(array.as_binary::<i64>().value(index)),
        DataType::BinaryView => Some(array.as_binary_view().value(index)),
        _ => Some(array.as_fixed_size_binary().value(index))
    }
}

/// The array that has the items of a row, and their places in it, unless the row is null.
fn list(array: &dyn Array, index: usize) -> Option<(&dyn Array, Range<usize>)> {
    if array.is_null(index) {
        return None;
    }
    let (items, [start, end]) = if let Some(lists) = array.as_list_opt::<i32>() {
        (lists.values(), [index, index + 1].map(|it| lists.value_offsets()[it] as usize))
    } else if let Some(lists) = array.as_list_opt::<i64>() {
        (lists.values(), [index, index + 1].map(|it| lists.value_offsets()[it] as usize))
    } else {
        let lists = array.as_fixed_size_list();
        (lists.values(), [index, index + 1].map(|it| it * lists.value_length() as usize))
    };
    Some((items.as_ref(), start..end))
}

/// An integer of any type, or a null.
struct Number(Option<i128>);

impl Display for Number {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0 {
            Some(number) => number.fmt(out),
            None => out.write_str("null"),
        }
    }
}

fn numbers((cells, span): (&dyn Array, Range<usize>)) -> Vec<Number> {
    downcast_integer_array! {
        cells => span.map(|it| Number(cells.is_valid(it).then(|| cells.value(it).into()))).collect(),
        other => unreachable!("a column of lists of {other} has no form")
    }
}
