//! Working with the GIL released, while Ctrl-C still works.
//!
//! Python runs signal handlers only on its main thread, and only when asked. So the switch that cancels
//! a search also asks, every so often, on the thread that made the call.

use std::cell::Cell;
use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use ninefold::ask::Context;
use ninefold::text::Record;
use ninefold::{Cancel, Puzzle, Solver};
use pyo3::prelude::*;

use crate::error::raise;

const PERIOD: Duration = Duration::from_millis(50);

#[derive(Clone, Copy)]
enum Role {
    /// One of the library's own threads.
    Helper,
    /// A thread that Python called from, with when it is next to ask, once a search has looked.
    Caller(Option<Instant>),
    /// The same, once its call has an error to raise.
    Failed,
}

thread_local! {
    static ROLE: Cell<Role> = const { Cell::new(Role::Helper) };
    /// What a signal handler raised.
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

fn is_interrupted() -> bool {
    let Role::Caller(due) = ROLE.get() else { return matches!(ROLE.get(), Role::Failed) };
    let now = Instant::now();
    if due.is_some_and(|due| now < due) {
        return false;
    }
    let raised = due.and_then(|_| Python::attach(|py| py.check_signals()).err());
    ROLE.set(Role::Caller(Some(now + PERIOD)));
    raised.map(|error| RAISED.set(Some(error))).is_some()
}

/// Calls the function of `ninefold.progress`, if there is one. What it raises ends the search.
fn tell_progress(share: f64) {
    let Role::Caller(_) = ROLE.get() else { return };
    let tell =
        |py: Python<'_>| py.import("ninefold._progress")?.call_method1("tell", (share,)).map(drop);
    if let Err(error) = Python::attach(tell) {
        RAISED.set(Some(error));
        ROLE.set(Role::Failed);
    }
}

/// The settings of one call.
pub struct Call {
    pub context: Context<'static>,
    pub cancel: Cancel,
}

impl Call {
    /// For work that stays on this thread.
    pub fn new(timeout: Option<f64>) -> PyResult<Call> {
        let cancel = Cancel::polling(is_interrupted);
        let context = Context::timed(Solver::new().cancel_on(&cancel), timeout).map_err(raise)?;
        Ok(Call { context, cancel })
    }

    /// For one record. A variant may be a long search, which gets every core and shows its progress.
    #[inline]
    pub fn about(record: &Record, timeout: Option<f64>) -> PyResult<Call> {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| Context::new(Solver::new().threads(0)).threads());
        let mut call = Call::new(timeout)?;
        if let Ok(Puzzle::Variant(_)) = record.puzzle {
            call.context.solver = call.context.solver.threads(*CORES).on_progress(tell_progress);
        }
        Ok(call)
    }

    /// For so many items of work. One alone is not worth a thread.
    pub fn spread(timeout: Option<f64>, threads: usize, items: u64) -> PyResult<Call> {
        let mut call = Call::new(timeout)?;
        call.context.solver = call.context.solver.threads(if items > 1 { threads } else { 1 });
        Ok(call)
    }

    /// Runs work that stays on this thread.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Context<'_>) -> T + Send,
    ) -> PyResult<T> {
        ROLE.set(Role::Caller(None));
        let result = py.detach(|| work(&self.context));
        RAISED.take().map_or(Ok(result), Err)
    }

    /// Runs work that may spread over threads. This one then only waits, since it could not
    /// ask for signals while it waited for another to finish.
    pub fn run_spread<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Context<'_>) -> T + Send,
    ) -> PyResult<T> {
        if self.context.threads() == 1 {
            return self.run(py, work);
        }
        let result = self.run(py, |context| {
            let (sender, done) = mpsc::channel();
            thread::scope(|scope| {
                thread::Builder::new()
                    .spawn_scoped(scope, move || sender.send(work(context)).is_ok())?;
                loop {
                    self.cancel.is_cancelled();
                    match done.recv_timeout(PERIOD) {
                        Err(RecvTimeoutError::Timeout) => {}
                        result => return result.map_err(std::io::Error::other),
                    }
                }
            })
        });
        Ok(result??)
    }
}
