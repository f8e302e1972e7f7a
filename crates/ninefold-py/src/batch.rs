//! Questions about many puzzles. Each returns its answers, a verdict for each row, and the causes of
//! the first rows that are not well formed.

use std::collections::BTreeMap;
use std::ops::Range;

use ninefold::ask::{self, Answers, Asker, Check, Count, Minimize, Question, Rate, Reply, Solve};
use ninefold::text::Record;
use ninefold::{AsPuzzle, Fault, Puzzle, PuzzleRef, Verdict};
use numpy::{Element, IntoPyArray, PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::error::{named, raise, usage};
use crate::form::Object;
use crate::guard::Guarded;
use crate::release::Call;
use crate::rows::{Origin, with_rows};

pub const MOST_CAUSES: usize = 1000;

/// The code of a row that has no verdict. The others are places in `Verdict::ALL`.
const UNJUDGED: u8 = Verdict::ALL.len() as u8;

pub type Notes<'py> = (Bound<'py, PyArray1<u8>>, BTreeMap<usize, String>);
pub type Table<'py> = PyResult<(Object<'py>, Notes<'py>)>;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Batch<'py> {
    pub puzzles: Object<'py>,
    shape: Option<String>,
    threads: usize,
    timeout: Option<f64>,
    /// The place of its first row in the whole of a batch that comes in pieces.
    pub start: u64,
    /// Answers that are objects go on the end of this, so that a batch in pieces makes one list.
    listed: Bound<'py, PyList>,
}

impl<'py> Batch<'py> {
    /// Hands each row's reply to `keep`, in order. A row is read again if it has a bad verdict, or an
    /// answer that `is_odd`: a row that was half written nearly always gets one.
    fn each<'q, Q: Question>(
        &self,
        guarded: &Guarded<'_>,
        question: &'q Q,
        is_odd: impl Fn(&Q::Answer) -> bool + Sync,
        mut keep: impl FnMut(usize, &Reply<'_, Q>) + Send,
    ) -> PyResult<Notes<'py>> {
        use Verdict::{Invalid, Unreadable, Unsupported};
        let (py, rows) = (self.puzzles.py(), guarded.rows);
        let call = Call::spread(self.timeout, self.threads, rows.len() as u64)?;
        let (mut codes, mut causes, mut taken) = (vec![UNJUDGED; rows.len()], BTreeMap::new(), 0);
        let take = |count: usize| {
            let block = taken..rows.len().min(taken + count);
            taken = block.end;
            Some(block).filter(|block| !block.is_empty() && !call.cancel.is_cancelled())
        };
        let work = |block: Range<usize>, answer: &dyn Fn(Vec<Record>) -> Answers<'q, Q>| {
            let answers = answer(rows.records(block.clone()));
            for (place, reply) in answers.replies().enumerate() {
                if reply.bad_verdict().is_some() || reply.answer.is_ok_and(&is_odd) {
                    guarded.confirm(block.start + place, &answers.records()[place])?;
                }
            }
            // The end of the call looks too. This finds a change that is undone by then.
            if block.len() >= 2048 {
                guarded.check()?;
            }
            Ok((block, answers))
        };
        let deliver = |done: Result<(Range<usize>, Answers<'q, Q>), Fault>| {
            let (block, answers) = done?;
            for (index, reply) in block.zip(answers.replies()) {
                keep(index, &reply);
                let Some(verdict) = reply.verdict() else { continue };
                codes[index] = verdict as u8;
                if matches!(verdict, Unreadable | Invalid | Unsupported)
                    && causes.len() < MOST_CAUSES
                {
                    causes.extend(reply.fault().map(|fault| (index, fault.message)));
                }
            }
            Ok::<(), Fault>(())
        };
        call.run_spread(py, |it| ask::drive(question, it, take, work, deliver))?.map_err(raise)?;
        Ok((codes.into_pyarray(py), causes))
    }

    /// Hands each row's reply to `keep`, in order.
    pub fn replies<Q: Question>(
        &self,
        question: &Q,
        keep: impl FnMut(usize, &Reply<'_, Q>) + Send,
    ) -> PyResult<Notes<'py>> {
        with_rows(&self.puzzles, named(self.shape.as_deref())?, |guarded, _| {
            self.each(guarded, question, |_| false, keep)
        })
    }

    /// The answers, which are grids.
    fn answers<Q: Question<Answer: AsPuzzle>>(&self, question: &Q) -> Table<'py> {
        self.grids(
            question,
            #[inline(always)]
            |_, reply, keep| reply.answer.into_iter().for_each(|it| keep(it.as_puzzle())),
        )
    }

    /// Grids, in the form in which the puzzles came. `make` hands on that of a row, if it has one.
    pub fn grids<Q: Question>(
        &self,
        question: &Q,
        mut make: impl FnMut(usize, &Reply<'_, Q>, &mut dyn FnMut(PuzzleRef<'_>)) + Send,
    ) -> Table<'py> {
        let py = self.puzzles.py();
        with_rows(&self.puzzles, named(self.shape.as_deref())?, |guarded, origin| match origin {
            Origin::Array(shape) => {
                let cells = shape.cell_count();
                let array = PyArray2::<u8>::zeros(py, [guarded.rows.len(), cells], false);
                let mut borrowed = array.try_readwrite()?;
                let values = borrowed.as_slice_mut()?;
                let keep = |index: usize, reply: &Reply<'_, Q>| {
                    make(index, reply, &mut |made| {
                        if let PuzzleRef::Clues(grid) = made {
                            values[index * cells..][..cells].copy_from_slice(grid.values());
                        }
                    });
                };
                let notes = self.each(guarded, question, |_| false, keep)?;
                Ok((array.into_any(), notes))
            }
            Origin::List(like) => {
                let mut grids = Vec::with_capacity(guarded.rows.len());
                let keep = |index: usize, reply: &Reply<'_, Q>| {
                    make(index, reply, &mut |made| {
                        grids.push(Some((Puzzle::from(made), reply.symbols)))
                    });
                    grids.resize(index + 1, None);
                };
                let notes = self.each(guarded, question, |_| false, keep)?;
                let (listed, mut buffer) = (&self.listed, Vec::new());
                for (row, grid) in grids.iter().enumerate() {
                    let grid = grid
                        .as_ref()
                        .map(|(grid, symbols)| like(row, grid.as_puzzle(), *symbols, &mut buffer));
                    listed.append(grid.transpose()?)?;
                }
                Ok((listed.clone().into_any(), notes))
            }
        })
    }

    /// Some numbers for each row, which are `blank` where there is no answer.
    pub fn numbers<Q: Question, N: Element + Copy, const WIDTH: usize>(
        &self,
        question: &Q,
        is_odd: impl Fn(&Q::Answer) -> bool + Sync,
        blank: [N; WIDTH],
        encode: impl Fn(&Q::Answer) -> [N; WIDTH] + Sync,
    ) -> Table<'py> {
        with_rows(&self.puzzles, named(self.shape.as_deref())?, |guarded, _| {
            let mut numbers = Vec::with_capacity(guarded.rows.len());
            let keep = |_, reply: &Reply<'_, Q>| numbers.push(reply.answer.map_or(blank, &encode));
            let notes = self.each(guarded, question, is_odd, keep)?;
            Ok((matrix(self.puzzles.py(), numbers)?, notes))
        })
    }
}

