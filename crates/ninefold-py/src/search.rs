//! Searches that go on as their items are asked for.

use std::sync::{Mutex, PoisonError};

use ninefold::AsPuzzle;
use ninefold::ask::json;
use ninefold::text::{Record, Symbols};
use pyo3::prelude::*;

use crate::error::{raise, usage};
use crate::form::{Object, like};
use crate::release::Call;
use crate::single::read;

#[pyclass(frozen)]
pub struct Solutions {
    search: Mutex<ninefold::Solutions>,
    call: Call,
    model: Py<PyAny>,
    symbols: Symbols,
}

#[pymethods]
impl Solutions {
    #[new]
    fn new(puzzle: &Object<'_>, shape: Option<&str>, timeout: Option<f64>) -> PyResult<Solutions> {
        let (read, symbols) = read(puzzle, shape)?;
        let call = Call::about(&Record::new(Ok((read.clone(), symbols))), timeout)?;
        // A copy, in case the caller changes the board meanwhile.
        let model = like(puzzle, &read.as_puzzle().givens(), symbols, &mut Vec::new())?.unbind();
        let search = Mutex::new(call.context.solver.solutions(&read));
        Ok(Solutions { search, call, model, symbols })
    }

    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        // `list` asks for one solution after another, and never for signals.
        py.check_signals()?;
        let next = self
            .call
            .run(py, |_| self.search.lock().unwrap_or_else(PoisonError::into_inner).next())?;
        let shaped = |grid| like(self.model.bind(py), &grid, self.symbols, &mut Vec::new());
        next.transpose().map_err(raise)?.map(shaped).transpose()
    }
}

#[pyclass]
pub struct Trace(ninefold::trace::Trace);

#[pymethods]
impl Trace {
    #[new]
    fn new(
        puzzle: &Object<'_>,
        strategy: &str,
        rejections: bool,
        shape: Option<&str>,
    ) -> PyResult<Trace> {
        let events =
            ninefold::trace::trace(&read(puzzle, shape)?.0, strategy.parse().map_err(usage)?);
        Ok(Trace(events.with_rejections(rejections)))
    }

    /// The next events, up to so many.
    fn take(&mut self, count: usize) -> String {
        json(&Vec::from_iter(self.0.by_ref().take(count)))
    }
}
