//! Errors on their way to Python.

use std::fmt::Display;
use std::str::FromStr;

use ninefold::{Fault, Verdict};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;

pyo3::import_exception!(ninefold._results, NinefoldError);
pyo3::import_exception!(ninefold._results, WrongTypeError);

pub fn raise(fault: impl Into<Fault>) -> PyErr {
    let Fault { verdict, message, .. } = fault.into();
    NinefoldError::new_err((message, verdict.map(Verdict::name)))
}

pub fn usage(cause: impl Display) -> PyErr {
    raise(Fault::usage(cause))
}

pub fn from_json<T: DeserializeOwned>(options: &str) -> PyResult<T> {
    serde_json::from_str(options).map_err(raise)
}

pub fn wrong_type(cause: impl Display) -> PyErr {
    WrongTypeError::new_err(cause.to_string())
}

/// Parses a name, if one is given.
pub fn named<T: FromStr<Err: Display>>(name: Option<&str>) -> PyResult<Option<T>> {
    name.map(|name| name.parse().map_err(usage)).transpose()
}
