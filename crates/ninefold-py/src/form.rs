//! One puzzle from any of its forms in Python, and a grid back into the same form.

use ninefold::text::cells::{grid_of, join, missing, shape_of};
use ninefold::text::{ReadError, Symbols, parse, write_line};
use ninefold::{AsPuzzle, Digit, Puzzle, Shape};
use numpy::prelude::*;
use numpy::{PyArray1, PyUntypedArray};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyList, PyString, PyTuple};

use crate::error::{raise, wrong_type};
use crate::rows::{Row, with_array};

pub type Object<'py> = Bound<'py, PyAny>;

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

/// The cells of a board with these items, in reading order, and whether they came in rows.
fn cells(
    outer: Vec<Object<'_>>,
    shape: Option<Shape>,
) -> Result<(Vec<Object<'_>>, bool), ReadError> {
    if outer.first().and_then(items).is_none() {
        return Ok((outer, false));
    }
    Ok((join(outer.iter().map(|row| items(row).unwrap_or_default()), shape)?, true))
}

fn type_name(object: &Object<'_>) -> String {
    object.get_type().name().map(|name| name.to_string()).unwrap_or_default()
}

/// Whether it is what a column has in place of a value: `None`, NaN, or one of pandas's own.
fn is_missing(object: &Object<'_>) -> bool {
    object.is_none()
        || ["NAType", "NaTType"].contains(&type_name(object).as_str())
        || object.extract().is_ok_and(f64::is_nan)
}

/// What a scalar of Arrow's holds.
fn unwrap<'py>(object: &Object<'py>) -> PyResult<Option<Object<'py>>> {
    if object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>() {
        return Ok(None);
    }
    object.getattr_opt(intern!(object.py(), "as_py"))?.map(|unwrap| unwrap.call0()).transpose()
}

fn integer(cell: &Object<'_>) -> Option<i64> {
    cell.extract().ok().filter(|_| !cell.is_instance_of::<PyBool>())
}

fn value(cell: &Object<'_>) -> Option<u8> {
    match cell.cast::<PyString>().ok().map(|text| text.extract::<char>()) {
        Some(Ok('.' | '0')) => Some(0),
        Some(symbol) => Digit::from_symbol(symbol.ok()?).map(Digit::get),
        None => integer(cell)?.try_into().ok(),
    }
}

/// A damaged or missing puzzle is a fault of its own row. A wrong type is a fault of the whole call.
pub fn read(object: &Object<'_>, shape: Option<Shape>) -> PyResult<Row> {
    if let Ok(text) = object.cast::<PyString>() {
        return Ok(parse(text.to_string_lossy().as_bytes(), shape));
    } else if let Ok(bytes) = object.cast::<PyBytes>() {
        return Ok(parse(bytes.as_bytes(), shape));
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
        return Ok(row);
    }
    if let Some(held) = unwrap(object)? {
        return read(&held, shape);
    }
    let cells = match items(object).map(|outer| cells(outer, shape)) {
        Some(Ok((cells, _))) => cells,
        Some(Err(error)) => return Ok(Err(error)),
        None if is_missing(object) => return Ok(Err(missing())),
        None => {
            let kind = type_name(object);
            return Err(wrong_type(format_args!(
                "a puzzle is text, a list or an array, not {kind}"
            )));
        }
    };
    let show = |cell: &Object<'_>| cell.repr().map(|text| text.to_string()).unwrap_or_default();
    let grid = shape_of(cells.len(), shape).and_then(|shape| grid_of(shape, &cells, value, show));
    // One odd cell is damage. A board of nothing else, such as floats, is the caller's mistake.
    if grid.is_err()
        && !cells.iter().any(|cell| cell.is_instance_of::<PyString>() || integer(cell).is_some())
        && let Some(kind) = cells.iter().find(|cell| !is_missing(cell)).map(type_name)
    {
        return Err(wrong_type(format_args!("a cell is an integer or a character, not {kind}")));
    }
    Ok(grid.map(|grid| (Puzzle::Clues(grid), Symbols::Standard)))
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
    grid: &impl AsPuzzle,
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
    if let Some(held) = unwrap(model)? {
        return like(&held, grid, symbols, buffer);
    }
    // Only text can have had rules.
    let grid = grid.as_puzzle().givens();
    if let Ok(array) = model.cast::<PyUntypedArray>()
        && matches!(array.dtype().kind(), b'i' | b'u')
    {
        let values = PyArray1::from_slice(py, grid.values()).reshape(array.shape())?;
        return values.call_method1(intern!(py, "astype"), (array.dtype(),));
    }
    let (models, has_rows) =
        cells(items(model).unwrap_or_default(), Some(grid.shape())).map_err(raise)?;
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
