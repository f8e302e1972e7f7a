//! Reading, generating and printing.

use std::fs::File;
use std::path::PathBuf;

use ninefold::print::{Booklet, Entry, PrintError};
use ninefold::text::Reader;
use ninefold::{Fault, Generator, Order, Stopped, parallel};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use crate::batch::encode;
use crate::error::{named, raise, usage};
use crate::form::{self, Object};
use crate::release::Call;
use crate::rows::with_rows;

/// Appends each record to `puzzles` as a `kind`. Returns the place, line and cause of each bad one.
#[pyfunction]
pub fn read(
    path: PathBuf,
    options: &str,
    kind: &Object<'_>,
    puzzles: &Bound<'_, PyList>,
) -> PyResult<Vec<(usize, u64, String)>> {
    let (py, options) = (kind.py(), serde_json::from_str(options).map_err(raise)?);
    let mut reader = Reader::with_options(py.detach(|| File::open(path))?, options);
    let (mut records, mut errors, mut buffer, mut has_more) =
        (Vec::new(), Vec::new(), Vec::new(), true);
    while has_more {
        has_more = py.detach(|| reader.read_some(&mut records))?;
        for record in records.drain(..) {
            puzzles.append(match &record.puzzle {
                Ok(puzzle) => {
                    kind.call1((form::line(py, puzzle, record.symbols, &mut buffer)?,))?
                }
                Err(error) => {
                    errors.push((puzzles.len(), record.line, error.to_string()));
                    kind.call1((ninefold::Verdict::Unreadable.name(),))?
                }
            })?;
        }
        py.check_signals()?;
    }
    Ok(errors)
}

/// The size, and the puzzles, solutions and grades end to end. If the time runs out they are fewer.
#[pyfunction]
pub fn generate<'py>(
    py: Python<'py>,
    order: &str,
    seed: u64,
    numbers: [u64; 2],
    threads: usize,
    timeout: Option<f64>,
) -> PyResult<(usize, [Object<'py>; 3])> {
    let (order, call): (Order, _) =
        (serde_json::from_str(order).map_err(raise)?, Call::new(timeout)?);
    let threads =
        if numbers[1].saturating_sub(numbers[0]) > 1 { parallel::thread_count(threads) } else { 1 };
    let generator = Generator::new(&order, seed)
        .map_err(usage)?
        .with_solver(call.solver.clone().threads(threads));
    let mut made = [const { Vec::<u8>::new() }; 3];
    let _: Result<(), Stopped> = call.run_on(py, threads, |_| {
        generator.stream(numbers[0]..numbers[1], |block| {
            for generated in block {
                made[0].extend_from_slice(generated.puzzle.values());
                made[1].extend_from_slice(generated.solution.values());
                made[2].extend(generated.grade.iter().flat_map(encode));
            }
            Ok(())
        })
    })?;
    Ok((order.shape.size(), made.map(|bytes| bytes.into_pyarray(py).into_any())))
}

#[pyfunction]
pub fn booklet<'py>(
    puzzles: &Object<'py>,
    layout: &str,
    shape: Option<&str>,
    timeout: Option<f64>,
) -> PyResult<Bound<'py, PyBytes>> {
    let booklet: Booklet = serde_json::from_str(layout).map_err(raise)?;
    let pdf = with_rows(puzzles, named(shape)?, |rows, _| {
        if rows.len() > Booklet::MAX_PUZZLES {
            return Err(usage(PrintError::TooMany));
        }
        let call = Call::new(timeout)?;
        call.run(puzzles.py(), |solver| {
            let entries =
                (0..rows.len()).take_while(|_| !call.cancel.is_cancelled()).map(|index| {
                    let entry = rows.read(index).and_then(|(puzzle, symbols)| {
                        Ok(Entry { symbols, ..Entry::new(solver, &puzzle)? })
                    });
                    entry.map_err(|fault| fault.at(format_args!("puzzles[{index}]")))
                });
            booklet.pdf(&entries.collect::<Result<Vec<_>, _>>()?).map_err(Fault::usage)
        })
    });
    Ok(PyBytes::new(puzzles.py(), &pdf?.map_err(raise)?))
}

#[pyfunction]
pub fn svg(
    puzzle: &Object<'_>,
    title: Option<&str>,
    answer: bool,
    shape: Option<&str>,
) -> PyResult<String> {
    let (read, symbols) = crate::single::read(puzzle, shape)?;
    let entry = match answer {
        true => {
            Call::new(None)?.run(puzzle.py(), |solver| Entry::new(solver, &read))?.map_err(raise)?
        }
        false => Entry::unsolved(&read),
    };
    Ok(Entry { symbols, ..entry }.svg(named(title)?.as_ref(), answer))
}
