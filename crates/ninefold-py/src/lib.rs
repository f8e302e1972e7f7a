//! The library as the extension module `ninefold._core`. The package in `python/` gives it its
//! signatures, docstrings and result types.

mod arrow;
mod batch;
mod error;
mod form;
mod make;
mod release;
mod rows;
mod single;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    use ninefold::{Band, Technique, Verdict};
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::arrow::{Column, column};
    #[pymodule_export]
    use super::batch::{check_many, count_many, lines_many, rate_many, solve_many, values_many};
    #[pymodule_export]
    use super::make::{booklet, generate, read, svg};
    #[pymodule_export]
    use super::single::{
        Solutions, Trace, check, count, explain, hint, line, minimize, rate, solve, solve_in_place,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
        module.add("MOST_PRINTED", ninefold::print::Booklet::MAX_PUZZLES)?;
        module.add("VERDICTS", Verdict::ALL.map(Verdict::name))?;
        module.add("BANDS", Band::ALL.map(Band::name))?;
        module.add("TECHNIQUES", Vec::from_iter(Technique::ALL.iter().map(|it| it.name())))
    }
}
