//! One puzzle from any of its forms in Python, and a grid back into the same form.

use ninefold::text::{Symbols, parse, write_line};
use ninefold::{AsPuzzle, Digit, Fault, Grid, GridError, Puzzle, Shape, Verdict};
use numpy::prelude::*;
use numpy::{PyArray1, PyUntypedArray};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyList, PyString, PyTuple};

use crate::rows::with_array;

pub type Object<'py> = Bound<'py, PyAny>;

fn unreadable(cause: impl std::fmt::Display) -> Fault {
    Fault::judged(Verdict::Unreadable, cause)
}

pub fn not_a_digit(shape: Shape, index: usize, shown: impl std::fmt::Display) -> Fault {
    let cell = ninefold::Cell::new(index / shape.size(), index % shape.size());
    unreadable(format_args!(
        "{cell} holds {shown}, which is neither a digit of this grid nor a blank"
    ))
}

/// The shape of a grid with so many cells, or the given one if that fits.
pub fn shape_of(cells: usize, given: Option<Shape>) -> Result<Shape, Fault> {
    let shape = given.or_else(|| Shape::of_size(cells.isqrt()).ok());
    match shape.filter(|shape| shape.cell_count() == cells) {
        Some(shape) => Ok(shape),
        None => Err(unreadable(match given {
            Some(shape) => format!("a grid with boxes of {shape} does not have {cells} cells"),
            None => format!("no grid has {cells} cells"),
        })),
    }
}

/// The items of a list, a tuple, or anything that NumPy can take as an array.
fn items<'py>(object: &Object<'py>) -> Option<Vec<Object<'py>>> {
    if let Ok(list) = object.cast::<PyList>() {
        return Some(list.iter().collect());
    } else if let Ok(tuple) = object.cast::<PyTuple>() {
        return Some(tuple.iter().collect());
    } else if object.is_instance_of::<PyString>() || object.is_instance_of::<pyo3::types::PyInt>() {
        return None;
    }
    let py = object.py();
    object.getattr_opt(intern!(py, "__array__")).ok()??;
    let list = py
        .import("numpy")
        .and_then(|numpy| numpy.call_method1("asarray", (object,))?.call_method0("tolist"))
        .ok()?;
    Some(list.cast::<PyList>().ok()?.iter().collect())
}

/// A board's cells in reading order, and whether they came in rows.
fn cells<'py>(board: &Object<'py>) -> Result<(Vec<Object<'py>>, bool), Fault> {
    let kind = || board.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    let outer = items(board).ok_or_else(|| {
        unreadable(format_args!("a puzzle is text, a list or an array, not {}", kind()))
    })?;
    if outer.first().and_then(items).is_none() {
        return Ok((outer, false));
    }
    let (expected, mut cells) = (Shape::of_size(outer.len())?.size(), Vec::new());
    for (row, own) in outer.iter().map(|row| items(row).unwrap_or_default()).enumerate() {
        if own.len() != expected {
            return Err(GridError::RowLength { row, found: own.len(), expected }.into());
        }
        cells.extend(own);
    }
    Ok((cells, true))
}

fn value(cell: &Object<'_>) -> Option<u8> {
    match cell.cast::<PyString>().ok().map(|text| text.extract::<char>()) {
        Some(Ok('.' | '0')) => Some(0),
        Some(symbol) => Digit::from_symbol(symbol.ok()?).map(Digit::get),
        None => cell.extract().ok().filter(|_| !cell.is_instance_of::<PyBool>()),
    }
}