/// Any question: the fields of each answer as JSON, or `None`.
impl<'py> Asker for Batch<'py> {
    type Output = Table<'py>;

    fn ask<Q: Question>(self, question: Q) -> Table<'py> {
        with_rows(&self.puzzles, named(self.shape.as_deref())?, |guarded, _| {
            let mut texts = Vec::with_capacity(guarded.rows.len());
            let keep = |_, reply: &Reply<'_, Q>| texts.push(reply.fields().as_ref().map(ask::json));
            let notes = self.each(guarded, &question, |_| false, keep)?;
            texts.into_iter().try_for_each(|text| self.listed.append(text))?;
            Ok((self.listed.clone().into_any(), notes))
        })
    }
}

#[pyfunction]
pub fn ask_many<'py>(batch: Batch<'py>, name: &str, options: &str) -> Table<'py> {
    ask::by_name(name, options, batch).map_err(raise)?
}

#[pyfunction]
pub fn solve_many(batch: Batch<'_>, first: bool) -> Table<'_> {
    batch.answers(&Solve { first, ..Solve::default() })
}

#[pyfunction]
pub fn minimize_many<'py>(batch: Batch<'py>, symmetry: &str) -> Table<'py> {
    batch.answers(&Minimize { symmetry: symmetry.parse().map_err(usage)?, ..Minimize::default() })
}

#[pyfunction]
pub fn check_many(batch: Batch<'_>) -> Table<'_> {
    batch.numbers(&Check::default(), |()| false, [0_u8; 0], |()| [])
}

/// Each count, or -1.
#[pyfunction]
pub fn count_many(batch: Batch<'_>, limit: u64) -> Table<'_> {
    let encode = |&count: &ninefold::Count| [count.get() as i64];
    batch.numbers(&Count { limit, ..Count::default() }, |count| count.get() != 1, [-1], encode)
}

#[pyfunction]
pub fn rate_many(batch: Batch<'_>) -> Table<'_> {
    batch.numbers(&Rate::default(), |_| false, [0; _], |grade| grade.unwrap_or_default().to_bytes())
}

pub fn matrix<N: Element, const WIDTH: usize>(
    py: Python<'_>,
    rows: Vec<[N; WIDTH]>,
) -> PyResult<Object<'_>> {
    let shape = [rows.len(), WIDTH];
    Ok(rows.into_flattened().into_pyarray(py).reshape(shape)?.into_any())
}
