//! What crosses to and from JavaScript.

use std::fmt::Display;
use std::str::FromStr;

use ninefold::text::{ReadError, Symbols, write_line};
use ninefold::{AsPuzzle, Fault, Puzzle, Solver, Verdict};
use serde::Serialize;
use wasm_bindgen::JsValue;

/// A fault, which JavaScript turns into a `NinefoldError`.
pub struct Thrown(Fault);

pub type Result<T> = std::result::Result<T, Thrown>;

impl<E: Into<Fault>> From<E> for Thrown {
    fn from(error: E) -> Thrown {
        Thrown(error.into())
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(Fault { verdict, message }): Thrown) -> JsValue {
        json(&(verdict.map(Verdict::name), message)).into()
    }
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("these types always serialize")
}

/// Parses a name, if one is given.
pub fn named<T: FromStr<Err: Display>>(name: Option<impl AsRef<str>>) -> Result<Option<T>> {
    Ok(name.map(|name| name.as_ref().parse().map_err(Fault::usage)).transpose()?)
}

pub fn parse(text: &str) -> std::result::Result<(Puzzle, Symbols), ReadError> {
    ninefold::text::parse(text.as_bytes(), None)
}

pub fn line(puzzle: &impl AsPuzzle, symbols: Symbols) -> String {
    let mut line = Vec::with_capacity(81);
    write_line(&mut line, puzzle.as_puzzle(), symbols);
    String::from_utf8(line).expect("a line is ASCII")
}

/// A solver with a timeout in seconds, if there is one.
pub fn solver(timeout: Option<f64>) -> Result<Solver> {
    Ok(Solver::new().timeout_in_seconds(timeout)?)
}