pub fn read(object: &Object<'_>, shape: Option<Shape>) -> Result<(Puzzle, Symbols), Fault> {
    if let Ok(text) = object.cast::<PyString>() {
        return Ok(parse(text.to_string_lossy().as_bytes(), shape)?);
    } else if let Ok(bytes) = object.cast::<PyBytes>() {
        return Ok(parse(bytes.as_bytes(), shape)?);
    }
    // What a mask hides is a blank.
    if object.is_instance_of::<PyUntypedArray>()
        && !object.is_exact_instance_of::<PyUntypedArray>()
        && let Ok(filled) = object.call_method1("filled", (0,))
    {
        return read(&filled, shape);
    }
    // An array that this cannot read goes on to get the errors of a list.
    if object.is_instance_of::<PyUntypedArray>()
        && let Some(Ok(row)) = with_array(object, shape, true, |rows, _| Ok(rows.read(0)))
    {
        return row;
    }
    let (cells, _) = cells(object)?;
    let shape = shape_of(cells.len(), shape)?;
    let values = cells.iter().enumerate().map(|(index, cell)| {
        let shown = || cell.repr().map(|text| text.to_string()).unwrap_or_default();
        value(cell)
            .filter(|&value| usize::from(value) <= shape.size())
            .ok_or_else(|| not_a_digit(shape, index, shown()))
    });
    Ok((
        Puzzle::Clues(Grid::from_values(shape, &values.collect::<Result<Vec<_>, _>>()?)?),
        Symbols::Standard,
    ))
}

/// The line format. `buffer` is room to write it in.
pub fn line<'py>(
    py: Python<'py>,
    puzzle: &impl AsPuzzle,
    symbols: Symbols,
    buffer: &mut Vec<u8>,
) -> PyResult<Object<'py>> {
    buffer.clear();
    write_line(buffer, puzzle.as_puzzle(), symbols);
    Ok(PyString::from_bytes(py, buffer)?.into_any())
}

/// A value as a string or as a number, like `model`.
pub fn cell_like<'py>(model: &Object<'py>, value: u8) -> PyResult<Object<'py>> {
    Ok(match model.is_instance_of::<PyString>() {
        true => Symbols::Standard.spell(Digit::new(value)).into_pyobject(model.py())?.into_any(),
        false => value.into_pyobject(model.py())?.into_any(),
    })
}

/// A grid in the form of `model`, which has been read as a puzzle.
pub fn like<'py>(
    model: &Object<'py>,
    grid: &Grid,
    symbols: Symbols,
    buffer: &mut Vec<u8>,
) -> PyResult<Object<'py>> {
    let py = model.py();
    if model.is_exact_instance_of::<PyString>() {
        return line(py, grid, symbols, buffer);
    } else if model.is_instance_of::<PyString>() {
        return model.get_type().call1((line(py, grid, symbols, buffer)?,));
    } else if model.is_instance_of::<PyBytes>() {
        return line(py, grid, symbols, buffer)?.call_method0("encode");
    }
    if let Ok(array) = model.cast::<PyUntypedArray>()
        && matches!(array.dtype().kind(), b'i' | b'u')
    {
        let values = PyArray1::from_slice(py, grid.values()).reshape(array.shape())?;
        return values.call_method1(intern!(py, "astype"), (array.dtype(),));
    }
    let (models, has_rows) = cells(model).map_err(crate::error::raise)?;
    let cells = models.iter().zip(grid.values()).map(|(model, &value)| cell_like(model, value));
    let cells = cells.collect::<PyResult<Vec<_>>>()?;
    let list = if has_rows {
        PyList::new(py, cells.chunks(grid.shape().size()))?
    } else {
        PyList::new(py, cells)?
    };
    if model.is_instance_of::<PyList>() {
        return Ok(list.into_any());
    } else if model.is_instance_of::<PyTuple>() {
        let freeze = |item: Object<'py>| {
            item.cast::<PyList>().map_or(item.clone(), |row| row.to_tuple().into_any())
        };
        return Ok(PyTuple::new(py, list.iter().map(freeze))?.into_any());
    }
    let numpy = py.import("numpy")?;
    numpy.call_method1("array", (list, numpy.call_method1("asarray", (model,))?.getattr("dtype")?))
}
