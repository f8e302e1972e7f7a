//! Many puzzles from one form into another. A bad row fails the call.

use ninefold::text::Options;
use ninefold::text::cells::append;
use ninefold::{AsPuzzle, Fault, Grid};
use numpy::IntoPyArray;
use pyo3::prelude::*;

use crate::error::{from_json, named, raise, usage};
use crate::form::{self, Object};
use crate::guard::Guarded;
use crate::rows::with_rows;

/// The values of the puzzles, which must all be clues of one shape: the given one, or else the usual.
#[pyfunction]
pub fn values_many<'py>(puzzles: &Object<'py>, shape: Option<&str>) -> PyResult<Object<'py>> {
    let mut shape = named(shape)?;
    with_rows(puzzles, shape, |&Guarded { rows, .. }, _| {
        let mut values = Vec::new();
        for index in 0..rows.len() {
            let grid = rows.read(index).and_then(|(puzzle, _)| Grid::try_from(puzzle));
            let grid = grid.map_err(|error| raise_at(index, error.into()))?;
            append(&mut values, &grid, &mut shape)
                .map_err(|it| raise_at(index, Fault::usage(it)))?;
        }
        Ok(values.into_pyarray(puzzles.py()).into_any())
    })
}

/// The puzzles in the line format, each with the rules of the options added.
#[pyfunction]
pub fn lines_many<'py>(puzzles: &Object<'py>, options: &str) -> PyResult<Vec<Object<'py>>> {
    let options: Options = from_json(options)?;
    with_rows(puzzles, options.shape().map_err(usage)?, |&Guarded { rows, .. }, _| {
        let mut buffer = Vec::new();
        let line = |index| {
            let (puzzle, symbols) =
                rows.read(index).map_err(|error| raise_at(index, error.into()))?;
            let puzzle = puzzle.as_puzzle().with_rules(options.rules.iter().cloned());
            let puzzle = puzzle.map_err(|it| raise_at(index, Fault::usage(it)))?;
            form::line(puzzles.py(), &puzzle, symbols, &mut buffer)
        };
        (0..rows.len()).map(line).collect()
    })
}

fn raise_at(index: usize, fault: Fault) -> PyErr {
    raise(fault.at(format_args!("puzzles[{index}]")))
}
