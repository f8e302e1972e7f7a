//! Noticing that another thread writes to an array, or to a column over one, while a call reads it.
//!
//! NumPy has no lock that would prevent it, not even the GIL, and a copy might not fit in memory. So
//! some rows are read twice: a sample, and those whose answer suggests that they were half written.

use ninefold::Fault;
use ninefold::text::Record;

use crate::rows::Rows;

const WITNESSES: usize = 32;

pub struct Guarded<'a> {
    pub rows: &'a dyn Rows,
    /// A few rows as they were at first, unless none can change.
    witnesses: Option<Vec<(usize, Record)>>,
}

impl<'a> Guarded<'a> {
    pub fn fixed(rows: &'a dyn Rows) -> Self {
        Guarded { rows, witnesses: None }
    }

    /// The sample is spread evenly, and sparsely enough to cost a small array little.
    pub fn shared(rows: &'a dyn Rows) -> Self {
        let places = (0..rows.len()).step_by(rows.len().div_ceil(WITNESSES).max(16));
        let witnesses = places.map(|index| (index, rows.record(index)));
        Guarded { rows, witnesses: Some(witnesses.collect()) }
    }

    /// Fails if a row is no longer what was read.
    pub fn confirm(&self, index: usize, read: &Record) -> Result<(), Fault> {
        match self.witnesses.is_some() && self.rows.record(index) != *read {
            true => Err(Fault::usage("the array changed during the call: pass a copy")),
            false => Ok(()),
        }
    }

    /// Fails if the sample has changed.
    pub fn check(&self) -> Result<(), Fault> {
        self.witnesses.iter().flatten().try_for_each(|(index, first)| self.confirm(*index, first))
    }
}
