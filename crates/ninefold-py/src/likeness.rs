//! Equivalent puzzles, and the hunt for rare ones.

use ninefold::ask::{Canonical, Classify, Shuffle, json};
use ninefold::equivalence::{self, Transform};
use ninefold::search::{self, Quarry};
use ninefold::{AsPuzzle, Fault, Stopped};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::batch::{Batch, Table, matrix};
use crate::error::{from_json, raise};
use crate::form::Object;
use crate::release::Call;
use crate::rows::with_rows;

/// The forms. To `extras` it appends an array with a row for each: the four bytes of the number of
/// automorphisms, whether it is transposed, nine rows, nine columns and ten digits.
#[pyfunction]
pub fn canonical_many<'py>(batch: Batch<'py>, extras: &Bound<'py, PyList>) -> Table<'py> {
    let mut rows = Vec::new();
    let table = batch.grids(&Canonical::default(), |_, reply, keep| {
        let mut row = [0_u8; 33];
        if let Ok(equivalence::Canonical { grid, automorphisms, transform, .. }) = reply.answer {
            keep(grid.as_puzzle());
            row[..4].copy_from_slice(&automorphisms.to_le_bytes());
            row[4] = transform.is_transposed().into();
            for (start, list) in
                [(5, transform.rows()), (14, transform.columns()), (23, transform.digits())]
            {
                row[start..][..list.len()].copy_from_slice(list);
            }
        }
        rows.push(row);
    })?;
    extras.append(matrix(extras.py(), rows)?).map(|()| table)
}

/// With `is_one`, the rows are copies of one puzzle.
#[pyfunction]
pub fn shuffle_many(batch: Batch<'_>, seed: u64, is_one: bool) -> Table<'_> {
    let start = batch.start;
    batch.grids(&Shuffle::default(), |index, reply, keep| {
        let Some(puzzle) = reply.puzzle else { return };
        let [place, copy] =
            if is_one { [0, start + index as u64] } else { [start + index as u64, 0] };
        Transform::random(puzzle.shape(), seed, place, copy)
            .puzzle(&puzzle)
            .iter()
            .for_each(|it| keep(it.as_puzzle()));
    })
}

#[pyfunction]
pub fn lot_many(batch: Batch<'_>, seed: u64) -> Table<'_> {
    batch.numbers(&Classify::default(), |_| false, [f64::NAN], |class| [class.lot(seed)])
}

#[pyclass]
#[derive(Default)]
pub struct Classes(equivalence::Classes);

#[pymethods]
impl Classes {
    #[new]
    fn new() -> Classes {
        Classes::default()
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    /// The number of each row's class, or -1.
    fn number_many<'py>(&mut self, batch: Batch<'py>) -> Table<'py> {
        let mut numbers = Vec::new();
        let keep = |_, reply: &ninefold::ask::Reply<'_, Classify>| {
            numbers.push([reply.answer.map_or(-1, |&it| self.0.number(it) as i64)])
        };
        let notes = batch.replies(&Classify::default(), keep)?;
        Ok((matrix(batch.puzzles.py(), numbers)?, notes))
    }
}

#[pyclass]
pub struct Hunt(search::Hunt);

#[pymethods]
impl Hunt {
    #[new]
    fn new(quarry: &str, seed: u64, saved: Option<&str>) -> PyResult<Hunt> {
        let quarry: Quarry = from_json(quarry)?;
        let hunt = saved.map_or_else(
            || search::Hunt::new(&quarry, seed),
            |it| search::Hunt::resume(&quarry, it),
        );
        hunt.map(Hunt).map_err(|error| raise(Fault::usage(error)))
    }

    /// Takes the puzzles of the option `start`, or else of `known`.
    fn add(&mut self, puzzles: &Object<'_>, option: &str) -> PyResult<()> {
        let solver = Call::new(None)?.context.solver;
        with_rows(puzzles, None, |guarded, _| {
            (0..guarded.rows.len()).try_for_each(|index| {
                let taken =
                    guarded.rows.read(index).map_err(Fault::from).and_then(|(puzzle, _)| {
                        Ok(if option == "start" {
                            self.0.start_from(&puzzle, &solver)
                        } else {
                            self.0.know(&puzzle)
                        }?)
                    });
                taken.map_err(|fault| raise(fault.at(format_args!("{option}[{index}]"))))
            })
        })
    }

    /// Searches until a find is ready, and says whether the time was enough.
    fn search(&mut self, py: Python<'_>, threads: usize, timeout: Option<f64>) -> PyResult<bool> {
        let ended: Result<(), Stopped> =
            Call::spread(timeout, threads, 2)?.run_spread(py, |it| self.0.search(&it.solver))?;
        Ok(ended.is_ok())
    }

    fn take_ready(&mut self) -> Option<String> {
        self.0.take_ready().as_ref().map(json)
    }

    fn best(&self) -> Option<String> {
        self.0.best().map(json)
    }

    fn seed(&self) -> u64 {
        self.0.seed()
    }

    fn save(&self) -> String {
        self.0.save()
    }
}
